#include "harness/git.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "base/text.h"

#include <string.h>

char **git_environment(void)
{
    char **environment = g_get_environ();
    const char *const *names = WORDS("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
                                     "GIT_OBJECT_DIRECTORY");
    for (; *names; names++)
        environment = g_environ_unsetenv(environment, *names);
    return g_environ_setenv(environment, "LC_ALL", "C", TRUE);
}

static const char *git(const char *folder, const char *const *words, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    /* Without the first, even `git status` would rewrite the user's index. */
    g_strv_builder_add_many(builder, "git", "--no-optional-locks", "--no-replace-objects", "-c",
                            "core.hooksPath=/dev/null", "-c", "core.autocrlf=false", "-C", folder,
                            NULL);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) argv = g_strv_builder_end(builder), environment = git_environment();
    g_autofree char *output = process_capture(
        &(ProcessSpec){(const char *const *)argv, (const char *const *)environment}, NULL, error);
    return output ? text_intern_string(g_strchomp(output)) : NULL;
}

const char *git_resolve(const char *repository, const char *ref, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (!git(repository, WORDS("rev-parse", "--git-dir"), &failure)) {
        error_input(error, "could not read the git repository \"%s\": %s", repository,
                    failure->message);
        return NULL;
    }
    const char *commit =
        *ref == '-'
            ? NULL
            : git(repository,
                  WORDS("rev-parse", "--verify", "--quiet", text_intern("%s^{commit}", ref)), NULL);
    if (!commit)
        error_input(error, "\"%s\" names no commit in \"%s\"", ref, repository);
    return commit;
}

const char *git_subject(const char *repository, const char *commit)
{
    const char *subject = git(
        repository, WORDS("log", "-1", "--no-show-signature", "--format=%s", commit, "--"), NULL);
    return subject ? subject : text_intern_string("");
}

gboolean git_has_file(const char *repository, const char *commit, const char *path)
{
    return git(repository, WORDS("cat-file", "-e", text_intern("%s:%s", commit, path)), NULL) !=
           NULL;
}

gboolean git_has_uncommitted_changes(const char *repository)
{
    return !text_is_empty(
        git(repository, WORDS("status", "--porcelain", "--untracked-files=no"), NULL));
}

GPtrArray *git_line(const char *repository, const char *first, const char *last, GError **error)
{
    const char *listing = git(
        repository,
        WORDS("rev-list", "--ancestry-path", "--parents", text_intern("%s..%s", first, last), "--"),
        error);
    if (!listing)
        return NULL;
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
    g_auto(GStrv) rows = g_strsplit(listing, "\n", -1);
    for (char **row = rows; *row; row++)
        g_hash_table_insert(parents, (gpointer)text_intern_span(*row, strcspn(*row, " ")),
                            *row + strcspn(*row, " "));
    if (!g_hash_table_contains(parents, last)) {
        error_input(error, "%.12s is not an ancestor of %.12s", first, last);
        return NULL;
    }
    /* At a merge, the first parent that leads back to FIRST: the branch's own history. */
    GPtrArray *line = g_ptr_array_new();
    for (const char *commit = last; commit;) {
        g_ptr_array_insert(line, 0, (gpointer)commit);
        g_autoptr(GPtrArray) own =
            commit == first ? NULL : text_split(g_hash_table_lookup(parents, commit), " ");
        commit = NULL;
        ARRAY_FOREACH(const char, parent, own)
            commit = !commit && (parent == first || g_hash_table_contains(parents, parent))
                         ? parent
                         : commit;
    }
    return line;
}

gboolean git_check_out(const char *repository, const char *commit, const char *tree, GError **error)
{
    enum { SHA1_DIGITS = 40 };
    const char *objects = git(repository, WORDS("rev-parse", "--git-path", "objects"), error);
    if (!objects)
        return FALSE;
    g_autofree char *absolute = g_canonicalize_filename(objects, repository);
    const char *format = strlen(commit) > SHA1_DIGITS ? "--object-format=sha256" : NULL;
    return file_make_folder(tree, error) &&
           git(tree, WORDS("init", "--quiet", "--template=", format), error) &&
           file_write(text_intern("%s/.git/objects/info/alternates", tree),
                      text_intern("%s\n", absolute), -1, error) &&
           git(tree, WORDS("read-tree", "--reset", "-u", commit), error) &&
           git(tree, WORDS("update-ref", "--no-deref", "HEAD", commit), error);
}

gboolean git_apply(const char *tree, const char *patch, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (git(tree, WORDS("apply", "--whitespace=nowarn", patch), &failure) ||
        git(tree, WORDS("apply", "--whitespace=nowarn", "-p0", patch), NULL))
        return TRUE;
    /* This also reads context diffs and CRLF. With fuzz, a hunk could land in the wrong place. */
    g_autofree char *output = process_capture(
        &(ProcessSpec){WORDS("patch", "-p1", "--fuzz=0", "--force", "-i", patch), .folder = tree},
        NULL, NULL);
    if (!output)
        g_propagate_error(error, g_steal_pointer(&failure));
    return output != NULL;
}
