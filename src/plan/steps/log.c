#include "plan/steps/log.h"

static const char *read_pattern(const Variables *vars, const Yaml *map, const char *key)
{
    const char *pattern = variables_text(vars, map, key, NULL);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GRegex) regex = pattern ? g_regex_new(pattern, 0, 0, &failure) : NULL;
    if (pattern && !regex)
        variables_fail(vars, yaml_get(map, key), "%s", failure->message);
    return pattern;
}

static void read_log(Step *step, const Yaml *map, const Experiment *experiment G_GNUC_UNUSED,
                     const Variables *vars)
{
    LogOptions *log = step->options;
    yaml_expect_keys(map, "log", WORDS("count", "from", "to"), variables_error(vars));
    log->count = read_pattern(vars, map, "count");
    log->from = read_pattern(vars, map, "from");
    log->to = read_pattern(vars, map, "to");
    if (!log->count == !log->from || !log->from != !log->to)
        variables_fail(vars, map, "log takes either count, or from and to");
    /*
     * A `time` on this step means the interval in the log, and not how long the log takes to read.
     */
    if (log->from && !step->value_metric)
        step->value_metric = g_steal_pointer(&step->time_metric);
    if (!step->value_metric)
        variables_fail(vars, step->yaml, "a log step needs `value`, the metric to record");
    step->needs = (StepNeeds){.node = TRUE, .server_log = TRUE};
}

static void describe(const Step *step, GString *out)
{
    const LogOptions *log = step->options;
    if (log->count)
        g_string_append_printf(out, "count /%s/ in the log", log->count);
    else
        g_string_append_printf(out, "time in the log from /%s/ to /%s/", log->from, log->to);
}

static json_t *specify(const Step *step)
{
    const LogOptions *log = step->options;
    return json_pack("{so so so}", "count", json_from_text(log->count), "from",
                     json_from_text(log->from), "to", json_from_text(log->to));
}

const Verb log_verb = {.name = "log",
                       .options_size = sizeof(LogOptions),
                       .has_value = TRUE,
                       .read = read_log,
                       .describe = describe,
                       .specify = specify};
