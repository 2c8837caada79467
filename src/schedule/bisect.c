#include "schedule/bisect.h"

#include "base/error.h"
#include "model/facts.h"
#include "schedule/broken_commits.h"
#include "schedule/only.h"
#include "schedule/round_order.h"

#include <math.h>

typedef struct {
    Execution *execution;
    const BisectTarget *target;
    const Job **jobs;         /* by commit; NULL until the commit is built */
    FollowedFigure figure;    /* empty until the first run has passed */
    gboolean needs_no_figure; /* it matters only whether a run passes */
    int round;
    GError **error;
} Probing;

/* A name of its own, since a variant for each commit would swamp the experiment's history. */
const char *bisect_experiment_name(const char *name)
{
    return text_intern("%s-bisect", name);
}

const char *bisect_variant_name(const char *commit)
{
    return text_intern("%.12s", commit);
}

/* Notes that the commit ID does not build, so that a resumed bisection does not try it again. */
static ProbeOutcome skip_broken_commit(Probing *probing, const char *id)
{
    Execution *execution = probing->execution;
    execution->options->listener->warn("stepping round it: %s", (*probing->error)->message);
    g_clear_error(probing->error);
    const char *broken = labels_get(execution->revision->facts, FACT_BROKEN);
    if (!execution_save_fact(execution, FACT_BROKEN, broken_commits_add(broken, id),
                             probing->error))
        return PROBE_STOPPED;
    return PROBE_BROKEN;
}

static ProbeOutcome prepare(gpointer data, guint commit)
{
    Probing *probing = data;
    Execution *execution = probing->execution;
    Driver *driver = execution->driver;
    const GPtrArray *commits = probing->target->commits;
    const char *id = commits->pdata[commit],
               *broken = labels_get(execution->revision->facts, FACT_BROKEN);
    if (probing->jobs[commit])
        return PROBE_READY;
    if (broken_commits_have(broken, id))
        return PROBE_BROKEN;
    for (guint i = 1; i + 1 < commits->len; i++)
        if (probing->jobs[i])
            driver->release_setup(driver, probing->jobs[i]);
    const Job *job = plan_add_commit(execution->plan, bisect_variant_name(id), id, probing->error);
    if (!job)
        return PROBE_STOPPED;
    ProbeOutcome outcome =
        driver->adopt(driver, job->variant, execution->described, probing->error);
    if (outcome == PROBE_BROKEN) {
        plan_remove_job(execution->plan, job);
        return skip_broken_commit(probing, id);
    }
    if (outcome != PROBE_READY)
        return outcome;
    probing->jobs[commit] = job;
    plan_record_job(job, execution->revision->plan);
    if (!store_save(execution->store, execution->described, REWRITE_REFUSE, NULL, probing->error))
        return PROBE_STOPPED;
    return PROBE_READY;
}

static gboolean choose_figure(Probing *probing, const Run *run)
{
    const char *metric = probing->target->metric, *node = probing->target->node;
    const Labels *own = probing->target->figure_labels;
    g_autoptr(GPtrArray) matches = g_ptr_array_new(), all = g_ptr_array_new_with_free_func(g_free);
    FIGURES_FOREACH(figure, run) {
        char *options = g_strdup_printf("--metric %s%s%s", figure->metric->name,
                                        *figure->node ? " --node " : "", figure->node);
        g_ptr_array_add(all, options);
        if ((metric ? figure->metric->name != metric : !figure->metric->primary) ||
            (node && figure->node != node) || (own && run_figure_labels(run, figure) != own))
            continue;
        g_ptr_array_add(matches, options);
        probing->figure.metric = figure->metric->name;
        probing->figure.node = figure->node;
        probing->figure.labels = run_figure_labels(run, figure);
        probing->figure.title = text_intern("%s%s%s", metric_title(figure->metric),
                                            *figure->node ? " on " : "", figure->node);
    }
    if (matches->len == 1)
        return TRUE;
    g_autofree char *list = text_list(matches->len ? matches : all, "or", 8);
    error_input(probing->error, "a bisection follows one figure, but %u of a run's figures fit",
                matches->len);
    if (matches->len && probing->figure.labels)
        error_hint(probing->error, "Give the queries step only the file to follow.");
    else if (all->len)
        error_hint(probing->error, "Choose with %s.", list);
    return FALSE;
}

/* VALUE is NaN if the run failed. */
static gboolean read_value(Probing *probing, const Run *run, double *value)
{
    *value = NAN;
    if (!run_is_ok(run))
        return TRUE;
    if (probing->needs_no_figure) {
        *value = 0;
        return TRUE;
    }
    if (!probing->figure.metric && !choose_figure(probing, run))
        return FALSE;
    FIGURES_FOREACH(figure, run)
        if (figure->metric->name == probing->figure.metric &&
            figure->node == probing->figure.node &&
            run_figure_labels(run, figure) == probing->figure.labels)
            *value = figure->value;
    return TRUE;
}

static gboolean is_end(const Probing *probing, const Job *job)
{
    return job == probing->jobs[0] || job == probing->jobs[probing->target->commits->len - 1];
}

/* Runs COUNT of JOBS together, from FIRST on, and adds a Results for each to DONE. */
static gboolean run_jobs(Probing *probing, const GPtrArray *jobs, guint first, guint count,
                         GPtrArray *done)
{
    Execution *execution = probing->execution;
    const Job *const *own = (const Job *const *)&jobs->pdata[first];
    const char *title =
        text_intern("%s, round %d", execution_jobs_title(own, count), probing->round);
    execution->options->listener->run_starts(&(Progress){.title = title, .seconds_left = NAN});
    g_autoptr(GPtrArray) runs =
        execution_run(execution, own, count, probing->round, &(gboolean){FALSE}, probing->error);
    /* Only the two ends must give a figure. Any other commit without one is skipped. */
    ARRAY_FOREACH(const Results, results, runs)
        if (is_end(probing, own[results_index]) &&
            !execution_check_figure(execution, results->runs->pdata[0], probing->error))
            return FALSE;
    if (!runs)
        return FALSE;
    g_ptr_array_extend_and_steal(done, g_steal_pointer(&runs));
    return TRUE;
}

static gboolean measure(gpointer data, const guint *commits, guint count, double *values)
{
    Probing *probing = data;
    const Execution *execution = probing->execution;
    int round = ++probing->round;
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        if (!backlog_passed_run(execution->backlog, probing->jobs[commits[i]], round))
            g_ptr_array_add(lacking, (gpointer)probing->jobs[commits[i]]);
    guint32 seed = g_str_hash(labels_get(execution->revision->facts, FACT_EXECUTION));
    g_autoptr(GPtrArray) order = round_order_shuffle(lacking, NULL, seed, round);
    g_autoptr(GPtrArray) done = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    guint together = MIN(execution_together(execution->plan->blocks->pdata[0]), order->len);
    for (guint first = 0; first < order->len; first += together)
        if (!run_jobs(probing, order, first, together, done))
            return FALSE;
    for (guint i = 0, place; i < count; i++) {
        const Job *job = probing->jobs[commits[i]];
        const Run *run = g_ptr_array_find(order, job, &place)
                             ? ((const Results *)done->pdata[place])->runs->pdata[0]
                             : backlog_passed_run(execution->backlog, job, round);
        if (!read_value(probing, run, &values[i]))
            return FALSE;
    }
    return TRUE;
}

static gboolean keep_one_case(Plan *plan, const Labels *labels, GError **error)
{
    ARRAY_FOREACH(const RoundBlock, block, plan->blocks)
        if (plan->cases == 1 || (labels && block->labels == labels)) {
            plan_keep_block(plan, block);
            return TRUE;
        }
    g_autoptr(GString) example = g_string_new(NULL);
    LABELS_FOREACH(label, ((const Job *)plan->jobs->pdata[0])->labels)
        g_string_append_printf(example, " --set %s=%s", label.key, label.value);
    error_input(error, "a bisection follows one case, but the experiment has %u", plan->cases);
    return error_hint(error, "Choose the one that shows the change best, as with%s.", example->str);
}

/* The plan starts with a job for the good commit and a job for the bad. */
static gboolean start(Probing *probing, GError **error)
{
    Execution *execution = probing->execution;
    const ExecutionOptions *options = execution->options;
    const GPtrArray *commits = probing->target->commits;
    const char *good = commits->pdata[0], *bad = commits->pdata[commits->len - 1];
    plan_option_add_twin(&execution->plan_options, bisect_variant_name(good), good);
    plan_option_add_twin(&execution->plan_options, bisect_variant_name(bad), bad);
    execution->plan = plan_load(options->files, &execution->plan_options, error);
    if (!execution->plan || !keep_one_case(execution->plan, probing->target->labels, error))
        return FALSE;
    execution_advise(execution);
    probing->jobs[0] = execution->plan->jobs->pdata[0];
    probing->jobs[commits->len - 1] = execution->plan->jobs->pdata[1];
    execution->queries = only_queries(probing->target->figure_labels, probing->jobs[0]);
    execution->experiment = bisect_experiment_name(execution->plan->name);
    execution->facts = labels_with(NULL, FACT_BISECTION, text_intern("%s..%s", good, bad));
    if (options->resumes && !execution_resume(execution, error))
        return FALSE;
    if (!execution_describe(execution, error) || !execution_start(execution, error))
        return FALSE;
    options->listener->say("Bisecting %u commit%s as %s; its logs go to %s.", commits->len - 1,
                           text_plural(commits->len - 1), revision_title(execution->revision),
                           execution->folder);
    return TRUE;
}

gboolean bisect_run(Execution *execution, const BisectTarget *target, Culprit *culprit,
                    GError **error)
{
    g_assert(target->commits->len >= 2 && error);
    g_autofree const Job **jobs = g_new0(const Job *, target->commits->len);
    Probing probing = {.execution = execution, .target = target, .jobs = jobs, .error = error};
    if (!start(&probing, error))
        return FALSE;
    Prober prober = {
        .prepare = prepare, .measure = measure, .data = &probing, .suspects = target->suspects};
    Bisection search = bisection_run(target->commits->len, &prober, execution->options->criteria);
    *culprit = (Culprit){.experiment = execution->experiment,
                         .revision = execution->revision->name,
                         .repository = json_get_text(execution->options->plan.given, "git"),
                         .commits = target->commits,
                         .figure = probing.figure,
                         .search = search};
    if (search.outcome == BISECTION_END_FAILS && !*error)
        error_system(error, "the runs of the good or the bad commit keep failing");
    return *error ? execution_hint_resume(execution, error) : TRUE;
}

gboolean bisect_find_first_passing(Execution *execution, const BisectTarget *target,
                                   const char **commit, GError **error)
{
    g_assert(target->commits->len >= 2 && error);
    g_autofree const Job **jobs = g_new0(const Job *, target->commits->len);
    Probing probing = {.execution = execution,
                       .target = target,
                       .jobs = jobs,
                       .needs_no_figure = TRUE,
                       .error = error};
    if (!start(&probing, error))
        return FALSE;
    *commit = target->commits->pdata[target->commits->len - 1];
    g_autoptr(GArray) untried = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 1; i + 1 < target->commits->len; i++)
        g_array_append_val(untried, i);
    while (untried->len) {
        guint middle = untried->len / 2, index = g_array_index(untried, guint, middle);
        ProbeOutcome outcome = prepare(&probing, index);
        double value = NAN;
        if (outcome == PROBE_BROKEN) {
            g_array_remove_index(untried, middle);
        } else if (outcome != PROBE_READY || !measure(&probing, &index, 1, &value)) {
            return FALSE;
        } else if (isnan(value)) {
            g_array_remove_range(untried, 0, middle + 1);
        } else {
            *commit = target->commits->pdata[index];
            g_array_set_size(untried, middle);
        }
    }
    return TRUE;
}
