#include "experiment/advice.h"

#include "experiment/job.h"

#include <string.h>

/* Elsewhere in the file $(rows) is a variable, but here the shell runs a program called rows. */
static void check_command(const Plan *plan, const Step *step, GPtrArray *warnings)
{
    for (const char *rest = step->text; (rest = text_after_first(rest, "$("));) {
        g_autofree char *name = g_strndup(rest, strcspn(rest, "()"));
        if (rest[strlen(name)] != ')' ||
            (!labels_get(step->variables, name) && !text_equal(name, "bindir")))
            continue;
        g_autofree char *plain = g_strdelimit(g_strdup(name), ".-", '_');
        g_autofree char *warning = g_strdup_printf(
            "%s:%d: in a command, $(%s) runs a program, and is not the variable\nhint: Write $%s.",
            plan->file, yaml_get(step->yaml, "command")->line, name, plain);
        if (!g_ptr_array_find_with_equal_func(warnings, warning, g_str_equal, NULL))
            g_ptr_array_add(warnings, g_steal_pointer(&warning));
    }
}

GPtrArray *advice_for_plan(const Plan *plan)
{
    GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(const PlanCase, plan_case, plan->cases)
        ARRAY_FOREACH(const PlanVariant, variant, plan->variants) {
            g_autoptr(Job) job = job_new(plan, variant, plan_case, 1, NULL, NULL);
            g_autoptr(GPtrArray) steps = job ? job_all_steps(job) : NULL;
            ARRAY_FOREACH(const Step, step, steps)
                if (step->verb == STEP_COMMAND)
                    check_command(plan, step, warnings);
        }
    return warnings;
}
