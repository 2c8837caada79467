/* The command step. Nothing is substituted into a command: its variables are in its environment. */
#include "plan/steps/command.h"
#include "base/file.h"
#include "base/reader.h"
#include "base/text.h"
#include "plan/command_words.h"
#include "run/steps/step.h"

#include <string.h>
#include <unistd.h>

static gboolean has_command(const Step *steps)
{
    g_autoptr(GPtrArray) all = step_flatten(steps);
    ARRAY_FOREACH(const Step, step, all)
        if (step->verb == &command_verb)
            return TRUE;
    return FALSE;
}

gboolean command_make_folders(StepContext *context, const Step *steps, GError **error)
{
    if (!has_command(steps))
        return TRUE;
    const Deployment *deployment = context->deployment;
    context->scratch =
        workspace_make_scratch(deployment->workspace, job_can_copy_setup(deployment->job), error);
    if (!context->scratch)
        return FALSE;
    context->out =
        g_strdup(run_folder_new_path(context->writer, context->is_measured ? "out" : "setup-out"));
    return file_make_folder(context->out, error);
}

void command_remove_folders(StepContext *context)
{
    if (context->scratch)
        file_remove_tree(context->scratch);
    if (context->out)
        rmdir(context->out); /* only if it is empty */
    g_clear_pointer(&context->scratch, g_free);
    g_clear_pointer(&context->out, g_free);
}

static char **command_environment(const StepThread *thread, const Step *step)
{
    const CommandOptions *command = step->options;
    Target target = step_target(thread, step);
    char **users = thread->context->deployment->workspace->user_environment;
    char **environment;
    if (target.server)
        environment = target_export(target, g_get_environ());
    else /* a node's conninfo must resolve as it did for us */
        environment = users ? g_strdupv(users) : g_get_environ();
    /*
     * PGDATA is overridden, since an exported one would be another server's. The user's own
     * `scratch` or `out` stays.
     */
    if (target.server && target.server->data)
        environment = g_environ_setenv(environment, "PGDATA", target.server->data, TRUE);
    environment = g_environ_setenv(environment, "scratch", thread->context->scratch, FALSE);
    environment = g_environ_setenv(environment, "out", thread->context->out, FALSE);
    LABELS_FOREACH(variable, command->variables) {
        g_autofree char *plain = command_words_shell_name(variable.key);
        environment = g_environ_setenv(environment, variable.key, variable.value, TRUE);
        environment = g_environ_setenv(environment, plain, variable.value, TRUE);
    }
    const char *bindir = thread->context->deployment->installation->bindir;
    if (bindir) {
        g_autofree char *path = g_strjoin(":", bindir, g_environ_getenv(environment, "PATH"), NULL);
        environment = g_environ_setenv(environment, "PATH", path, TRUE);
    }
    return g_environ_setenv(environment, "bindir", bindir ? bindir : "", TRUE);
}

typedef struct {
    gint64 count;
    const char *first; /* interned */
} Errors;

/* Adds the server's ERRORs that the file at PATH shows from START on. */
static void find_errors(const char *path, gint64 start, Errors *errors)
{
    g_autoptr(Stream) stream = stream_open_file_at(path, path, start, NULL);
    g_autoptr(Reader) reader = stream ? reader_new(stream, NULL, NULL) : NULL;
    for (const char *line; reader && (line = reader_line(reader));) {
        const char *message = *line == '\t' ? NULL : text_after_first(line, "ERROR:  ");
        /* The server logs this when it takes a lock from autovacuum, and no client sees it. */
        if (!message || text_after(message, "canceling autovacuum task"))
            continue;
        if (errors->count++ == 0) {
            g_autofree char *opening = g_utf8_make_valid(message, (gssize)strnlen(message, 200));
            errors->first = text_intern_string(opening);
        }
    }
}

/*
 * A client such as psql -f goes on after an error, and exits with 0. The servers' logs show errors
 * that the client does not print. For a server that is not ours, only the client's messages can be
 * read.
 */
static void note_errors(const StepContext *context, const Step *step, const GArray *log_starts,
                        const char *messages_path)
{
    Errors logged = {0}, printed = {0};
    ARRAY_FOREACH(const Server, server, context->deployment->servers)
        if (server->log)
            find_errors(server->log, g_array_index(log_starts, gint64, server_index), &logged);
    find_errors(messages_path, 0, &printed);
    Errors errors = printed.count > logged.count ? printed : logged;
    if (errors.count == 0)
        return;
    run_folder_add_note(context->writer,
                        "The command at line %d of the experiment went on after an ERROR: %s.",
                        step->yaml->line, errors.first);
    if (context->is_measured)
        run_folder_add_errors(context->writer, errors.count, errors.first);
}

static gboolean run_command(StepThread *thread, const Step *step, GError **error)
{
    const StepContext *context = thread->context;
    g_auto(GStrv) environment = command_environment(thread, step);
    g_autoptr(GString) last_line = g_string_new(NULL);
    g_autofree char *output = g_strdup_printf("command-%d.out", step->yaml->line);
    g_autofree char *errors = g_strdup_printf("command-%d.err", step->yaml->line);
    Child child = {.spec = {.argv = WORDS("/bin/sh", "-ec", step->text),
                            .environment = (const char *const *)environment,
                            .folder = context->deployment->job->experiment->folder},
                   .name = "the command",
                   .output_path = run_folder_new_path(context->writer, output),
                   .errors_path = run_folder_new_path(context->writer, errors),
                   .last_line = last_line,
                   .strays = context->deployment->strays};
    g_autoptr(GArray) log_starts = server_log_sizes(context->deployment->servers);
    gboolean is_ok = step_run_child(thread, &child, error);
    gint64 end = g_get_monotonic_time();
    if (is_ok)
        note_errors(context, step, log_starts, child.errors_path);
    thread->unmeasured += g_get_monotonic_time() - end;

    /* `time` and `perf stat` print their results on stderr. */
    FileRole role =
        is_ok && context->is_measured && !step->value_metric ? ROLE_COMMAND : ROLE_ATTACHMENT;
    step_add_file(thread, step, child.output_path, role);
    step_add_file(thread, step, child.errors_path, role);
    if (!is_ok || !step->value_metric)
        return is_ok;
    return step_record_value(thread, step, last_line->str, NULL, error);
}

const Action command_action = {.verb = &command_verb, .run = run_command, .has_clock = TRUE};
