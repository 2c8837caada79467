#include "execution/schedule_bisect.h"

#include "base/date.h"
#include "base/text.h"
#include "builds/git.h"
#include "cli/building.h"
#include "cli/database.h"
#include "cli/terminal.h"
#include "execution/resume.h"
#include "model/facts.h"

#include <math.h>

struct Probing {
    const Args *args;
    Plan *plan;
    const GPtrArray *commits;
    PlanVariant **variants; /* by commit; NULL until it is built */
    Builder *builder;
    Runner runner;
    Results *described, *earlier;
    Revision *revision;
    const char *metric, *node, *title; /* of the figure that is followed */
    const char *session;
    int round;
    GError *error;
};

void probing_free(Probing *probing)
{
    g_clear_pointer(&probing->runner.inputs, inputs_free);
    g_clear_pointer(&probing->runner.harness, harness_free);
    g_clear_pointer(&probing->runner.store, store_close);
    g_clear_pointer(&probing->described, results_free);
    g_clear_pointer(&probing->earlier, results_free);
    builder_free(probing->builder);
    g_free(probing->variants);
    g_free(probing);
}

const Revision *probing_revision(const Probing *probing)
{
    return probing->revision;
}

const char *probing_figure_name(const Probing *probing)
{
    return probing->title;
}

static Slot slot_of(const Probing *probing, guint commit)
{
    return (Slot){probing->variants[commit], probing->plan->cases->pdata[0]};
}

static ProbeOutcome build_commit(Probing *probing, guint commit, GError **error)
{
    Plan *plan = probing->plan;
    const char *id = probing->commits->pdata[commit];
    PlanVariant *variant = plan_add_twin(plan, plan->variants->pdata[0], text_intern("%.12s", id));
    variant->ref = id;
    SourceBuild *build = builder_add(probing->builder, variant, error);
    if (build && building_make(build, variant, error)) {
        probing->variants[commit] = variant;
        return PROBE_READY;
    }
    g_ptr_array_remove(plan->variants, variant);
    return build && build_is_broken(build) ? PROBE_BROKEN : PROBE_STOPPED;
}

static ProbeOutcome prepare(gpointer data, guint commit)
{
    Probing *probing = data;
    const char *id = probing->commits->pdata[commit],
               *key = text_intern(FACT_BROKEN_PREFIX "%s", id);
    if (probing->variants[commit] || labels_get(probing->revision->facts, key))
        return probing->variants[commit] ? PROBE_READY : PROBE_BROKEN;
    for (guint i = 1; i + 1 < probing->commits->len; i++)
        if (probing->variants[i])
            harness_release_setup(probing->runner.harness, slot_of(probing, i));
    terminal_say("Trying %.12s: %s", id,
                 git_subject(((PlanVariant *)probing->plan->variants->pdata[0])->git, id));
    ProbeOutcome outcome = build_commit(probing, commit, &probing->error);
    if (outcome == PROBE_BROKEN) {
        terminal_warn("stepping round it: %s", probing->error->message);
        g_clear_error(&probing->error);
        probing->revision->facts = labels_with(probing->revision->facts, key, "yes");
        return store_save(probing->runner.store, probing->described, REWRITE_REFUSE, NULL,
                          &probing->error)
                   ? outcome
                   : PROBE_STOPPED;
    }
    return outcome == PROBE_READY &&
                   harness_adopt(probing->runner.harness,
                                 results_variant(probing->described, probing->revision,
                                                 probing->variants[commit]->name),
                                 &probing->error)
               ? PROBE_READY
               : PROBE_STOPPED;
}

static gboolean choose_figure(Probing *probing, const Run *run)
{
    const char *metric = args_get(probing->args, "metric"), *node = args_get(probing->args, "node");
    g_autoptr(GPtrArray) matches = g_ptr_array_new(), all = g_ptr_array_new();
    FIGURES_FOREACH(figure, run) {
        const char *options = text_intern("--metric %s%s%s", figure->metric->name,
                                          *figure->node ? " --node " : "", figure->node);
        g_ptr_array_add(all, (gpointer)options);
        if ((metric ? figure->metric->name != metric : !figure->metric->primary) ||
            (node && figure->node != node))
            continue;
        g_ptr_array_add(matches, (gpointer)options);
        probing->metric = figure->metric->name;
        probing->node = figure->node;
        probing->title = text_intern("%s%s%s", metric_title(figure->metric),
                                     *figure->node ? " on " : "", figure->node);
    }
    if (matches->len == 1)
        return TRUE;
    g_autofree char *list = text_list(matches->len ? matches : all, "or", 8);
    error_input(&probing->error, "a bisection follows one figure, but %u of a run's figures fit",
                matches->len);
    return all->len && error_hint(&probing->error, "Choose with %s.", list);
}

/* NaN for a failed run. */
static gboolean read_value(Probing *probing, const Run *run, double *value)
{
    *value = NAN;
    if (!run_is_ok(run))
        return TRUE;
    if (!probing->metric && !choose_figure(probing, run))
        return FALSE;
    const Figure *figure = run_figure(run, probing->metric, probing->node);
    *value = figure ? figure->value : NAN;
    return TRUE;
}

static gboolean measure_slot(Probing *probing, Slot slot, double *value)
{
    ARRAY_FOREACH(const Run, run, probing->earlier ? probing->earlier->runs : NULL)
        if (run->round == probing->round && run->variant->name == slot.variant->name &&
            !run_details(run)->failure)
            return read_value(probing, run, value);
    RunOutcome outcome;
    terminal_progress(runner_describe(slot, probing->round));
    if (!runner_run(&probing->runner, slot, probing->round, probing->session, &outcome,
                    &probing->error))
        return FALSE;
    g_autoptr(Results) results = outcome.results;
    return read_value(probing, results->runs->pdata[0], value);
}

static gboolean measure(gpointer data, const guint *commits, guint count, double *values)
{
    Probing *probing = data;
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    for (guint i = 0; i < count; i++)
        g_array_append_vals(slots, (Slot[]){slot_of(probing, commits[i])}, 1);
    guint32 seed = g_str_hash(labels_get(probing->revision->facts, FACT_EXECUTION));
    g_autoptr(GArray) order = schedule_shuffle(&(RoundBlock){NULL, slots}, seed, ++probing->round);
    for (guint k = 0; k < count; k++)
        for (guint i = 0; i < count; i++)
            if (g_array_index(order, Slot, k).variant == probing->variants[commits[i]] &&
                !measure_slot(probing, g_array_index(order, Slot, k), &values[i]))
                return FALSE;
    return TRUE;
}

static gboolean check_resumable(Probing *probing, const Revision *earlier, GError **error)
{
    ARRAY_FOREACH(const Run, run, probing->earlier->runs)
        probing->runner.sequence = MAX(probing->runner.sequence, run_details(run)->sequence);
    if (!facts_differ_in_spec(earlier->facts, probing->revision->facts))
        facts_keep_spec(&probing->revision->facts, earlier->facts);
    for (const char *const *key = WORDS(FACT_BISECTION, FACT_FINGERPRINT, FACT_STARTED_ON); *key;
         key++)
        if (labels_get(earlier->facts, *key) != labels_get(probing->revision->facts, *key)) {
            error_input(error, "%s had other ends, another experiment or another machine",
                        revision_title(earlier));
            return error_hint(error,
                              "Give the options that it was started with, or leave out --resume.");
        }
    /* Another compiler or CFLAGS would set new builds against the stored runs of old ones. */
    ARRAY_FOREACH(const Variant, before, earlier->variants)
        ARRAY_FOREACH(const Variant, now, probing->revision->variants)
            if (before->name == now->name &&
                labels_get(before->facts, FACT_BINARY) != labels_get(now->facts, FACT_BINARY)) {
                error_input(error, "the build of %s has changed since %s was started", now->name,
                            revision_title(earlier));
                return error_hint(error, "Leave out --resume to start a new bisection.");
            }
    probing->revision->facts = earlier->facts;
    return TRUE;
}

static gboolean start_revision(Probing *probing, const HarnessOptions *options, GError **error)
{
    const Args *args = probing->args;
    /* Apart from the experiment's own revisions, whose history it would swamp. */
    const char *experiment = text_intern("%s-bisect", probing->plan->name);
    gboolean resumes = args_has(args, "resume");
    if (!(probing->runner.store =
              database_open(args, resumes ? STORE_UPDATE : STORE_CREATE, error)) ||
        (resumes && !(probing->earlier =
                          resume_load(args, probing->runner.store, experiment, (Shard){0}, error))))
        return FALSE;
    const Revision *earlier = resumes ? probing->earlier->revisions->pdata[0] : NULL;
    probing->described = results_new();
    Revision *revision = results_add_revision(probing->described, experiment,
                                              earlier ? earlier->name : args_get(args, "revision"),
                                              earlier ? earlier->date : date_now());
    probing->runner.revision = probing->revision = revision;
    harness_describe(probing->runner.harness, probing->described, revision);
    const char *ends =
        text_intern("%s..%s", (const char *)probing->commits->pdata[0],
                    (const char *)probing->commits->pdata[probing->commits->len - 1]);
    revision->facts = labels_with(revision->facts, FACT_BISECTION, ends);
    const Labels *set = NULL;
    runner_parse_set(args, &set, NULL);
    LABELS_FOREACH(variable, set)
        revision->facts = labels_with(
            revision->facts, text_intern(FACT_SET_PREFIX "%s", variable.key), variable.value);
    revision->facts = labels_with(revision->facts, FACT_STARTED_ON, harness_machine_name(options));
    revision->facts = labels_with(revision->facts, FACT_EXECUTION, probing->session);
    return (earlier
                ? check_resumable(probing, earlier, error)
                : runner_name_revision(args, probing->runner.store, revision, (Shard){0}, error)) &&
           (probing->runner.inputs =
                runner_find_inputs(args, probing->runner.harness, probing->earlier, error)) &&
           runner_open(&probing->runner, args, error) &&
           store_save(probing->runner.store, probing->described, REWRITE_REFUSE, NULL, error);
}

Probing *probing_new(const Args *args, Plan *plan, const GPtrArray *commits, GError **error)
{
    g_autofree char *session = g_uuid_string_random();
    g_autoptr(Probing) probing = g_new(Probing, 1);
    *probing = (Probing){args,
                         plan,
                         commits,
                         g_new0(PlanVariant *, commits->len),
                         builder_new(&plan->build, args_get(args, "build-cache")),
                         .session = text_intern_string(session)};
    runner_advise(plan);
    if (build_commit(probing, 0, error) != PROBE_READY ||
        build_commit(probing, commits->len - 1, error) != PROBE_READY)
        return NULL;
    g_ptr_array_remove_index(plan->variants, 0);
    HarnessOptions options = runner_harness_options(args);
    if (!(probing->runner.harness = harness_new(plan, &options, error)) ||
        !start_revision(probing, &options, error))
        return NULL;
    terminal_say("Bisecting %u commits as %s; its logs go to %s.", commits->len - 1,
                 revision_title(probing->revision), probing->runner.folder);
    return g_steal_pointer(&probing);
}

gboolean probing_run(Probing *probing, Criteria criteria, Bisection *result, GError **error)
{
    *result = bisection_run(probing->commits->len, &(Prober){prepare, measure, probing}, criteria);
    if (result->outcome != BISECTION_STOPPED && result->outcome != BISECTION_END_FAILS)
        return TRUE;
    if (probing->error)
        g_propagate_error(error, g_steal_pointer(&probing->error));
    else
        error_system(error, "the runs of the good or the bad commit keep failing");
    return error_hint(error, "The finished runs are stored. Go on with --resume.");
}
