#include "plan/turns.h"

#include "base/error.h"
#include "base/number.h"
#include "base/platform.h"
#include "plan/cost.h"
#include "plan/steps/log.h"
#include "plan/steps/pgbench.h"

#include <math.h>
#include <unistd.h>

static gboolean refuse(const Yaml *place, const char *reason, GError **error)
{
    yaml_error(place, error, "turns would not be fair, since %s", reason);
    return error_hint(error, "Run without them, with --turns 0.");
}

static gboolean has_load(const Step *step)
{
    g_autoptr(GPtrArray) steps = step_flatten(step);
    ARRAY_FOREACH(const Step, inner, steps)
        if (inner->verb == &pgbench_verb || inner->members)
            return TRUE;
    return FALSE;
}

/*
 * pgbench's clock runs on while it is frozen. We can correct its totals for the pauses, but not
 * what these options measure or control.
 */
static const struct {
    const char *pattern, *reason;
} clock_options[] = {
    {"^(-[CdlnNSv]*R|--rat)", "pgbench would keep to its rate while it is frozen"},
    {"^(-[CdlnNSv]*L|--lat)", "every pause would exceed the latency limit"},
    {"^(-[CdlnNSv]*r|--rep)", "the latencies of statements would include the pauses"},
    {"^--agg", "the intervals of --aggregate-interval would include the pauses"},
    {"^(-[CdlnNSv]*T|--time)", "-T would count the pauses"},
};

static gboolean check_pgbench(const Experiment *experiment, const Step *step, GError **error)
{
    const PgbenchOptions *pgbench = step->options;
    if (!pgbench->seconds)
        return refuse(step->yaml, "this pgbench runs for transactions, not seconds", error);
    if (pgbench->rate && !step->is_background)
        return refuse(step->yaml, "at a fixed rate, transactions would queue up in every pause",
                      error);
    ARRAY_FOREACH(const char, option, pgbench->options)
        for (size_t i = 0; i < G_N_ELEMENTS(clock_options); i++)
            if (g_regex_match_simple(clock_options[i].pattern, option, G_REGEX_RAW, 0))
                return refuse(step->yaml, clock_options[i].reason, error);
    ARRAY_FOREACH(const char, metric, experiment->primary)
        if (g_str_has_suffix(metric, "latency_stddev"))
            return refuse(step->yaml, "latency_stddev would include the pauses", error);
    return TRUE;
}

/* SCOPE is the group since whose start a log step reads. */
static gboolean check_logs(const Step *step, const Step *scope, GError **error)
{
    if (step->verb == &log_verb && ((const LogOptions *)step->options)->from && has_load(scope))
        return refuse(step->yaml, "the time between two lines of the log would include the pauses",
                      error);
    ARRAY_FOREACH(const Step, child, step->children)
        if (!check_logs(child, step->verb == &group_verb ? step : scope, error))
            return FALSE;
    return TRUE;
}

static gboolean check_parallel(const Step *parallel, GError **error)
{
    ARRAY_FOREACH(const Step, branch, has_load(parallel) ? parallel->children : NULL) {
        const Step *step = branch;
        while (step->children && step->children->len == 1)
            step = step->children->pdata[0];
        if (step->verb != &pgbench_verb && !(step->verb->is_parallel && has_load(step)))
            return refuse(branch->yaml, "in a parallel only a lone pgbench can pause with the rest",
                          error);
    }
    return TRUE;
}

gboolean turns_check_job(const Job *job, GError **error)
{
    if (!job->experiment->turn_seconds)
        return TRUE;
    ARRAY_FOREACH(const JobNode, node, job->nodes)
        if (node->conninfo)
            return refuse(node->yaml, "the sides would share a server that is already running",
                          error);
    g_autoptr(GPtrArray) steps = step_flatten(job->steps);
    ARRAY_FOREACH(const Step, step, steps)
        if ((step->verb == &pgbench_verb && !check_pgbench(job->experiment, step, error)) ||
            (step->verb->is_parallel && !check_parallel(step, error)))
            return FALSE;
    return check_logs(job->steps, job->steps, error);
}

gboolean turns_check_experiment(const Experiment *experiment, GError **error)
{
    g_autoptr(GArray) children = experiment->turn_seconds ? platform_children(getpid()) : NULL;
    if (experiment->turn_seconds && !children)
        return refuse(experiment->tree->root, "this system does not list the processes to freeze",
                      error);
    if (experiment->turn_seconds && experiment->compare->len)
        return refuse(yaml_get(experiment->tree->root, "compare"),
                      "the cells of one variant cannot be up at once", error);
    return TRUE;
}

/* Never in a parallel, where the other loads would stand idle while this one's sleeps end. */
gboolean turns_await_sleeps(const Job *job, const Step *step)
{
    g_autoptr(GPtrArray) steps = job_all_steps(job);
    gboolean sleeps = FALSE;
    ARRAY_FOREACH(const Step, other, steps) {
        g_autoptr(GPtrArray) inner = other->verb->is_parallel ? step_flatten(other) : NULL;
        if (inner && g_ptr_array_find(inner, step, NULL))
            return FALSE;
        sleeps |= other->text && text_says(other->text, "pg_sleep");
    }
    return sleeps;
}

static double shared_buffers_bytes(const JobNode *node)
{
    const char *text = labels_get(node->settings, "shared_buffers");
    double number;
    const char *unit = text ? number_scan(text, &number) : NULL;
    if (!unit)
        return 128 << 20;
    const char *const *units = WORDS("B", "kB", "MB", "GB", "TB");
    for (int i = 0; units[i]; i++)
        if (text_equal(text_skip_spaces(unit), units[i]))
            return ldexp(number, 10 * i);
    return number * 8192;
}

/* The data is in memory twice: in the OS cache, and in shared buffers as far as it fits. */
static double memory_of(const Job *job)
{
    double buffers = 0, data = cost_of_job(job).bytes;
    ARRAY_FOREACH(const JobNode, node, job->nodes)
        buffers += shared_buffers_bytes(node);
    return data + fmin(buffers, data);
}

static void warn_once(GPtrArray *warnings, char *text)
{
    if (g_ptr_array_find_with_equal_func(warnings, text, g_str_equal, NULL))
        g_free(text);
    else
        g_ptr_array_add(warnings, text);
}

static void advise_on_steps(const Job *job, GPtrArray *warnings)
{
    if (!has_load(job->steps))
        warn_once(warnings, g_strdup("turns gain nothing, since no step is a pgbench or queries"));
    g_autoptr(GPtrArray) steps = step_flatten(job->steps);
    ARRAY_FOREACH(const Step, step, steps)
        if (step->verb == &pgbench_verb && step->text && job->experiment->turn_seconds < 1 &&
            text_says(step->text,
                      turns_await_sleeps(job, step) ? "\\\\sleep" : "pg_sleep|\\\\sleep"))
            warn_once(
                warnings,
                g_strdup(
                    "a sleep goes on while its side is frozen, and so is cut short once a turn\n"
                    "hint: Make the turns twenty times as long as the sleeps."));
}

double turns_advise(const GPtrArray *jobs, GPtrArray *warnings)
{
    double memory = 0;
    ARRAY_FOREACH(const Job, job, jobs) {
        advise_on_steps(job, warnings);
        memory += memory_of(job);
    }
    return memory;
}

void turns_advise_on_memory(double needed, double memory, GPtrArray *warnings)
{
    if (memory > 0 && needed > memory)
        warn_once(warnings,
                  g_strdup_printf("in turns the servers of all variants need about %s of memory at "
                                  "once, but the machine has %s, so each would push the others' "
                                  "data out\nhint: Use less data, or --turns 0.",
                                  number_bytes(needed).text, number_bytes(memory).text));
}
