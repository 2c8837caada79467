#include "importers/found_runs.h"

#include "importers/text/sides.h"
#include "model/positions.h"

typedef struct {
    Sink *sink;
    GHashTable *metrics; /* from those of the trials to the sink's */
    const Metric *last_metric, *last_copy;
} Mover;

static const Labels *parameters_of(const Run *run)
{
    return run->details ? run_facts(run, NULL, FACTS_PARAMETERS) : NULL;
}

/* "Master" over a log and "master" over a column are one side. */
static const char *as_tables_spell(const GPtrArray *rows, const char *side)
{
    const Run *row = array_at(rows, 0);
    ARRAY_FOREACH(const Variant, variant, row ? row->variant->revision->variants : NULL)
        if (g_ascii_strcasecmp(variant->name, side) == 0)
            return variant->name;
    return side;
}

/* Positions start again under each heading. POSITIONS has the last one given under each. */
static const Labels *renumbered(GHashTable *positions, const FoundRun *one)
{
    if (!(one->side || one->section) || !position_of(one->run->labels))
        return one->run->labels;
    gpointer heading = (gpointer)text_intern("%p %p %p", (void *)one->side, (void *)one->section,
                                             (void *)one->subsection);
    gpointer own = (gpointer)text_intern("%s %p", (char *)heading, (void *)one->run->labels);
    if (!g_hash_table_contains(positions, own)) {
        int position = GPOINTER_TO_INT(g_hash_table_lookup(positions, heading)) + 1;
        g_hash_table_insert(positions, heading, GINT_TO_POINTER(position));
        g_hash_table_insert(positions, own, GINT_TO_POINTER(position));
    }
    return position_added(one->run->labels, GPOINTER_TO_INT(g_hash_table_lookup(positions, own)));
}

static const Metric *copy_metric(Mover *mover, const Metric *metric)
{
    if (metric == mover->last_metric)
        return mover->last_copy;
    const Metric *copy = g_hash_table_lookup(mover->metrics, metric);
    if (!copy) {
        copy = sink_metric(mover->sink, *metric);
        g_hash_table_insert(mover->metrics, (gpointer)metric, (gpointer)copy);
    }
    mover->last_metric = metric;
    return mover->last_copy = copy;
}

static void copy_details(Mover *mover, const FoundRun *one, Run *run)
{
    Sink *sink = mover->sink;
    const RunDetails *details = one->run->details;
    sink_variant_facts(sink, run, run_facts(one->run, NULL, FACTS_OF_VARIANT));
    if (details->note)
        sink_note(sink, run, details->note);
    if (details->failure)
        (one->has_failed ? sink_fail : sink_unfinished)(sink, run, details->failure);
    ARRAY_FOREACH(const Series, series, details->series)
        sink_series(sink, run, copy_metric(mover, series->metric), series->points);
}

/* Copies ONE's run into the sink, and then recycles the original. */
static gboolean move_run(Mover *mover, const FoundRun *one, const Labels *labels, GError **error)
{
    Sink *sink = mover->sink;
    Run *run = sink_run(sink, one->run->origin.line, labels, parameters_of(one->run), error);
    if (!run)
        return FALSE;
    const Labels *titles = one->titles;
    if (one->only_side && text_equal(run->variant->name, DEFAULT_VARIANT))
        titles = labels_with(titles, one->only_side, "");
    sink_headings(sink, run, titles);
    if (one->run->details)
        copy_details(mover, one, run);
    FIGURES_FOREACH(figure, one->run)
        if (!sink_figure(sink, run, copy_metric(mover, figure->metric), figure->value, figure->line,
                         error))
            return FALSE;
    run_memory_recycle(sink->results->run_memory, (Run *)one->run);
    return TRUE;
}

gboolean found_runs_move(Sink *sink, const GArray *runs, const Importer *first,
                         const GPtrArray *rows, GError **error)
{
    g_autoptr(GHashTable) metrics = g_hash_table_new(NULL, NULL);
    Mover mover = {.sink = sink, .metrics = metrics};
    const Placement place = sink->place;
    /*
     * If the file's name gives the side, as head.log does, headings such as "before" and "after"
     * name cases.
     */
    gboolean has_side =
        place.variant && (!place.variant_is_guessed || sides_is_heading(place.variant));
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    const Labels *last_case = NULL;
    gboolean is_ok = TRUE;
    FOUND_FOREACH(one, runs)
    {
        const Labels *labels = renumbered(positions, one);
        if (one->program == first) {
            last_case = parameters_of(one->run);
        } else {
            /* The report of time or perf is of the case that it follows. */
            sink->place.is_incidental = one->program->is_wrapper;
            labels = labels_merge(one->program->is_wrapper ? last_case : NULL, labels);
            labels = labels_with(labels, "program", one->program->name);
            /* Only the first program's runs join the run that the file names. */
            sink->place.join_key = NULL;
        }
        if (one->section)
            labels = labels_with(labels, "section", one->section);
        if (one->subsection)
            labels = labels_with(labels, "subsection", one->subsection);
        if (one->side && has_side)
            labels = labels_with(labels, "heading", one->side);
        else if (one->side)
            sink->place.variant = as_tables_spell(rows, one->side);
        is_ok = is_ok && move_run(&mover, one, labels, error);
        sink->place = place;
    }
    return is_ok;
}

static gboolean adopt_run(Mover *mover, Run *run, GError **error)
{
    for (Figure *figure = run->figures; figure; figure = figure->next)
        figure->metric = copy_metric(mover, figure->metric);
    sink_headings(mover->sink, run, NULL);
    return sink_adopt_run(mover->sink, run, error);
}

gboolean found_runs_move_bare(Sink *sink, const GPtrArray *runs, GError **error)
{
    g_autoptr(GHashTable) metrics = g_hash_table_new(NULL, NULL);
    Mover mover = {.sink = sink, .metrics = metrics};
    /*
     * Every run here has a primary figure, so any failure is real, and not just an unfinished run.
     */
    FoundRun one = {.has_failed = TRUE};
    ARRAY_FOREACH(Run, run, runs) {
        one.run = run;
        if (!(run->details || sink->place.join_key ? move_run(&mover, &one, run->labels, error)
                                                   : adopt_run(&mover, run, error)))
            return FALSE;
    }
    return TRUE;
}
