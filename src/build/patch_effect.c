#include "build/patch_effect.h"

#include "base/file.h"
#include "base/text.h"
#include "build/apply.h"
#include "build/coverage/c_source.h"
#include "build/git.h"
#include "build/tree_paths.h"

static char *code_of(const char *path, const char *text)
{
    if (!text || !text_says(path, "\\.(c|cpp|h)$"))
        return g_strdup(text);
    g_autoptr(CSource) source = c_source_new(path, text);
    GString *code = g_string_new(NULL);
    for (int number = 1; c_source_line(source, number); number++)
        if (*c_source_line(source, number)->text)
            g_string_append_printf(code, "%s\n", c_source_line(source, number)->text);
    return g_string_free(code, FALSE);
}

gboolean patch_effect_is_code(const char *repository, const char *commit, const char *tree,
                              const char *path)
{
    if (tree_path_is_inert(path))
        return FALSE;
    g_autofree char *patched = g_build_filename(tree, path, NULL);
    g_autofree char *before = git_read_file(repository, commit, path),
                    *after = file_read(patched, NULL, NULL);
    g_autofree char *old = code_of(path, before), *fresh = code_of(path, after);
    return !text_equal(old, fresh);
}
