#include "build/apply.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "build/git.h"
#include "build/tree_paths.h"

#include <string.h>

/* Where the patch is put for git and patch(1) to read, which is no part of the source. */
#define PATCH_FILE ".git/current.patch"

static gboolean put_patch(const char *tree, const Patch *patch, GError **error)
{
    g_autofree char *path = g_build_filename(tree, PATCH_FILE, NULL);
    return file_write(path, patch->text->str, (gssize)patch->text->len, error);
}

/* git changes nothing unless the whole patch applies. OPTIONS may be NULL. */
static gboolean git_apply(const char *tree, const Patch *patch, const GPtrArray *options,
                          GError **error)
{
    g_auto(GStrv) usual =
        git_words_with(WORDS("apply", "--whitespace=nowarn", PATCH_FILE), options);
    g_auto(GStrv) unprefixed =
        git_words_with(WORDS("apply", "--whitespace=nowarn", "-p0", PATCH_FILE), options);
    g_autoptr(GError) failure = NULL;
    if (git_own_run(tree, (const char *const *)usual, &failure))
        return TRUE;
    /*
     * Never try -p0 on a diff with the prefix "b/". If it adds a file that exists, that would
     * succeed by creating the file below a folder called "b".
     */
    if (!strstr(patch->text->str, "\n+++ b/") &&
        git_own_run(tree, (const char *const *)unprefixed, NULL))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

/* This also reads context diffs and CRLF. With fuzz, a hunk could land in the wrong place. */
static gboolean run_patch(const char *tree, const char *mode)
{
    ProcessSpec spec = {.argv =
                            WORDS("patch", "-p1", "--fuzz=0", "--force", mode, "-i", PATCH_FILE),
                        .folder = tree};
    g_autofree char *output = process_capture(&spec, NULL, NULL);
    return output != NULL;
}

static gboolean apply_whole(const char *tree, const Patch *patch, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (git_apply(tree, patch, NULL, &failure))
        return TRUE;
    /*
     * patch(1) accepts a diff that is cut off after its header, hence the check for a hunk. On a
     * conflict it leaves the tree half patched, hence the dry run.
     */
    if (patch_has_hunk(patch->text->str) && run_patch(tree, "--dry-run") &&
        run_patch(tree, "--no-backup-if-mismatch"))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

/* The options that keep git off PATHS. */
static GPtrArray *exclusions(const GPtrArray *paths)
{
    GPtrArray *options = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(const char, path, paths)
        g_ptr_array_add(options, g_strconcat("--exclude=", path, NULL));
    return options;
}

static GPtrArray *find_tests_and_docs(const Patch *patch)
{
    GPtrArray *paths = patch_paths(patch);
    for (guint i = paths->len; i-- > 0;)
        if (!tree_path_is_optional(paths->pdata[i]))
            g_ptr_array_remove_index(paths, i);
    return paths;
}

static gboolean apply_patch(const char *tree, const Patch *patch, GPtrArray *left_out,
                            GError **error)
{
    g_autoptr(GPtrArray) optional = find_tests_and_docs(patch);
    if (apply_whole(tree, patch, optional->len ? NULL : error))
        return TRUE;
    g_autoptr(GPtrArray) only_code = exclusions(optional);
    if (optional->len == 0 || !git_apply(tree, patch, only_code, error))
        return FALSE;
    ARRAY_FOREACH(const char, path, optional) {
        g_autofree char *option = g_strconcat("--include=", path, NULL);
        g_autoptr(GPtrArray) only_this = text_array(WORDS(option));
        if (!git_apply(tree, patch, only_this, NULL) && left_out)
            array_add_once(left_out, path);
    }
    return TRUE;
}

gboolean apply_series(const char *tree, const char *commit, const PatchSeries *series,
                      GPtrArray *left_out, GError **error)
{
    ARRAY_FOREACH(const Patch, patch, series->patches) {
        g_autoptr(GError) failure = NULL;
        if (!put_patch(tree, patch, error))
            return FALSE;
        if (apply_patch(tree, patch, left_out, &failure))
            continue;
        const char *lines = text_after_first(failure->message, "detail: ");
        error_system(error, "%s does not apply to %.12s, for variant \"%s\"", patch->name, commit,
                     series->variant);
        return error_detail(error, "%s", lines ? lines : failure->message);
    }
    return TRUE;
}

gboolean apply_in_reverse(const char *tree, const Patch *patch)
{
    g_autoptr(GPtrArray) all = patch_paths(patch), optional = find_tests_and_docs(patch);
    /* With every file excluded, git would succeed with any tree. */
    g_autoptr(GPtrArray) options = exclusions(optional->len < all->len ? optional : NULL);
    g_ptr_array_add(options, g_strdup("--reverse"));
    return put_patch(tree, patch, NULL) && git_apply(tree, patch, options, NULL);
}
