#include "run/inputs/kept_files.h"

#include "base/file.h"
#include "base/limits.h"
#include "plan/job.h"
#include "plan/sql_file.h"
#include "plan/steps/command.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SCRIPT_ENDING "\\.(?:sh|sql|py|pl|lua|tcl|awk)$"

gboolean kept_files_is_script(const char *name)
{
    return text_says(name, SCRIPT_ENDING);
}

gboolean kept_files_is_secret(const char *name)
{
    return !kept_files_is_script(name) &&
           text_says(name,
                     "(?:pgpass|pg_service|netrc|passw|secret|credential|(?<![a-z])token(?![a-z])|"
                     "pwfile|id_(?:rsa|ecdsa|ed25519))[^/]*$|\\.(?:env|key|pem|p12|keytab)$");
}

/*
 * The path is judged with its links resolved, so that no link brings in a hidden file or one from
 * elsewhere.
 */
static gboolean is_in_plain_sight(const Experiment *experiment, const char *name)
{
    g_autofree char *folder = realpath(experiment->folder, NULL),
                    *path = realpath(experiment_path(experiment, name), NULL);
    const char *inner = folder && path ? text_after(path, folder) : NULL;
    return inner && *inner == '/' && !strstr(inner, "/.") && !kept_files_is_secret(inner);
}

char *kept_files_read(const Experiment *experiment, const char *name, gsize *room)
{
    struct stat status;
    const char *path = experiment_path(experiment, name);
    if (!is_in_plain_sight(experiment, name) || stat(path, &status) != 0 ||
        (gsize)status.st_size > *room ||
        (!(status.st_mode & (S_IRGRP | S_IROTH)) && !kept_files_is_script(name)))
        return NULL;
    gsize length;
    g_autofree char *text = file_read(path, &length, NULL);
    if (!text || length > *room || !g_utf8_validate_len(text, length, NULL))
        return NULL;
    *room -= length;
    return g_steal_pointer(&text);
}

gboolean kept_files_match(const Experiment *experiment, const char *name, const char *text)
{
    g_autofree char *bytes = file_read(experiment_path(experiment, name), NULL, NULL);
    g_autofree char *as_script = experiment_read_file(experiment_path(experiment, name), NULL);
    return text_equal(bytes, text) || text_equal(as_script, text);
}

/* The file's name as its pin has it, however the experiment spells it. */
static const char *stored_name(const Experiment *experiment, const char *name)
{
    if (text_after(name, "./"))
        name = text_after(name, "./");
    return text_intern("%s%s", experiment->stored_folder, name);
}

static void add_file(json_t *files, const Experiment *experiment, const char *name)
{
    const char *path = experiment_path(experiment, name);
    if (json_object_get(files, stored_name(experiment, name)) ||
        !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return;
    g_autofree char *text = experiment_read_file(path, NULL);
    if (text)
        json_object_set_new(files, stored_name(experiment, name), json_from_text(text));
}

/* A command may name any file, so before it has run only its scripts are kept. */
static void add_scripts_of(json_t *files, const Experiment *experiment, const char *command)
{
    static GRegex *regex;
    text_regex(&regex, "^(?:\\./)?(?:\\w[\\w.-]*/)*\\w[\\w.-]*" SCRIPT_ENDING);
    g_auto(GStrv) words = g_strsplit_set(command, " \t\n;|&<>()'\"=", -1);
    for (char **word = words; *word; word++)
        if (g_regex_match(regex, *word, 0, NULL) && is_in_plain_sight(experiment, *word))
            add_file(files, experiment, *word);
}

static void add_sql_files(json_t *files, const Experiment *experiment, const Step *step)
{
    ARRAY_FOREACH(const SqlFile, file, step->sql_files) {
        const char *name = stored_name(experiment, file->name);
        if (!json_object_get(files, name) && strlen(file->source) < LIMIT_EXPERIMENT_BYTES)
            json_object_set_new(files, name, json_from_text(file->source));
    }
}

void kept_files_add_scripts(const Plan *plan, json_t *files)
{
    ARRAY_FOREACH(const Job, job, plan->jobs) {
        g_autoptr(GPtrArray) steps = job_all_steps(job);
        ARRAY_FOREACH(const Step, step, steps)
            if (step->needs.script_file)
                add_file(files, job->experiment, step->needs.script_file);
            else if (step->sql_files)
                add_sql_files(files, job->experiment, step);
            else if (step->verb == &command_verb)
                add_scripts_of(files, job->experiment, step->text);
    }
}
