#include "run/steps/step.h"

#include "base/error.h"
#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "process/activity.h"

static const Action *const actions[] = {
    &init_action,    &sql_action,     &check_action,    &pgbench_action, &command_action,
    &wait_action,    &log_action,     &group_action,    &repeat_action,  &parallel_action,
    &restart_action, &queries_action, &workloads_action};

void step_context_fail(StepContext *context, GError *error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&context->lock);
    if (context->error)
        g_error_free(error);
    else
        context->error = error;
    g_atomic_int_set(&context->cancelled, 1);
}

/* Notes that a step whose time is a result begins, for a CHANGE of 1, or ends, for -1. */
static void step_context_count_clock(StepContext *context, int change)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&context->lock);
    context->clocks += change;
    context->clock_end = g_get_monotonic_time();
}

void step_discount_since(StepThread *thread, gint64 start)
{
    gint64 taken = g_get_monotonic_time() - start;
    thread->unmeasured += taken;
    thread->deadline.at += taken;
}

static void tell_collectors(StepThread *thread, void (*tell)(Collectors *, const Stretch *),
                            const Stretch *stretch)
{
    gint64 start = g_get_monotonic_time();
    if (thread->context->collectors)
        tell(thread->context->collectors, stretch);
    step_discount_since(thread, start);
}

void step_begin_stretch(StepThread *thread, const Stretch *stretch)
{
    /* A load's span begins here, after its warm-up. */
    if (!thread->is_in_span && stretch->step->needs.pgbench) {
        spans_begin(thread);
        spans_make_way(thread, stretch->step);
    }
    tell_collectors(thread, collectors_begin_stretch, stretch);
}

void step_end_stretch(StepThread *thread, const Stretch *stretch)
{
    tell_collectors(thread, collectors_end_stretch, stretch);
}

gboolean step_run_child(const StepThread *thread, Child *child, GError **error)
{
    return child_run(child, thread->context->deployment->workspace->janitor, &thread->deadline,
                     error);
}

void step_add_file(const StepThread *thread, const Step *step, const char *path, FileRole role)
{
    const char *node = step_figure_node(thread->context->deployment->job->experiment, step);
    run_folder_add_file(thread->context->writer, path, role, node, step->name);
}

Target step_target(const StepThread *thread, const Step *step)
{
    return (Target){deployment_server(thread->context->deployment, step->node), step->database};
}

static void record(const StepThread *thread, const Step *step, const char *name, const char *text,
                   const char *unit)
{
    const Experiment *plan = thread->context->deployment->job->experiment;
    const Metric *declared = g_hash_table_lookup(plan->metrics, name);
    Metric metric = {.name = name, .unit = "", .better = BETTER_UNSTATED};
    if (declared)
        metric = *declared;
    if (unit)
        metric.unit = unit;
    run_folder_add_figure(thread->context->writer, &metric, step_figure_node(plan, step), text);
}

gboolean step_record_value(const StepThread *thread, const Step *step, const char *text,
                           const char *unit, GError **error)
{
    if (text_equal(text, "t") || text_equal(text, "f"))
        text = *text == 't' ? "1" : "0";
    Quantity quantity = quantity_parse(text, '.');
    if (quantity.problem)
        return error_system(error, "the value for \"%s\" is \"%s\", which is not a number",
                            step->value_metric, text_excerpt(text).text);
    record(thread, step, step->value_metric, text, quantity.is_duration ? "ms" : unit);
    return TRUE;
}

static const Action *action_of(const Step *step)
{
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        if (actions[i]->verb == step->verb)
            return actions[i];
    g_assert_not_reached();
}

void step_connect_ahead(StepThread *thread, const Step *step)
{
    if (action_of(step)->connect_ahead)
        action_of(step)->connect_ahead(thread, step);
    ARRAY_FOREACH(const Step, child, step->children)
        step_connect_ahead(thread, child);
}

gboolean step_has_stretch(const Step *step)
{
    ARRAY_FOREACH(const Step, child, step->children)
        if (step_has_stretch(child))
            return TRUE;
    return step->time_metric || (action_of(step)->has_stretches && !step->is_background);
}

static double timeout_of(const Step *step)
{
    if (step->timeout > 0)
        return step->timeout;
    if (step->children)
        return G_MAXINT;
    return action_of(step)->timeout ? action_of(step)->timeout(step) : USUAL_TIMEOUT;
}

/* Runs the step, and records what it gave if it is a timed sql step, or one repeated. */
static gboolean run_for_result(StepThread *thread, const Step *step, GError **error)
{
    const Step *first = step->verb->is_repeat ? array_at(step->children, 0) : step;
    /* To check a result's order may take the query again, which an instrument would count. */
    gboolean is_timed =
        thread->context->is_measured && !run_provenance(thread->context->writer->run)->instrument;
    if (!is_timed || !step->time_metric || !first || first->verb != &sql_verb)
        return action_of(step)->run(thread, step, error);
    ResultHash result = {0};
    thread->result = &result;
    gboolean is_ok = action_of(step)->run(thread, step, error);
    thread->result = NULL;
    if (is_ok)
        run_folder_add_facts(thread->context->writer,
                             step_figure_node(thread->context->deployment->job->experiment, step),
                             text_intern(FACTS_RESULT_PREFIX "%s", step->time_metric),
                             result_hash_facts(&result));
    return is_ok;
}

gboolean step_run(StepThread *thread, const Step *step, GError **error)
{
    const Action *action = action_of(step);
    if (!step->children)
        activity_set(step->verb->name);
    Deadline outer = thread->deadline;
    gint64 paused = step_context_paused(thread->context);
    thread->deadline = deadline_new(&outer, timeout_of(step));
    gboolean is_ok = deadline_check(&thread->deadline, "the step", error);
    if (is_ok && step->time_metric)
        step_connect_ahead(thread, step);
    gboolean was_in_span = thread->is_in_span;
    if (is_ok)
        spans_enter_step(thread, step);
    gboolean has_clock = thread->context->is_measured && (step->time_metric || action->has_clock);
    if (has_clock)
        step_context_count_clock(thread->context, 1);
    Stretch stretch = {.step = step, .time_metric = step->time_metric};
    Starvation starvation = {0};
    if (is_ok && step->time_metric)
        starvation = starvation_prepare_step(thread, step);
    if (step->time_metric)
        step_begin_stretch(thread, &stretch);

    starvation_start(&starvation);
    gint64 start = g_get_monotonic_time() - thread->unmeasured;
    if (is_ok)
        is_ok = run_for_result(thread, step, error);
    gint64 end = g_get_monotonic_time() - thread->unmeasured - thread->aftermath;
    double milliseconds = (double)(end - start) / 1000;
    thread->aftermath = 0;
    if (starvation.backend)
        milliseconds -= starvation_end_step(thread, step, &starvation, milliseconds);
    if (step->time_metric)
        step_end_stretch(thread, &stretch);
    if (has_clock)
        step_context_count_clock(thread->context, -1);
    if (is_ok && step->time_metric)
        record(thread, step, step->time_metric, number_fixed(milliseconds, 3).text, "ms");
    thread->is_in_span = was_in_span;
    thread->deadline = outer;
    thread->deadline.at += step_context_paused(thread->context) - paused;

    if (!is_ok && !step->children) {
        g_autofree char *file = g_path_get_basename(step->yaml->file);
        g_prefix_error(error, "%s:%d: ", file, step->yaml->line);
    }
    return is_ok;
}
