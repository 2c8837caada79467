#include "model/upgrade.h"

#include "base/number.h"
#include "base/text.h"
#include "model/facts.h"

#include <string.h>

/* TEXT has a line for each patch: "VARIANT=PATH", or "=PATH" for all variants but the baseline. */
static void move_patches(json_t *options, const char *text)
{
    g_autoptr(GPtrArray) lines = text_split(text, "\n");
    /* A database that was written to since its upgrade has them as options already. */
    json_object_del(options, "patch");
    ARRAY_FOREACH(const char, line, lines) {
        json_t *paths = json_ensure(json_ensure(options, "patch", JSON_OBJECT),
                                    text_intern_span(line, strcspn(line, "=")), JSON_ARRAY);
        json_array_append_new(paths, json_from_text(text_after_first(line, "=")));
    }
}

/* PLACE is "MACHINE/NAME". */
static void move_pin(StoredPlan *plan, PinRole role, const char *place, const char *value)
{
    const char *name = text_after_first(place, "/");
    stored_plan_set_pin(plan, (Pin){.role = role,
                                    .machine = text_intern_span(place, strcspn(place, "/")),
                                    .name = text_intern_string(name ? name : ""),
                                    .value = value});
}

/* Returns whether FACT belonged to the plan. MACHINE is the one that started the revision. */
static gboolean move_fact(StoredPlan *plan, Label fact, const char *machine)
{
    json_t *options = plan->options;
    const char *rest = text_after_first(fact.key, ".");
    int rounds;
    if (text_equal(fact.key, "experiment_file"))
        json_set_text(plan->experiment_files, SOLE_EXPERIMENT_FILE, fact.value);
    else if (text_after(fact.key, "file."))
        json_set_text(plan->files, text_after(rest, "./") ? text_after(rest, "./") : rest,
                      fact.value);
    else if (text_after(fact.key, "set."))
        json_set_text(json_ensure(options, "set", JSON_OBJECT), rest, fact.value);
    else if (text_after(fact.key, "setting."))
        json_set_text(json_ensure(options, "setting", JSON_OBJECT), rest, fact.value);
    else if (text_after(fact.key, "variant."))
        json_set_text(
            json_ensure(json_ensure(options, "variant", JSON_OBJECT), machine, JSON_OBJECT), rest,
            fact.value);
    else if (text_equal(fact.key, "git") || text_equal(fact.key, "ref"))
        json_set_text(options, fact.key, fact.value);
    else if (text_equal(fact.key, "patch_options"))
        move_patches(options, fact.value);
    else if (text_equal(fact.key, "rounds") && number_parse_int(fact.value, 1, G_MAXINT, &rounds))
        json_object_set_new(options, "rounds", json_integer(rounds));
    else if (text_after(fact.key, "input."))
        move_pin(plan, PIN_INPUT, rest, fact.value);
    else if (text_after(fact.key, "program."))
        move_pin(plan, PIN_PROGRAM, rest, fact.value);
    else if (text_after(fact.key, "output."))
        move_pin(plan, PIN_OUTPUT, text_intern("/%s", rest), fact.value);
    else
        return FALSE;
    return TRUE;
}

/*
 * The old releases did not store these options, so they are inferred from the facts that they led
 * to.
 */
static void recall_options(const Revision *revision, json_t *options)
{
    if (labels_get(revision->facts, FACT_PREWARM))
        json_object_set_new(options, "prewarm", json_true());
    if (labels_get_number(revision->facts, FACT_TURNS) == 0)
        json_object_set_new(options, "turns", json_real(0));
    if (revision_is_control(revision, CONTROL_VARIANT))
        json_object_set_new(options, "control", json_true());
}

void revision_upgrade(Revision *revision)
{
    if (!labels_get(revision->facts, FACT_FINGERPRINT) ||
        (revision->plan && revision->plan->jobs->len))
        return;
    if (!revision->plan)
        revision->plan = stored_plan_new();
    const char *machine = labels_get(revision->facts, FACT_STARTED_ON);
    g_autoptr(json_t) left = json_object();
    LABELS_FOREACH(fact, revision->facts)
        if (!move_fact(revision->plan, fact, machine ? machine : ""))
            json_set_text(left, fact.key, fact.value);
    revision->facts = labels_from_json(left);
    recall_options(revision, revision->plan->options);
}

/* The migration 003_plans.sql does the same to a database. */
void run_upgrade(Results *results, Run *run)
{
    const RunDetails *details = run_details(run);
    if (!details->exclusion)
        return;
    Provenance provenance = *run_provenance(run);
    if (!provenance.instrument && details->sequence && !run->round)
        provenance.instrument = text_intern_string(INSTRUMENT_PERF);
    if (!text_equal(details->exclusion, instrument_exclusion(provenance.instrument)))
        return;
    results_set_provenance(results, run, provenance);
    results_edit_run(results, run)->exclusion = NULL;
}

int run_layout(const Run *run)
{
    const BuildIdentity *build = &run_provenance(run)->build;
    if (build->flavour || !run->variant || !run->variant->commit)
        return build->layout;
    int layouts = revision_count(run->variant->revision, FACT_LAYOUTS);
    return layouts > 1 ? layout_of_round(run->round, layouts) : LAYOUT_AS_BUILT;
}
