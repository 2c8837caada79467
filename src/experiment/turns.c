#include "experiment/turns.h"

#include "base/error.h"
#include "base/number.h"
#include "experiment/cost.h"
#include "experiment/steps/pgbench.h"
#include "experiment/steps/queries.h"

#include <math.h>

/* For each second of a turn. Every client connects anew, and its first transactions are slow. */
enum { MOST_CLIENTS = 100 };

static gboolean refuse(const Yaml *place, const char *reason, GError **error)
{
    yaml_error(place, error, "turns would not be fair, since %s", reason);
    return error_hint(error, "Run without them, with --turns 0.");
}

static gboolean has_load(const Step *step)
{
    g_autoptr(GPtrArray) steps = step_flatten(step);
    ARRAY_FOREACH(const Step, inner, steps)
        if (inner->verb == &pgbench_verb || inner->verb == &queries_verb)
            return TRUE;
    return FALSE;
}

static gboolean check_pgbench(const Step *step, GError **error)
{
    const PgbenchOptions *pgbench = step->options;
    if (!pgbench->seconds)
        return refuse(step->yaml, "this pgbench runs for transactions, not seconds", error);
    ARRAY_FOREACH(const char, option, pgbench->options) {
        if (text_after(option, "--random-seed"))
            return refuse(step->yaml, "with --random-seed every turn would repeat the first",
                          error);
        if (text_after(option, "--aggregate-interval"))
            return refuse(step->yaml, "--aggregate-interval drops the end of every turn", error);
    }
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

static gboolean check_job(const Job *job, GError **error)
{
    ARRAY_FOREACH(const JobNode, node, job->nodes)
        if (node->conninfo)
            return refuse(node->yaml, "the sides would share a server that is already running",
                          error);
    g_autoptr(GPtrArray) steps = step_flatten(job->steps);
    ARRAY_FOREACH(const Step, step, steps)
        if ((step->verb == &pgbench_verb && !check_pgbench(step, error)) ||
            (step->verb->is_parallel && !check_parallel(step, error)))
            return FALSE;
    return TRUE;
}

gboolean turns_check(const Plan *plan, GError **error)
{
    if (plan->turn_seconds && plan->compare->len)
        return refuse(yaml_get(plan->tree->root, "compare"),
                      "the cells of one variant cannot be up at once", error);
    ARRAY_FOREACH(const PlanCase, plan_case, plan->turn_seconds ? plan->cases : NULL)
        ARRAY_FOREACH(const PlanVariant, variant, plan->variants) {
            g_autoptr(Job) job = job_new(plan, variant, plan_case, 1, NULL, error);
            if (!job || !check_job(job, error))
                return FALSE;
        }
    return TRUE;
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

/* The data in the OS cache, and again in as much of the shared buffers as it can fill. */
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
        if (step->needs.clients > MOST_CLIENTS * job->plan->turn_seconds)
            warn_once(warnings,
                      g_strdup_printf("%d clients connect anew for every turn, which dilutes what "
                                      "is measured\nhint: Lengthen them, with --turns %d.",
                                      step->needs.clients, step->needs.clients / MOST_CLIENTS + 1));
}

void turns_advise(const Plan *plan, double memory, GPtrArray *warnings)
{
    double needed = 0;
    ARRAY_FOREACH(const PlanCase, plan_case, plan->turn_seconds ? plan->cases : NULL) {
        double of_case = 0;
        ARRAY_FOREACH(const PlanVariant, variant, plan->variants) {
            g_autoptr(Job) job = job_new(plan, variant, plan_case, 1, NULL, NULL);
            advise_on_steps(job, warnings);
            of_case += memory_of(job);
        }
        needed = fmax(needed, of_case);
    }
    if (memory > 0 && needed > memory)
        warn_once(warnings,
                  g_strdup_printf("in turns the servers of all variants need about %s of memory at "
                                  "once, but the machine has %s, so each would push the others' "
                                  "data out\nhint: Use less data, or --turns 0.",
                                  number_bytes(needed).text, number_bytes(memory).text));
}
