#include "model/interchange.h"

#include "model/run_cursor.h"
#include "model/stored_plan_json.h"

#include <string.h>

/* Settings run to hundreds, and repeat in every run, so each set is written only once. */
typedef struct {
    GPtrArray *sets;
    GHashTable *places; /* a set's index in `sets`, plus one */
} FactSets;

static void fact_sets_free(FactSets *sets)
{
    g_ptr_array_unref(sets->sets);
    g_hash_table_unref(sets->places);
    g_free(sets);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FactSets, fact_sets_free)

static int place_of(FactSets *sets, const Labels *facts)
{
    if (!g_hash_table_contains(sets->places, facts)) {
        g_ptr_array_add(sets->sets, (gpointer)facts);
        g_hash_table_insert(sets->places, (gpointer)facts, GUINT_TO_POINTER(sets->sets->len));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(sets->places, facts)) - 1;
}

static FactSets *fact_sets_new(const Results *results)
{
    FactSets *sets = g_new(FactSets, 1);
    *sets = (FactSets){.sets = g_ptr_array_new(), .places = g_hash_table_new(NULL, NULL)};
    RUNS_FOREACH(run, results, RUNS_WITH_FACTS) {
        ARRAY_FOREACH(const RunFacts, facts, run_details(run)->facts)
            place_of(sets, facts->facts);
        ARRAY_FOREACH(const Part, part, run_details(run)->parts)
            if (part->facts)
                place_of(sets, part->facts);
    }
    return sets;
}

static void set_integer(json_t *object, const char *key, int number)
{
    if (number)
        json_object_set_new_nocheck(object, key, json_integer(number));
}

static json_t *write_metric(const Metric *metric, const char *node)
{
    json_t *object = json_object();
    json_set_text(object, "node", node);
    json_set_text(object, "metric", metric->name);
    json_set_text(object, "unit", metric->unit);
    json_set_text(object, "better", metric->better ? better_name(metric->better) : NULL);
    json_object_set_new_nocheck(object, "primary", json_boolean(metric->primary));
    return object;
}

static json_t *write_figures(const Run *run)
{
    json_t *figures = json_array();
    FIGURES_FOREACH(figure, run) {
        json_t *object = write_metric(figure->metric, figure->node);
        if (figure->part)
            json_object_set_new_nocheck(object, "labels",
                                        labels_to_json(run_figure_labels(run, figure)));
        json_object_set_new_nocheck(object, "value", json_from_number(figure->value));
        json_set_text(object, "source", figure->source ? figure->source->name : NULL);
        set_integer(object, "line", figure->line);
        json_array_append_new(figures, object);
    }
    return figures;
}

static json_t *write_series(const Run *run)
{
    json_t *all = json_array();
    ARRAY_FOREACH(const Series, series, run_details(run)->series) {
        json_t *object = write_metric(series->metric, series->node), *seconds = json_array(),
               *values = json_array();
        for (guint i = 0; i < series->points->len; i++) {
            json_array_append_new(
                seconds, json_from_number(g_array_index(series->points, Point, i).seconds));
            json_array_append_new(values,
                                  json_from_number(g_array_index(series->points, Point, i).value));
        }
        json_object_set_new_nocheck(object, "seconds", seconds);
        json_object_set_new_nocheck(object, "values", values);
        json_array_append_new(all, object);
    }
    return all;
}

static json_t *write_facts(const Run *run, FactSets *sets)
{
    json_t *all = json_array();
    ARRAY_FOREACH(const RunFacts, facts, run_details(run)->facts)
        json_array_append_new(all, json_pack("{s:o, s:o, s:i}", "node", json_from_text(facts->node),
                                             "kind", json_from_text(facts->kind), "set",
                                             place_of(sets, facts->facts)));
    return all;
}

static json_t *write_parts(const Run *run, FactSets *sets)
{
    json_t *all = json_array();
    ARRAY_FOREACH(const Part, part, run_details(run)->parts) {
        json_t *object = write_metric(part->metric, part->node);
        json_object_set_new_nocheck(object, "labels", labels_to_json(part->labels));
        if (part->facts)
            json_object_set_new_nocheck(object, "set", json_integer(place_of(sets, part->facts)));
        json_array_append_new(all, object);
    }
    return all;
}

static json_t *write_run(const Run *run, FactSets *sets)
{
    const RunDetails *details = run_details(run);
    json_t *object = json_object();
    json_set_text(object, "run_id", details->uuid);
    json_set_text(object, "variant", run->variant->name);
    json_object_set_new_nocheck(object, "labels", labels_to_json(run->labels));
    json_set_text(object, "machine", run->machine ? run->machine->name : NULL);
    set_integer(object, "run", run->number);
    set_integer(object, "round", run->round);
    /* Warnings name a run by its file and line, which the reader will not have. */
    if (!run->number && !run->round && run->origin.source) {
        g_autofree char *title = run_title_new(run);
        json_set_text(object, "title", title);
    }
    json_set_text(object, "session", details->session);
    set_integer(object, "sequence", details->sequence);
    json_set_text(object, "started", details->started);
    if (details->seconds > 0)
        json_object_set_new_nocheck(object, "seconds", json_from_number(details->seconds));
    json_set_text(object, "failure", details->failure);
    json_set_text(object, "exclusion", run_exclusion(run));
    json_set_text(object, "note", details->note);
    provenance_write(run_provenance(run), object);
    json_object_set_new_nocheck(object, "figures", write_figures(run));
    json_object_set_new_nocheck(object, "series", write_series(run));
    json_object_set_new_nocheck(object, "facts", write_facts(run, sets));
    if (details->parts)
        json_object_set_new_nocheck(object, "parts", write_parts(run, sets));
    return object;
}

/* Without its runs. */
static json_t *write_revision(const Revision *revision)
{
    json_t *object = json_object(), *variants = json_array();
    json_set_text(object, "experiment", revision->experiment);
    json_set_text(object, "revision", revision->name);
    json_set_text(object, "date", revision->date);
    json_object_set_new_nocheck(object, "facts", labels_to_json(revision->facts));
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        json_array_append_new(variants,
                              json_pack("{s:o, s:o, s:o}", "name", json_from_text(variant->name),
                                        "commit", json_from_text(variant->commit), "facts",
                                        labels_to_json(variant->facts)));
    json_object_set_new_nocheck(object, "variants", variants);
    if (revision->plan) {
        stored_plan_write_common(revision->plan, object);
        stored_plan_write_jobs(revision->plan, object);
    }
    return object;
}

/* Without its revisions and sets of facts. */
static json_t *write_head(const Results *results)
{
    json_t *machines = json_object();
    ARRAY_FOREACH(const Machine, machine, results->machines)
        json_object_set_new(machines, machine->name, labels_to_json(machine->facts));
    json_t *metrics = json_array(); /* listed here to keep their order */
    ARRAY_FOREACH(const Metric, metric, results->metrics)
        json_array_append_new(metrics, write_metric(metric, NULL));
    return json_pack("{s:i, s:o, s:o}", INTERCHANGE_KEY, INTERCHANGE_VERSION, "metrics", metrics,
                     "machines", machines);
}

static json_t *add_list(json_t *object, const char *key)
{
    json_object_set_new_nocheck(object, key, json_array());
    return json_object_get(object, key);
}

json_t *interchange_write(const Results *results)
{
    g_assert(!results->supply);
    g_autoptr(GHashTable) runs = results_group_by_revision(results);
    g_autoptr(FactSets) sets = fact_sets_new(results);
    json_t *document = write_head(results), *revisions = add_list(document, "revisions"),
           *written_sets = add_list(document, "fact_sets");
    ARRAY_FOREACH(const Revision, revision, results->revisions) {
        json_t *object = write_revision(revision), *written = add_list(object, "runs");
        ARRAY_FOREACH(const Run, run, g_hash_table_lookup(runs, revision))
            json_array_append_new(written, write_run(run, sets));
        json_array_append_new(revisions, object);
    }
    ARRAY_FOREACH(const Labels, set, sets->sets)
        json_array_append_new(written_sets, labels_to_json(set));
    return document;
}

typedef struct {
    FILE *out;
    InterchangeFilter filter;
    gpointer data;
} Printer;

typedef enum { ON_ONE_LINE, INDENTED, LEFT_OPEN } Shape;

/* Consumes VALUE, which is the item at INDEX of its list. */
static void print_piece(const Printer *printer, InterchangePiece piece, json_t *value, guint index,
                        Shape shape)
{
    g_autoptr(json_t) original = value;
    g_autoptr(json_t) shown =
        printer->filter ? printer->filter(piece, original, printer->data) : json_incref(original);
    g_autoptr(GString) text = g_string_sized_new(512);
    if (index > 0)
        g_string_append(text, ",\n");
    if (shape == ON_ONE_LINE)
        json_append_compact(text, shown);
    else
        json_append(text, shown);
    if (shape == LEFT_OPEN)
        g_string_truncate(text, text->len - strlen("\n}\n"));
    fwrite(text->str, 1, text->len, printer->out);
}

/*
 * The runs of a large export go on one line each, since indenting would double its size. A run with
 * series is still indented, or its line could pass LIMIT_LINE_BYTES.
 */
static Shape shape_of(const Run *run, const Results *results)
{
    return results->supply && !run_details(run)->series ? ON_ONE_LINE : INDENTED;
}

gboolean interchange_print(FILE *out, const Results *results, InterchangeFilter filter,
                           gpointer data, GError **error)
{
    Printer printer = {.out = out, .filter = filter, .data = data};
    g_autoptr(FactSets) sets = fact_sets_new(results);
    print_piece(&printer, PIECE_HEAD, write_head(results), 0, LEFT_OPEN);
    fputs(",\n  \"fact_sets\": [\n", out);
    ARRAY_FOREACH(const Labels, set, sets->sets)
        print_piece(&printer, PIECE_FACT_SET, labels_to_json(set), set_index, INDENTED);
    fputs("],\n  \"revisions\": [\n", out);

    g_autoptr(RunCursor) cursor = run_cursor_new(results, RUNS_WHOLE);
    const Run *run = run_cursor_next(cursor);
    ARRAY_FOREACH(const Revision, revision, results->revisions) {
        print_piece(&printer, PIECE_REVISION, write_revision(revision), revision_index, LEFT_OPEN);
        fputs(",\n  \"runs\": [\n", out);
        for (guint i = 0; run && run->variant->revision == revision; run = run_cursor_next(cursor))
            print_piece(&printer, PIECE_RUN, write_run(run, sets), i++, shape_of(run, results));
        fputs("]\n}", out);
    }
    g_assert(!run);
    if (!run_cursors_check(results, error))
        return FALSE;
    fputs("]\n}\n", out);
    return TRUE;
}
