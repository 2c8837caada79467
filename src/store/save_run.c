/* Writes the rows of one run. */
#include "base/error.h"
#include "base/text.h"
#include "model/headings.h"
#include "store/originals.h"

static void put_hex(char *out, guint32 bits, int digits)
{
    for (int i = digits - 1; i >= 0; i--, bits >>= 4)
        out[i] = "0123456789abcdef"[bits & 0xf];
}

/*
 * Wholly random ids would make each run of a large import read and write another page of their
 * index. So after the first thousands of runs, an id's first eight digits, which are all that
 * people see, rise by random steps from a random start. Its other 90 bits stay random.
 */
static char *make_uuid(Saver *saver)
{
    enum { MOST_SCATTERED = 10000, LONGEST_STEP = 1024 };
    if (saver->counts.added <= MOST_SCATTERED)
        return g_uuid_string_random();
    if (!saver->uuid_start)
        saver->uuid_start = g_random_int();
    saver->uuid_start += 1 + g_random_int() % LONGEST_STEP;
    char *uuid = g_strdup("xxxxxxxx-xxxx-4xxx-xxxx-xxxxxxxxxxxx");
    guint32 middle = g_random_int(), end = g_random_int();
    put_hex(uuid, saver->uuid_start, 8);
    put_hex(uuid + 9, middle, 4);
    put_hex(uuid + 15, middle >> 16, 3);
    put_hex(uuid + 19, 0x8000 | (end & 0x3fff), 4);
    put_hex(uuid + 24, end >> 16, 4);
    put_hex(uuid + 28, g_random_int(), 8);
    return uuid;
}

static void queue_run(Saver *saver, const Run *run, gint64 id)
{
    const RunDetails *details = run_details(run);
    g_autofree char *uuid = details->uuid ? g_strdup(details->uuid) : make_uuid(saver);
    gint64 labels = saver_label_set_id(saver, run->labels),
           machine = saver_machine_id(saver, run->machine);
    gint64 variant = saver_known_id(saver, run->variant), job = 0;
    if (saver->target->has_jobs)
        job = db_run(saver->store, "find_job_of_run", ID(variant), ID(labels));
    const Provenance *provenance = run_provenance(run);
    gint64 build = saver_build_id(saver, &provenance->build);
    DbValue seconds = details->seconds != 0 ? REAL(details->seconds) : TEXT(NULL);
    db_queue(saver->store, "add_run", ID(id), ID(variant), TEXT(uuid), ID(labels), ID(machine),
             NONZERO(run->number), NONZERO(run->round), TEXT(details->session),
             NONZERO(details->sequence), TEXT(details->started), seconds, TEXT(details->failure),
             TEXT(details->exclusion), TEXT(details->note), TEXT(run_signature(run)), ID(job),
             ID(build), TEXT(provenance->setup), TEXT(provenance->instrument));
}

static gint64 add_run(Saver *saver, const Run *run)
{
    if (!saver->last_run_id)
        saver->last_run_id = db_run(saver->store, "last_run_id", NO_ARGUMENTS);
    gint64 id = ++saver->last_run_id;
    queue_run(saver, run, id);
    saver->first_added = MIN(saver->first_added, id);
    pooling_note_added(saver->pooling, run, saver_known_id(saver, run->variant),
                       saver_label_set_id(saver, run->labels), id);
    return id;
}

static void save_series(Saver *saver, gint64 run_id, const Series *series, gint64 source_id)
{
    Store *store = saver->store;
    gint64 metric = saver_metric_id(saver, series->metric);
    db_run(store, "delete_series", ID(run_id), TEXT(series->node), ID(metric));
    gint64 id =
        db_insert(store, "add_series", ID(run_id), TEXT(series->node), ID(metric), ID(source_id));
    for (guint i = 0; i < series->points->len; i++) {
        const Point *point = &g_array_index(series->points, Point, i);
        db_run(store, "add_point", ID(id), REAL(point->seconds), REAL(point->value));
    }
}

/* Saves all that one source says of the run. */
static void save_origin(Saver *saver, gint64 run_id, const Run *run, const Origin *origin,
                        gint64 source_id)
{
    db_queue(saver->store, "add_origin", ID(run_id), ID(source_id), INTEGER(origin->line));
    FIGURES_FOREACH(figure, run)
        if (figure_real_source(figure) == origin->source)
            db_queue(saver->store, "add_figure", ID(run_id), TEXT(figure->node),
                     ID(saver_known_id(saver, figure->metric)), REAL(figure->value), ID(source_id),
                     TEXT(figure->source->cited_in ? figure->source->name : NULL),
                     NONZERO(figure->line), INTEGER(saver_own_labels_id(saver, run, figure)));
    ARRAY_FOREACH(const Series, series, run_details(run)->series)
        if (series->source == origin->source)
            save_series(saver, run_id, series, source_id);
}

static void save_facts(Saver *saver, gint64 run_id, const RunDetails *details)
{
    ARRAY_FOREACH(const RunFacts, facts, details->facts) {
        saver->target->has_new_headings |= text_equal(facts->kind, FACTS_HEADINGS);
        gint64 set = saver_label_set_id(saver, facts->facts);
        db_run(saver->store, "save_run_facts", ID(run_id), TEXT(facts->node), TEXT(facts->kind),
               ID(set));
    }
    ARRAY_FOREACH(const Part, part, details->parts) {
        gint64 metric = saver_metric_id(saver, part->metric),
               labels = saver_label_set_id(saver, part->labels),
               facts = saver_label_set_id(saver, part->facts);
        db_run(saver->store, "save_part", ID(run_id), TEXT(part->node), ID(metric), ID(labels),
               ID(facts));
    }
}

/*
 * The rows of one run are joined only within a batch. Those in a later batch would be taken for a
 * copy of the stored run, and their figures lost.
 */
static void refuse_scattered_rows(Saver *saver, const Run *run, gint64 id)
{
    const Source *source = run->origin.source;
    if (id < saver->first_added || saver->batches < 2 || !source ||
        !text_equal(source->format, "table"))
        return;
    gint64 line = db_run(saver->store, "line_of_run", ID(id),
                         ID(sources_classify(saver->target->sources, source, TRUE)->id));
    if (!line || saver->store->error)
        return;
    error_at(&saver->store->error, source->name, run->origin.line,
             "run %s has more rows far above, on line %d", run_details(run)->uuid, (int)line);
    error_hint(&saver->store->error, "Sort a table of this size by run_id.");
}

/* RUN takes over the id of its abridged copy, and so its place among the others. */
static void supersede_run(Saver *saver, const Run *run, gint64 id)
{
    const char *exclusion = NULL;
    gint64 machine = 0;
    DB_FOREACH(row, saver->store, "delete_superseded_run", ID(id)) {
        exclusion = db_text(row, 0);
        machine = db_integer(row, 1);
    }
    queue_run(saver, run, id);
    db_run(saver->store, "inherit_from_superseded_run", ID(id), TEXT(exclusion), ID(machine));
    Sources *sources = saver->target->sources;
    const Origin *origin;
    for (guint i = 0; (origin = run_origin(run, i)); i++)
        save_origin(saver, id, run, origin,
                    sources_id(sources, sources_classify(sources, origin->source, TRUE)));
    save_facts(saver, id, run_details(run));
    saver->has_superseded = TRUE;
}

void saver_save_run(Saver *saver, const Run *run)
{
    Store *store = saver->store;
    const RunDetails *details = run_details(run);
    FIGURES_FOREACH(figure, run)
        saver_metric_id(saver, figure->metric);

    gboolean adds_something = FALSE;
    gint64 id = details->uuid ? db_run(store, "find_run", ID(saver_known_id(saver, run->variant)),
                                       TEXT(details->uuid))
                              : 0;
    refuse_scattered_rows(saver, run, id);
    if (id && originals_supersede(saver, run, id))
        supersede_run(saver, run, id);
    if (id)
        pooling_note_known(saver->pooling, run, id);
    else
        id = saver_match_run(saver, run, &adds_something);
    if (id && details->exclusion)
        db_run(store, "carry_exclusion", ID(id), TEXT(details->exclusion));
    gboolean is_new = !id && adds_something;
    saver->counts.added += is_new;
    saver->counts.known += !is_new;
    if (!adds_something || (id && details->uuid))
        return;
    if (is_new)
        id = add_run(saver, run);
    saver->target->has_abridged_source |=
        details->uuid && run->origin.source && source_is_abridged(run->origin.source);

    guint count = 0;
    for (const Origin *origin; (origin = run_origin(run, count)); count++) {
        IncomingSource *incoming = sources_classify(saver->target->sources, origin->source, FALSE);
        if (!is_new && incoming->state == SOURCE_KNOWN)
            continue;
        gint64 source_id = sources_id(saver->target->sources, incoming);
        if (!is_new)
            db_run(store, "delete_origin", ID(id), ID(source_id));
        save_origin(saver, id, run, origin, source_id);
    }
    save_facts(saver, id, details);
    if (!is_new) {
        gint64 labels = saver_label_set_id(saver, run->labels);
        db_run(store, "refresh_run", ID(id), ID(labels), TEXT(details->session),
               TEXT(details->failure), TEXT(details->note), INTEGER(count),
               TEXT(run_signature(run)));
    }
}
