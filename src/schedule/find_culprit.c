#include "schedule/find_culprit.h"

#include "analysis/analyse.h"
#include "build/git.h"
#include "schedule/rounds.h"

/* The search sees only one figure, but the stored runs also have results, errors and crashes. */
static gboolean check_same_work(Culprit *culprit, const Execution *execution, GError **error)
{
    g_autoptr(Results) results = results_new();
    if (!store_load(execution->store, culprit->experiment, culprit->revision, 0, results, error))
        return FALSE;
    StudyOptions pair = {.baseline = bisect_variant_name(culprit_last_good(culprit)),
                         .only_candidate = bisect_variant_name(culprit_first_bad(culprit)),
                         .all_metrics = TRUE,
                         .criteria = execution->options->criteria};
    g_autoptr(Study) study = study_new(results, &pair, NULL);
    culprit_check_same_work(culprit, study);
    return TRUE;
}

static gboolean search(const ExecutionOptions *options, const BisectTarget *target,
                       Culprit *culprit, GError **error)
{
    g_autoptr(Execution) execution = execution_new(options, driver_new(options));
    if (!bisect_run(execution, target, culprit, error))
        return FALSE;
    BisectionOutcome outcome = culprit->search.outcome;
    if (outcome != BISECTION_FOUND && outcome != BISECTION_BLOCKED)
        return TRUE;
    return check_same_work(culprit, execution, error);
}

/* Runs the culprit against its parent in ordinary rounds, and returns the runs. */
static Results *run_in_layouts(ExecutionOptions given, const Culprit *culprit, int layouts,
                               GError **error)
{
    given.resumes = FALSE;
    given.revision = NULL;
    given.plan.name = text_intern("%s-layouts", culprit->experiment);
    plan_option_add_twin(&given.plan, "parent", culprit_last_good(culprit));
    plan_option_add_twin(&given.plan, "culprit", culprit_first_bad(culprit));
    json_object_set_new(given.plan.given, "layouts", json_integer(layouts));
    g_autoptr(Execution) execution = execution_new(&given, driver_new(&given));
    g_autoptr(Results) results = results_new();
    if (!rounds_prepare(execution, error) || !rounds_run(execution, error) ||
        !store_load(execution->store, execution->experiment, execution->revision->name, 0, results,
                    error))
        return NULL;
    return g_steal_pointer(&results);
}

static gboolean confirm_in_layouts(const ExecutionOptions *options, Culprit *culprit, int layouts,
                                   GError **error)
{
    g_autoptr(Results) results = run_in_layouts(*options, culprit, layouts, error);
    if (!results)
        return FALSE;
    StudyOptions all = {.all_metrics = TRUE, .criteria = options->criteria};
    g_autoptr(Study) study = study_new(results, &all, error);
    return study && culprit_confirm(culprit, study, error);
}

static void find_merged_branch(Culprit *culprit)
{
    const char *repository = culprit->repository, *parent = culprit_last_good(culprit);
    const char *tip = git_other_parent(repository, culprit_first_bad(culprit), parent);
    culprit->branch_start = tip ? git_fork_point(repository, parent, tip) : NULL;
    culprit->branch_tip = culprit->branch_start ? tip : NULL;
}

gboolean find_culprit(const ExecutionOptions *options, const BisectTarget *target, int layouts,
                      Culprit *culprit, GError **error)
{
    g_autoptr(json_t) plan_options = json_copy(options->plan.given);
    ExecutionOptions own = *options;
    own.plan.given = plan_options;
    if (layouts)
        json_object_set_new(plan_options, "layouts", json_integer(1));
    if (!search(&own, target, culprit, error))
        return FALSE;
    if (culprit->search.outcome != BISECTION_FOUND)
        return TRUE;
    find_merged_branch(culprit);
    return layouts <= 1 || confirm_in_layouts(&own, culprit, layouts, error);
}
