/* The sql and check steps, which have no options but their text. */
#include "experiment/steps/step.h"

static void read_sql(Step *step, const Yaml *value G_GNUC_UNUSED, const Plan *plan G_GNUC_UNUSED,
                     const Variables *vars)
{
    step->text = variables_text(vars, step->yaml, step->verb->name, "");
    step->needs.node = TRUE;
}

static void describe_sql(const Step *step, GString *out)
{
    g_string_append(out, step->text);
}

static void describe_check(const Step *step, GString *out)
{
    g_string_append_printf(out, "check %s", step->text);
}

const Verb sql_verb = {.name = "sql",
                       .has_value = TRUE,
                       .administers = TRUE,
                       .read = read_sql,
                       .describe = describe_sql};
const Verb check_verb = {.name = "check", .read = read_sql, .describe = describe_check};
