#include "base/date.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "model/cleared.h"
#include "model/interchange.h"
#include "model/stored_plan_json.h"
#include "model/upgrade.h"

#include <math.h>

InterchangeReading *interchange_reading_new(Results *results, const Source *source)
{
    InterchangeReading *reading = g_new(InterchangeReading, 1);
    *reading =
        (InterchangeReading){.results = results, .source = source, .sets = g_ptr_array_new()};
    return reading;
}

void interchange_reading_free(InterchangeReading *reading)
{
    g_ptr_array_unref(reading->sets);
    g_free(reading);
}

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

static const Metric *read_metric(const InterchangeReading *reading, const json_t *object)
{
    Metric metric = {.name = get_name(object, "metric"),
                     .unit = get_name(object, "unit"),
                     .primary = json_is_true(json_object_get(object, "primary"))};
    better_parse(get_name(object, "better"), &metric.better);
    return results_metric(reading->results, metric);
}

/* The number of the part that OBJECT names, or 0 if it has no labels. */
static guint read_part(const InterchangeReading *reading, Run *run, const json_t *object,
                       const Labels *facts)
{
    Part part = {.metric = read_metric(reading, object),
                 .node = get_name(object, "node"),
                 .labels = labels_from_json(json_object_get(object, "labels")),
                 .facts = facts};
    return part.labels ? results_part(reading->results, run, part) : 0;
}

static gboolean read_measurements(const InterchangeReading *reading, Run *run, const json_t *object)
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

static gboolean read_run(const InterchangeReading *reading, Revision *revision,
                         const json_t *object)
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
        .failure = json_get_text(object, "failure"),
        .exclusion = json_get_text(object, "exclusion"),
        .session = json_get_text(object, "session"),
        .started = json_get_text(object, "started"),
        .seconds = fmax(json_get_number(object, "seconds"), 0),
        .sequence = get_integer(object, "sequence"),
        .note = json_get_text(object, "note"),
    };
    results_set_provenance(results, run, provenance_read(object));
    run_upgrade(results, run);
    results_identify_run(results, run, json_string_value(json_object_get(object, "run_id")));
    if (!read_measurements(reading, run, object))
        return FALSE;
    /* Most titles only repeat where the figures are from, and would cost a set of labels each. */
    const char *title = json_string_value(json_object_get(object, "title"));
    g_autofree char *derived = title ? run_title_new(run) : NULL;
    if (title && !text_equal(title, derived))
        results_set_facts(results, run, "", FACTS_ORIGIN, labels_with(NULL, "title", title));
    return TRUE;
}

/* The limits are checked as the lists grow, since each addition searches the whole list. */
static gboolean check_counts(const InterchangeReading *reading, const Revision *revision,
                             const json_t *run, GError **error)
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

gboolean interchange_read_run(InterchangeReading *reading, Revision *revision, const json_t *object,
                              guint index, GError **error)
{
    if (!check_counts(reading, revision, object, error))
        return FALSE;
    reading->run_count++;
    if (read_run(reading, revision, object))
        return TRUE;
    return error_at(error, reading->source->name, 0,
                    "run %u of %s lacks a variant or has a faulty figure", index + 1,
                    revision->name ? revision->name : "a revision");
}

static const Labels *merge_facts(const Labels *known, const Labels *read)
{
    return labels_merge(known, cleared_restore_facts(read, known));
}

/* Adds the facts and the plan in OBJECT to those that REVISION has from other documents. */
static gboolean read_plan(const InterchangeReading *reading, Revision *revision,
                          const json_t *object, GError **error)
{
    Revision own = {.facts = labels_from_json(json_object_get(object, "facts")),
                    .variants = revision->variants,
                    .plan = stored_plan_read(object)};
    revision_upgrade(&own);
    own.facts = labels_with(own.facts, EXPERIMENT_FILE_KEY, NULL);
    g_autoptr(StoredPlan) plan = own.plan;
    const char *conflict = stored_plan_find_conflict(revision->plan, plan);
    if (conflict) {
        error_set(error, ERROR_CONFLICT, "%s: the other runs of %s had %s", reading->source->name,
                  revision_title(revision), conflict);
        return error_hint(error, "Import it alone, with -e NAME@REV.");
    }
    revision->facts = merge_facts(revision->facts, own.facts);
    if (plan && revision->plan)
        stored_plan_merge(revision->plan, plan);
    else if (plan)
        revision->plan = g_steal_pointer(&plan);
    return TRUE;
}

Revision *interchange_read_revision(InterchangeReading *reading, const json_t *object,
                                    GError **error)
{
    const char *date = json_get_text(object, "date");
    Revision *revision =
        results_revision(reading->results, json_get_text(object, "experiment"),
                         json_get_text(object, "revision"), date ? date_parse(date) : NULL);
    results_enter(reading->results, revision);
    JSON_FOREACH(item, json_object_get(object, "variants")) {
        Variant *variant = results_variant(reading->results, revision, get_name(item, "name"));
        variant->commit = variant->commit ? variant->commit : json_get_text(item, "commit");
        variant->facts =
            merge_facts(variant->facts, labels_from_json(json_object_get(item, "facts")));
        if (!check_counts(reading, revision, NULL, error))
            return NULL;
    }
    if (!read_plan(reading, revision, object, error))
        return NULL;
    JSON_FOREACH(item, json_object_get(object, "runs"))
        if (!interchange_read_run(reading, revision, item, item_index, error))
            return NULL;
    return revision;
}

void interchange_read_fact_set(InterchangeReading *reading, const json_t *set)
{
    g_ptr_array_add(reading->sets, (gpointer)labels_from_json(set));
}

static gboolean check_version(const json_t *document, const Source *source, GError **error)
{
    if (json_object_get(document, INTERCHANGE_REST_KEY)) {
        error_at(error, source->name, 0, "a run's manifest cannot be read by itself");
        return error_hint(error, "Name the run's folder instead.");
    }
    if (get_integer(document, INTERCHANGE_KEY) > INTERCHANGE_VERSION) {
        error_at(error, source->name, 0, "this was written by a newer pgverdict");
        return error_hint(error, "Upgrade pgverdict.");
    }
    return TRUE;
}

gboolean interchange_read_members(InterchangeReading *reading, const json_t *document,
                                  GError **error)
{
    if (!check_version(document, reading->source, error))
        return FALSE;
    JSON_FOREACH(set, json_object_get(document, "fact_sets"))
        interchange_read_fact_set(reading, set);
    const char *name;
    json_t *facts;
    json_object_foreach(json_object_get(document, "machines"), name, facts) {
        Machine *machine = results_machine(reading->results, name);
        machine->facts = merge_facts(machine->facts, labels_from_json(facts));
        if (!check_counts(reading, NULL, NULL, error))
            return FALSE;
    }
    JSON_FOREACH(metric, json_object_get(document, "metrics"))
        read_metric(reading, metric);
    JSON_FOREACH(revision, json_object_get(document, "revisions"))
        if (!interchange_read_revision(reading, revision, error))
            return FALSE;
    return TRUE;
}

gboolean interchange_read(Results *results, const json_t *document, const Source *source,
                          GError **error)
{
    g_autoptr(InterchangeReading) reading = interchange_reading_new(results, source);
    return interchange_read_members(reading, document, error);
}
