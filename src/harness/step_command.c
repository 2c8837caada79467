/* The command step. Nothing is substituted into a command: its variables are in its environment. */
#include "base/text.h"
#include "harness/child.h"
#include "harness/trial.h"

static char **command_environment(const Branch *branch, const Step *step)
{
    Target target = step_target(branch, step);
    char **environment = g_get_environ();
    if (target.server)
        environment = conninfo_export(target, environment);
    LABELS_FOREACH(variable, step->variables) {
        /* A shell cannot name pub.conninfo, so that is pub_conninfo too. */
        g_autofree char *plain = g_strdelimit(g_strdup(variable.key), ".-", '_');
        environment = g_environ_setenv(environment, variable.key, variable.value, TRUE);
        environment = g_environ_setenv(environment, plain, variable.value, TRUE);
    }
    return g_environ_setenv(environment, "bindir",
                            branch->trial->bindir ? branch->trial->bindir : "", TRUE);
}

gboolean step_run_command(Branch *branch, const Step *step, GError **error)
{
    const Trial *trial = branch->trial;
    const Plan *plan = trial->cluster->job->plan;
    g_auto(GStrv) environment = command_environment(branch, step);
    Child child = {
        {WORDS("/bin/sh", "-c", step->text), (const char *const *)environment, plan->folder},
        "the command",
        record_new_path(trial->record, text_intern("command-%d.out", step->yaml->line)),
        record_new_path(trial->record, text_intern("command-%d.err", step->yaml->line))};
    gboolean is_ok =
        child_run(&child, trial->cluster->workspace->janitor, &branch->patience, error);

    /* `time` and `perf stat` print their results on stderr. */
    FileRole role =
        is_ok && trial->is_measured && !step->value_metric ? ROLE_COMMAND : ROLE_ATTACHMENT;
    record_file(trial->record, child.output_path, role, step_figure_node(plan, step), step->name);
    record_file(trial->record, child.errors_path, role, step_figure_node(plan, step), step->name);
    return is_ok &&
           (!step->value_metric || step_record_value(branch, step, child.last_line, NULL, error));
}
