/* The command step. Nothing is substituted into a command: its variables are in its environment. */
#include "experiment/steps/command.h"
#include "base/text.h"
#include "harness/steps/step.h"
#include "process/child.h"

static char **command_environment(const Branch *branch, const Step *step)
{
    const CommandOptions *command = step->options;
    Target target = step_target(branch, step);
    char **users = branch->stage->deployment->workspace->user_environment;
    char **environment;
    if (target.server)
        environment = target_export(target, g_get_environ());
    else /* it may use a node's conninfo, which must lead where it led us */
        environment = users ? g_strdupv(users) : g_get_environ();
    LABELS_FOREACH(variable, command->variables) {
        /* A shell cannot name pub.conninfo, so that is pub_conninfo too. */
        g_autofree char *plain = g_strdelimit(g_strdup(variable.key), ".-", '_');
        environment = g_environ_setenv(environment, variable.key, variable.value, TRUE);
        environment = g_environ_setenv(environment, plain, variable.value, TRUE);
    }
    const char *bindir = branch->stage->bindir;
    if (bindir) {
        g_autofree char *path = g_strjoin(":", bindir, g_environ_getenv(environment, "PATH"), NULL);
        environment = g_environ_setenv(environment, "PATH", path, TRUE);
    }
    return g_environ_setenv(environment, "bindir", bindir ? bindir : "", TRUE);
}

static gboolean run_command(Branch *branch, const Step *step, GError **error)
{
    const Stage *stage = branch->stage;
    const Plan *plan = stage->deployment->job->plan;
    g_auto(GStrv) environment = command_environment(branch, step);
    g_autoptr(GString) last_line = g_string_new(NULL);
    Child child = {
        {WORDS("/bin/sh", "-c", step->text), (const char *const *)environment, plan->folder},
        "the command",
        run_folder_new_path(stage->writer, text_intern("command-%d.out", step->yaml->line)),
        run_folder_new_path(stage->writer, text_intern("command-%d.err", step->yaml->line)),
        last_line};
    gboolean is_ok =
        child_run(&child, stage->deployment->workspace->janitor, &branch->deadline, error);

    /* `time` and `perf stat` print their results on stderr. */
    FileRole role =
        is_ok && stage->is_measured && !step->value_metric ? ROLE_COMMAND : ROLE_ATTACHMENT;
    run_folder_add_file(stage->writer, child.output_path, role, step_figure_node(plan, step),
                        step->name);
    run_folder_add_file(stage->writer, child.errors_path, role, step_figure_node(plan, step),
                        step->name);
    if (!is_ok || !step->value_metric)
        return is_ok;
    return step_record_value(branch, step, last_line->str, NULL, error);
}

const Action command_action = {.verb = &command_verb, .run = run_command, .has_clock = TRUE};
