#include "build/compilation.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "build/recipe.h"
#include "process/child.h"

#include <glib/gstdio.h>
#include <string.h>

enum { BUILD_SECONDS = 6 * 3600, SHOWN_ERRORS = 6 };

/* In a parallel build the first error is the cause, and the last lines are only make giving up. */
static char *relevant_lines(const char *path)
{
    g_autofree char *log = file_read(path, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(log ? log : "", "\n", -1);
    g_autoptr(GPtrArray) errors = g_ptr_array_new();
    for (char **line = lines; *line && errors->len < SHOWN_ERRORS; line++)
        if (strstr(*line, "error: ") || strstr(*line, "ERROR: ") ||
            strstr(*line, "undefined reference"))
            g_ptr_array_add(errors, *line);
    return errors->len ? text_join(errors, "\n") : process_last_lines(log ? log : "", SHOWN_ERRORS);
}

gboolean compilation_run(const Compilation *compilation, gboolean *is_broken, GError **error)
{
    if (!file_make_folder(compilation->prefix, error))
        return FALSE;
    Janitor *janitor = compilation->janitor ? compilation->janitor : janitor_start(error);
    if (!janitor)
        return FALSE;
    g_auto(GStrv) environment = recipe_environment(compilation->tree, compilation->prefix);
    Child child = {.spec = {.argv = WORDS("/bin/sh", "-e", "-c", compilation->script),
                            .environment = (const char *const *)environment,
                            .folder = compilation->tree},
                   .name = "the build",
                   .output_path = compilation->log};
    Deadline deadline = deadline_new(NULL, BUILD_SECONDS);
    g_autoptr(GError) failure = NULL;
    gboolean is_built = child_run(&child, janitor, &deadline, &failure);
    if (!compilation->janitor)
        janitor_finish(janitor);
    if (is_built)
        return TRUE;
    if (deadline_is_interrupted())
        return error_system(error, "interrupted");
    *is_broken = TRUE;
    error_system(error, "could not build %s: %.*s", compilation->what,
                 (int)strcspn(failure->message, "\n"), failure->message);
    g_autofree char *lines = relevant_lines(compilation->log);
    if (*lines)
        error_detail(error, "%s", lines);
    return error_hint(error, "The log is \"%s\".", compilation->log);
}

gboolean compilation_run_many(Compilation compilation, const GPtrArray *scripts, GError **error)
{
    ARRAY_FOREACH(const char, text, scripts) {
        g_autofree char *path = g_strdup_printf("%s/job-%u.sh", compilation.tree, text_index);
        /*
         * Remove any old file first. Replacing it would wait for the disk, and some versions of
         * GLib do not truncate it.
         */
        g_remove(path);
        if (!g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL))
            return error_errno(error, ERROR_SYSTEM, "write", path);
    }
    g_autofree char *whole = g_strdup_printf("%s\nawk 'BEGIN { while (n < %u) print \"job-\" n++ "
                                             "\".sh\" }' | xargs -n 1 -P \"$jobs\" sh -e\n",
                                             compilation.script, scripts->len);
    compilation.script = whole;
    return compilation_run(&compilation, &(gboolean){FALSE}, error);
}
