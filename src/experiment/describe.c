#include "experiment/describe.h"

#include "base/platform.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

/* Rough figures for a small server. */
#define BYTES_PER_NODE 40e6
#define BYTES_PER_SCALE 30e6 /* tables, indexes and the WAL of loading them */
#define SECONDS_PER_SCALE 0.3
#define SECONDS_PER_NODE 0.5
#define COPIED_BYTES_PER_SECOND 300e6

const char *describe_script_name(const Step *step)
{
    const PgbenchOptions *pgbench = &step->pgbench;
    if (pgbench->builtin && !step->tables && !step->scale)
        return NULL;
    g_autofree char *slug =
        text_slug(text_intern("%s-%s-%s", pgbench->builtin ? pgbench->builtin : "script",
                              step->node, step->name ? step->name : ""));
    return text_intern("%s.sql", slug);
}

static void add_pair(GPtrArray *arguments, const char *option, const char *value)
{
    if (!value)
        return;
    g_ptr_array_add(arguments, (gpointer)option);
    g_ptr_array_add(arguments, (gpointer)value);
}

static const char *if_given(int number)
{
    return number ? text_intern("%d", number) : NULL;
}

GPtrArray *describe_pgbench_arguments(const Step *step, const char *script, gboolean is_warmup)
{
    const PgbenchOptions *pgbench = &step->pgbench;
    /* Without -n pgbench truncates its history table, and every subscription would replay that. */
    GPtrArray *arguments = text_array(WORDS("-n"));
    add_pair(arguments, script ? "-f" : "-b", script ? script : pgbench->builtin);
    add_pair(arguments, "-s", if_given(step->scale));
    add_pair(arguments, "-c", if_given(pgbench->clients));
    add_pair(arguments, "-j",
             if_given(pgbench->threads ? pgbench->threads
                                       : MIN(pgbench->clients, platform_processors())));
    add_pair(arguments, "-T", if_given(is_warmup ? pgbench->warmup : pgbench->seconds));
    add_pair(arguments, "-t", if_given(is_warmup ? 0 : pgbench->transactions));
    add_pair(arguments, "-M", pgbench->protocol);
    add_pair(arguments, "-R", pgbench->rate);
    LABELS_FOREACH(define, pgbench->defines)
        add_pair(arguments, "-D", text_intern("%s=%s", define.key, define.value));
    add_pair(arguments, "-P", "1");
    g_ptr_array_extend(arguments, pgbench->options, NULL, NULL);
    return arguments;
}

static void append_indented(GString *out, const char *text, int depth)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line)
            g_string_append_printf(out, "%*s%s\n", 2 * (depth + (line > lines)), "", *line);
}

static const char *describe_pgbench(const Step *step)
{
    g_autoptr(GPtrArray) arguments =
        describe_pgbench_arguments(step, describe_script_name(step), FALSE);
    g_autoptr(GString) text = g_string_new("pgbench");
    ARRAY_FOREACH(const char, argument, arguments) {
        g_autofree char *word = text_shell_word(argument);
        g_string_append_printf(text, " %s", word);
    }
    if (step->pgbench.percentiles)
        g_string_append(text, " -l");
    if (step->pgbench.warmup)
        g_string_append_printf(text, "\n(after the same for %d s, unmeasured)",
                               step->pgbench.warmup);
    if (step->pgbench.cpus)
        g_string_append_printf(text, "\n(on CPUs %s)", step->pgbench.cpus);
    if (step->tables)
        g_string_append_printf(text, "\n(%s on the tables %s)", step->pgbench.builtin,
                               step->tables);
    if (step->text)
        g_string_append_printf(text, "\n%s", step->text);
    return text_intern_string(text->str);
}

static const char *describe_action(const Step *step)
{
    switch (step->verb) {
    case STEP_INIT:
        return text_intern("pgbench -i -s %d%s%s%s", step->scale,
                           step->schema_only ? " -I dtp" : "", step->tables ? ", as " : "",
                           step->tables ? step->tables : "");
    case STEP_PGBENCH:
        return describe_pgbench(step);
    case STEP_COMMAND:
        return text_intern("$ %s", step->text);
    case STEP_PARALLEL:
        return "at the same time:";
    case STEP_GROUP:
        return step->is_repeat ? text_intern("%u times, the first being:", step->children->len)
                               : "in order:";
    case STEP_WAIT:
        return text_intern("wait until %s", step->wait == WAIT_READY ? "replication is streaming"
                                            : step->wait == WAIT_CAUGHT_UP
                                                ? "replication has caught up"
                                                : step->text);
    case STEP_LOG:
        return step->until
                   ? text_intern("time in the log from /%s/ to /%s/", step->text, step->until)
                   : text_intern("count /%s/ in the log", step->text);
    case STEP_CHECK:
        return text_intern("check %s", step->text);
    default:
        return step->text;
    }
}

/* They say nothing about a run, and a fingerprint from before they existed must still match. */
static const Labels *without_addresses(const Labels *variables)
{
    const Labels *kept = variables;
    LABELS_FOREACH(variable, variables)
        if (text_equal(variable.value, text_intern("<%s>", variable.key)) &&
            text_says(variable.key, "\\.(host|port)$"))
            kept = labels_with(kept, variable.key, NULL);
    return kept;
}

static void append_step(GString *out, const Step *step, int depth, gboolean in_full)
{
    gboolean is_single = step->is_repeat && step->children->len <= 1 && !step->time_metric;
    if (!is_single && (step->verb != STEP_SQL || *step->text)) {
        const char *place = step->children || !step->node ? ""
                            : step->database ? text_intern("%s/%s: ", step->node, step->database)
                                             : text_intern("%s: ", step->node);
        g_autofree char *action = g_strchomp(g_strdup(describe_action(step)));
        g_autofree char *text =
            g_strconcat(place, action, step->time_metric ? "\n=> timed as " : "",
                        step->time_metric ? step->time_metric : "",
                        step->value_metric ? "\n=> recorded as " : "",
                        step->value_metric ? step->value_metric : "", NULL);
        append_indented(out, text, depth);
    }
    if (in_full)
        g_string_append_printf(out, "%s\n", labels_text(without_addresses(step->variables)));
    ARRAY_FOREACH(const Step, child, step->children)
        if (in_full || !step->is_repeat || child_index == 0)
            append_step(out, child, depth + !is_single, in_full);
}

const char *describe_steps(const Step *steps)
{
    g_autoptr(GString) out = g_string_new(NULL);
    ARRAY_FOREACH(const Step, step, steps->children)
        append_step(out, step, 0, FALSE);
    return text_intern_string(out->str);
}

/* Empty for the default build. */
static const char *describe_build(const PlanBuild *build)
{
    g_autoptr(GString) text = g_string_new(build->command);
    if (build->tool)
        g_string_append_printf(text, "tool %s\n", build->tool);
    if (build->cflags)
        g_string_append_printf(text, "cflags %s\n", build->cflags);
    ARRAY_FOREACH(const char, option, build->options)
        g_string_append_printf(text, "option %s\n", option);
    return text_intern_string(text->str);
}

const char *describe_fingerprint(const Plan *plan)
{
    const char *hash =
        text_intern("%s%s", plan->prewarm ? "prewarm" : "", describe_build(&plan->build));
    ARRAY_FOREACH(const PlanCase, plan_case, plan->cases)
        ARRAY_FOREACH(const PlanVariant, variant, plan->variants) {
            g_autoptr(Job) job = job_new(plan, variant, plan_case, 1, NULL, NULL);
            g_autoptr(GString) text = g_string_new(hash);
            g_string_append_printf(text, "%s\n%s\n", variant->name, labels_text(plan_case->labels));
            if (!job)
                return "";
            ARRAY_FOREACH(const JobNode, node, job->nodes)
                g_string_append_printf(
                    text, "%s\n%s\n%s\n%s %s %s\n", node->name, labels_text(node->settings),
                    labels_text(node->setup_settings), node->standby_of ? node->standby_of : "",
                    node->conninfo ? node->conninfo : "", node->cpus ? node->cpus : "");
            Step *parts[] = {job->setup, job->steps};
            for (int i = 0; i < 2; i++) {
                /* The default number of threads depends on the machine, and shards must agree. */
                g_autoptr(GPtrArray) steps = step_flatten(parts[i]);
                ARRAY_FOREACH(Step, step, steps)
                    step->pgbench.threads = step->pgbench.threads ? step->pgbench.threads : -1;
                append_step(text, parts[i], 0, TRUE);
            }
            hash = source_hash(text->str, text->len);
        }
    return hash;
}

static double step_seconds(const Step *step, JobCost *cost)
{
    double seconds = step->pgbench.seconds + step->pgbench.warmup;
    if (step->verb == STEP_INIT && !step->schema_only)
        seconds = SECONDS_PER_SCALE * step->scale;
    if (step->verb == STEP_INIT)
        cost->bytes += BYTES_PER_SCALE * step->scale;
    cost->is_open_ended |=
        step->pgbench.transactions || step->verb == STEP_COMMAND || step->time_metric;
    ARRAY_FOREACH(const Step, child, step->children) {
        double own = step_seconds(child, cost);
        seconds = step->verb == STEP_PARALLEL ? fmax(seconds, own) : seconds + own;
    }
    return seconds;
}

JobCost describe_cost(const Job *job)
{
    JobCost cost = {0};
    cost.setup_seconds = step_seconds(job->setup, &cost);
    cost.run_seconds = step_seconds(job->steps, &cost);
    double loaded = cost.bytes;
    ARRAY_FOREACH(const JobNode, node, job->nodes) {
        cost.bytes += node->conninfo ? 0 : BYTES_PER_NODE + (node->standby_of ? loaded : 0);
        cost.setup_seconds += node->conninfo ? 0 : SECONDS_PER_NODE;
        cost.run_seconds += node->conninfo ? 0 : SECONDS_PER_NODE / 2;
    }
    if (job_can_copy_setup(job))
        cost.run_seconds += cost.bytes / COPIED_BYTES_PER_SECOND;
    else
        cost = (JobCost){0, cost.setup_seconds + cost.run_seconds, cost.bytes, cost.is_open_ended};
    return cost;
}
