#include "model/interchange.h"

#include "base/date.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "model/pins.h"

#include <math.h>

static void set_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, json_from_text(text));
}

static void set_integer(json_t *object, const char *key, int number)
{
    if (number)
        json_object_set_new(object, key, json_integer(number));
}

static json_t *write_metric(const Metric *metric, const char *node)
{
    json_t *object = json_object();
    set_text(object, "node", node);
    set_text(object, "metric", metric->name);
    set_text(object, "unit", metric->unit);
    set_text(object, "better", metric->better ? better_name(metric->better) : NULL);
    json_object_set_new(object, "primary", json_boolean(metric->primary));
    return object;
}

static json_t *write_figures(const Run *run)
{
    json_t *figures = json_array();
    FIGURES_FOREACH(figure, run) {
        json_t *object = write_metric(figure->metric, figure->node);
        if (figure->part)
            json_object_set_new(object, "labels", labels_to_json(run_figure_labels(run, figure)));
        json_object_set_new(object, "value", json_from_number(figure->value));
        set_text(object, "source", figure->source ? figure->source->name : NULL);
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
        json_object_set_new(object, "seconds", seconds);
        json_object_set_new(object, "values", values);
        json_array_append_new(all, object);
    }
    return all;
}

/* Settings run to hundreds, and repeat in every run, so each set is written only once. */
static json_t *write_facts(const Run *run, GPtrArray *sets)
{
    json_t *all = json_array();
    ARRAY_FOREACH(const RunFacts, facts, run_details(run)->facts)
        json_array_append_new(all, json_pack("{s:o, s:o, s:i}", "node", json_from_text(facts->node),
                                             "kind", json_from_text(facts->kind), "set",
                                             (int)array_add_once(sets, facts->facts)));
    return all;
}

static json_t *write_parts(const Run *run, GPtrArray *sets)
{
    json_t *all = json_array();
    ARRAY_FOREACH(const Part, part, run_details(run)->parts) {
        json_t *object = write_metric(part->metric, part->node);
        json_object_set_new(object, "labels", labels_to_json(part->labels));
        if (part->facts)
            json_object_set_new(object, "set", json_integer(array_add_once(sets, part->facts)));
        json_array_append_new(all, object);
    }
    return all;
}

static json_t *write_run(const Run *run, GPtrArray *sets)
{
    const RunDetails *details = run_details(run);
    json_t *object = json_object();
    set_text(object, "run_id", details->uuid);
    set_text(object, "variant", run->variant->name);
    json_object_set_new(object, "labels", labels_to_json(run->labels));
    set_text(object, "machine", run->machine ? run->machine->name : NULL);
    set_integer(object, "run", run->number);
    set_integer(object, "round", run->round);
    /* Warnings name a run by its file and line, which the reader will not have. */
    if (!run->number && !run->round && run->origin.source)
        set_text(object, "title", run_title(run));
    set_text(object, "session", details->session);
    set_integer(object, "sequence", details->sequence);
    set_text(object, "started", details->started);
    if (details->seconds > 0)
        json_object_set_new(object, "seconds", json_from_number(details->seconds));
    set_text(object, "failure", details->failure);
    set_text(object, "exclusion", details->exclusion);
    set_text(object, "note", details->note);
    json_object_set_new(object, "figures", write_figures(run));
    json_object_set_new(object, "series", write_series(run));
    json_object_set_new(object, "facts", write_facts(run, sets));
    if (details->parts)
        json_object_set_new(object, "parts", write_parts(run, sets));
    return object;
}

static json_t *write_revision(const Revision *revision, const GPtrArray *runs, GPtrArray *sets)
{
    json_t *object = json_object(), *variants = json_array(), *written = json_array();
    set_text(object, "experiment", revision->experiment);
    set_text(object, "revision", revision->name);
    set_text(object, "date", revision->date);
    json_object_set_new(object, "facts", labels_to_json(revision->facts));
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        json_array_append_new(variants,
                              json_pack("{s:o, s:o, s:o}", "name", json_from_text(variant->name),
                                        "commit", json_from_text(variant->commit), "facts",
                                        labels_to_json(variant->facts)));
    ARRAY_FOREACH(const Run, run, runs)
        json_array_append_new(written, write_run(run, sets));
    json_object_set_new(object, "variants", variants);
    json_object_set_new(object, "runs", written);
    return object;
}

static int version_needed(const Results *results)
{
    ARRAY_FOREACH(const Run, run, results->runs)
        if (run_details(run)->parts)
            return INTERCHANGE_LABELLED_VERSION;
    return INTERCHANGE_VERSION;
}

json_t *interchange_write(const Results *results)
{
    g_autoptr(GHashTable) runs = results_group_by_revision(results);
    g_autoptr(GPtrArray) sets = g_ptr_array_new();
    json_t *revisions = json_array(), *machines = json_object(), *written_sets = json_array();
    ARRAY_FOREACH(const Revision, revision, results->revisions)
        json_array_append_new(revisions,
                              write_revision(revision, g_hash_table_lookup(runs, revision), sets));
    ARRAY_FOREACH(const Machine, machine, results->machines)
        json_object_set_new(machines, machine->name, labels_to_json(machine->facts));
    ARRAY_FOREACH(const Labels, set, sets)
        json_array_append_new(written_sets, labels_to_json(set));
    json_t *metrics = json_array(); /* for their order */
    ARRAY_FOREACH(const Metric, metric, results->metrics)
        json_array_append_new(metrics, write_metric(metric, NULL));
    return json_pack("{s:i, s:o, s:o, s:o, s:o}", INTERCHANGE_KEY, version_needed(results),
                     "metrics", metrics, "machines", machines, "revisions", revisions, "fact_sets",
                     written_sets);
}

typedef struct {
    Results *results;
    const Source *source;
    GPtrArray *sets;
} Reading;

static int get_integer(const json_t *object, const char *key)
{
    double number = json_get_number(object, key);
    return number >= 0 && number <= G_MAXINT ? (int)number : 0;
}

static const char *get_name(const json_t *object, const char *key)
{
    const char *text = json_get_text(object, key);
    return text ? text : text_intern_string("");
}

static const Metric *read_metric(const Reading *reading, const json_t *object)
{
    Metric metric = {.name = get_name(object, "metric"),
                     .unit = get_name(object, "unit"),
                     .primary = json_is_true(json_object_get(object, "primary"))};
    better_parse(get_name(object, "better"), &metric.better);
    return results_metric(reading->results, metric);
}

/* The number of the part that OBJECT names, or 0 if it has no labels. */
static guint read_part(const Reading *reading, Run *run, const json_t *object, const Labels *facts)
{
    Part part = {.metric = read_metric(reading, object),
                 .node = get_name(object, "node"),
                 .labels = labels_from_json(json_object_get(object, "labels")),
                 .facts = facts};
    return part.labels ? results_part(reading->results, run, part) : 0;
}

static gboolean read_measurements(const Reading *reading, Run *run, const json_t *object)
{
    JSON_FOREACH(item, json_object_get(object, "parts")) {
        const Labels *facts =
            json_object_get(item, "set") ? array_at(reading->sets, get_integer(item, "set")) : NULL;
        if (!read_part(reading, run, item, facts))
            return FALSE;
    }
    JSON_FOREACH(item, json_object_get(object, "figures")) {
        const char *cited = json_get_text(item, "source");
        Figure figure = {.metric = read_metric(reading, item),
                         .node = get_name(item, "node"),
                         .source =
                             cited ? results_cited_source(reading->results, reading->source, cited)
                                   : reading->source,
                         .value = json_get_number(item, "value"),
                         .line = get_integer(item, "line"),
                         .part = read_part(reading, run, item, NULL)};
        if (isnan(figure.value) || !*figure.metric->name ||
            !results_add_figure(reading->results, run, figure))
            return FALSE;
    }
    JSON_FOREACH(item, json_object_get(object, "series")) {
        Series *series = results_series(reading->results, run, read_metric(reading, item),
                                        get_name(item, "node"), reading->source);
        JSON_FOREACH(seconds, json_object_get(item, "seconds")) {
            const json_t *value = json_array_get(json_object_get(item, "values"), seconds_index);
            if (!json_is_number(seconds) || !json_is_number(value))
                return FALSE;
            g_array_append_vals(series->points,
                                &(Point){json_number_value(seconds), json_number_value(value)}, 1);
        }
    }
    JSON_FOREACH(item, json_object_get(object, "facts"))
        results_set_facts(reading->results, run, get_name(item, "node"), get_name(item, "kind"),
                          array_at(reading->sets, get_integer(item, "set")));
    return TRUE;
}

static gboolean read_run(const Reading *reading, Revision *revision, const json_t *object)
{
    Results *results = reading->results;
    const char *variant = json_get_text(object, "variant"),
               *machine = json_get_text(object, "machine");
    if (!variant)
        return FALSE;
    Run *run = results_add_run(results, results_variant(results, revision, variant),
                               labels_from_json(json_object_get(object, "labels")),
                               (Origin){reading->source, 1});
    run->machine = machine ? results_machine(results, machine) : NULL;
    run->number = get_integer(object, "run");
    run->round = get_integer(object, "round");
    *results_edit_run(results, run) = (RunDetails){
        .uuid = json_get_text(object, "run_id"),
        .failure = json_get_text(object, "failure"),
        .exclusion = json_get_text(object, "exclusion"),
        .session = json_get_text(object, "session"),
        .started = json_get_text(object, "started"),
        .seconds = fmax(json_get_number(object, "seconds"), 0),
        .sequence = get_integer(object, "sequence"),
        .note = json_get_text(object, "note"),
    };
    if (json_get_text(object, "title"))
        results_set_facts(results, run, text_intern_string(""), FACTS_ORIGIN,
                          labels_with(NULL, "title", json_get_text(object, "title")));
    return read_measurements(reading, run, object);
}

/* Checked as the lists grow, since each is searched for every addition. */
static gboolean check_counts(const Reading *reading, const Revision *revision, const json_t *run,
                             GError **error)
{
    const char *name = reading->source->name;
    if (revision && revision->variants->len > LIMIT_VARIANTS)
        return error_at(error, name, 0, "a revision may have at most %d variants", LIMIT_VARIANTS);
    if (reading->results->machines->len > LIMIT_MACHINES)
        return error_at(error, name, 0, "there may be at most %d machines", LIMIT_MACHINES);
    for (const char *const *key = WORDS("figures", "series", "facts", "parts"); *key; key++)
        if (json_array_size(json_object_get(run, *key)) > LIMIT_RUN_FIGURES)
            return error_at(error, name, 0, "a run may have at most %d %s", LIMIT_RUN_FIGURES,
                            *key);
    return TRUE;
}

static gboolean read_revision(const Reading *reading, const json_t *object, GError **error)
{
    const char *date = json_get_text(object, "date");
    Revision *revision =
        results_revision(reading->results, json_get_text(object, "experiment"),
                         json_get_text(object, "revision"), date ? date_parse(date) : NULL);
    const Labels *facts = labels_from_json(json_object_get(object, "facts"));
    const char *file = pins_find_conflict(revision->facts, facts);
    if (file) {
        error_at(error, reading->source->name, 0, "the other runs of %s had another \"%s\"",
                 revision_title(revision), file);
        return error_hint(error, "Import it alone, with -e NAME@REV.");
    }
    revision->facts = labels_merge(revision->facts, facts);
    JSON_FOREACH(item, json_object_get(object, "variants")) {
        Variant *variant = results_variant(reading->results, revision, get_name(item, "name"));
        variant->commit = variant->commit ? variant->commit : json_get_text(item, "commit");
        variant->facts =
            labels_merge(variant->facts, labels_from_json(json_object_get(item, "facts")));
        if (!check_counts(reading, revision, NULL, error))
            return FALSE;
    }
    JSON_FOREACH(item, json_object_get(object, "runs")) {
        if (!check_counts(reading, revision, item, error))
            return FALSE;
        if (!read_run(reading, revision, item))
            return error_at(error, reading->source->name, 0,
                            "run %zu of %s lacks a variant or has a faulty figure", item_index + 1,
                            revision->name ? revision->name : "a revision");
    }
    return TRUE;
}

gboolean interchange_read(Results *results, const json_t *document, const Source *source,
                          GError **error)
{
    int version = get_integer(document, INTERCHANGE_KEY);
    if (version == INTERCHANGE_PARTIAL_VERSION && json_object_get(document, INTERCHANGE_REST_KEY)) {
        error_at(error, source->name, 0, "a run's manifest cannot be read by itself");
        return error_hint(error, "Name the run's folder instead.");
    }
    if (version > INTERCHANGE_VERSION && version != INTERCHANGE_LABELLED_VERSION) {
        error_at(error, source->name, 0, "this was written by a newer pgverdict");
        return error_hint(error, "Upgrade pgverdict.");
    }
    g_autoptr(GPtrArray) sets = g_ptr_array_new();
    JSON_FOREACH(set, json_object_get(document, "fact_sets"))
        g_ptr_array_add(sets, (gpointer)labels_from_json(set));
    const char *name;
    json_t *facts;
    json_object_foreach(json_object_get(document, "machines"), name, facts) {
        Machine *machine = results_machine(results, name);
        machine->facts = labels_merge(machine->facts, labels_from_json(facts));
        if (!check_counts(&(Reading){.results = results, .source = source}, NULL, NULL, error))
            return FALSE;
    }
    JSON_FOREACH(metric, json_object_get(document, "metrics"))
        read_metric(&(Reading){.results = results}, metric);
    JSON_FOREACH(revision, json_object_get(document, "revisions"))
        if (!read_revision(&(Reading){.results = results, .source = source, .sets = sets}, revision,
                           error))
            return FALSE;
    return TRUE;
}
