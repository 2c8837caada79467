#include "model/grounds.h"

#include "model/facts.h"
#include "model/upgrade.h"

/* A key that ends in a point or a colon stands for all that start with it. */
static const char *const of_revisions[] = {
    FACT_BY,      FACT_BASELINE, FACT_NOISE, FACT_PRIMARY,         FACT_SECONDARY,
    FACT_LAYOUTS, FACT_TURNS,    FACT_CASES, FACT_ACCEPTED_PREFIX, NULL};
static const char *const of_variants[] = {
    FACT_CONTROL_OF, FACT_BINARY,     FACT_BINDIR, FACT_PATCHES,
    FACT_EXTENSIONS, FACT_OWN_CFLAGS, NULL};
static const char *const of_runs[] = {FACTS_PARAMETERS, FACTS_ERRORS, FACTS_RESULT_PREFIX, NULL};

static gboolean is_among(const char *key, const char *const *keys)
{
    for (; *keys; keys++) {
        gboolean is_prefix = g_str_has_suffix(*keys, ".") || g_str_has_suffix(*keys, ":");
        if (is_prefix ? g_str_has_prefix(key, *keys) : text_equal(key, *keys))
            return TRUE;
    }
    return FALSE;
}

static json_t *write_facts(const Labels *facts, const char *const *keys)
{
    json_t *object = json_object();
    LABELS_FOREACH(fact, facts)
        if (is_among(fact.key, keys))
            json_object_set_new(object, fact.key, json_from_text(fact.value));
    return object;
}

/*
 * FACT_SAME_AS is added so that variants which differ only in facts that the export leaves out do
 * not look identical.
 */
static json_t *write_variant(const Variant *variant)
{
    json_t *facts = write_facts(variant->facts, of_variants);
    ARRAY_FOREACH(const Variant, other,
                  json_object_size(facts) ? variant->revision->variants : NULL)
        if (other->facts == variant->facts) {
            json_object_set_new(facts, FACT_SAME_AS, json_from_text(other->name));
            break;
        }
    return facts;
}

/* The variants are written in their declared order, since shuffled rounds do not show it. */
void grounds_write_revision(json_t *object, const Revision *revision)
{
    json_t *names = json_array(), *facts = json_array();
    ARRAY_FOREACH(const Variant, variant, revision->variants) {
        json_array_append_new(names, json_from_text(variant->name));
        json_array_append_new(facts, write_variant(variant));
    }
    json_object_set_new(object, "variants", names);
    json_object_set_new(object, "variant_facts", facts);
    json_object_set_new(object, "facts", write_facts(revision->facts, of_revisions));
}

void grounds_write_run(json_t *object, const Run *run)
{
    const RunDetails *details = run_details(run);
    if (details->started)
        json_object_set_new(object, "started", json_from_text(details->started));
    if (details->seconds > 0)
        json_object_set_new(object, "seconds", json_from_number(details->seconds));
    /* The names of patches, and the hashes, are among the facts of the variant. */
    Provenance provenance = *run_provenance(run);
    provenance.build =
        (BuildIdentity){.flavour = provenance.build.flavour, .layout = provenance.build.layout};
    provenance_write(&provenance, object);
    g_autoptr(json_t) all = json_array();
    ARRAY_FOREACH(const RunFacts, facts, details->facts)
        if (is_among(facts->kind, of_runs))
            json_array_append_new(
                all, json_pack("{s:o, s:o, s:o}", "node", json_from_text(facts->node), "kind",
                               json_from_text(facts->kind), "facts", labels_to_json(facts->facts)));
    if (json_array_size(all))
        json_object_set(object, "run_facts", all);
}

gboolean grounds_have_revision(const json_t *object)
{
    return json_object_get(object, "variants") != NULL;
}

void grounds_read_revision(const json_t *object, Results *results, Revision *revision)
{
    revision->facts =
        labels_merge(revision->facts, labels_from_json(json_object_get(object, "facts")));
    const json_t *facts = json_object_get(object, "variant_facts");
    JSON_FOREACH(name, json_object_get(object, "variants")) {
        if (!json_is_string(name))
            continue;
        Variant *variant = results_variant(results, revision, json_string_value(name));
        variant->facts =
            labels_merge(variant->facts, labels_from_json(json_array_get(facts, name_index)));
    }
}

void grounds_read_run(const json_t *object, Results *results, Run *run)
{
    if (json_get_text(object, "started"))
        results_edit_run(results, run)->started = json_get_text(object, "started");
    if (json_get_number(object, "seconds") > 0)
        results_edit_run(results, run)->seconds = json_get_number(object, "seconds");
    if (!run_details(run)->provenance)
        results_set_provenance(results, run, provenance_read(object));
    run_upgrade(results, run);
    JSON_FOREACH(item, json_object_get(object, "run_facts")) {
        const char *node = json_get_text(item, "node"), *kind = json_get_text(item, "kind");
        if (kind)
            results_set_facts(results, run, node ? node : "", kind,
                              labels_from_json(json_object_get(item, "facts")));
    }
}
