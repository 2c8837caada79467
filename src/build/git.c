#include "build/git.h"

#include "base/array.h"
#include "base/date.h"
#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char **git_environment(void)
{
    char **environment = g_get_environ();
    const char *const *names = WORDS("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
                                     "GIT_OBJECT_DIRECTORY");
    for (; *names; names++)
        environment = g_environ_unsetenv(environment, *names);
    return g_environ_setenv(environment, "LC_ALL", "C", TRUE);
}

static char *run_git(const char *folder, const char *const *words, char **environment,
                     gsize *length, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    /* Without --no-optional-locks, even `git status` would rewrite the user's index. */
    g_strv_builder_add_many(builder, "git", "--no-optional-locks", "--no-replace-objects", "-c",
                            "core.hooksPath=/dev/null", "-c", "core.autocrlf=false", "-c",
                            "core.fsmonitor=", "-C", folder, NULL);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    ProcessSpec spec = {.argv = (const char *const *)argv,
                        .environment = (const char *const *)environment};
    return process_capture(&spec, length, error);
}

char *git_output(const char *folder, const char *const *words, GError **error)
{
    g_auto(GStrv) environment = git_environment();
    char *output = run_git(folder, words, environment, NULL, error);
    return output ? g_strchomp(output) : NULL;
}

/* core.ignoreStat, a file system monitor or a filter in the attributes would each hide a patch. */
char *git_own_output(const char *tree, const char *const *words, gsize *length, GError **error)
{
    g_auto(GStrv) environment = git_environment();
    for (const char *const *name = WORDS("HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL",
                                         "GIT_CONFIG_COUNT", "GIT_CONFIG_PARAMETERS");
         *name; name++)
        environment = g_environ_unsetenv(environment, *name);
    environment = g_environ_setenv(environment, "GIT_CONFIG_NOSYSTEM", "1", TRUE);
    environment = g_environ_setenv(environment, "GIT_ATTR_NOSYSTEM", "1", TRUE);
    /*
     * With GIT_DIR, git skips its check of the owner. safe.directory cannot be used, since no
     * settings are read.
     */
    environment = g_environ_setenv(environment, "GIT_DIR", ".git", TRUE);
    return run_git(tree, words, environment, length, error);
}

gboolean git_own_run(const char *tree, const char *const *words, GError **error)
{
    g_autofree char *output = git_own_output(tree, words, NULL, error);
    return output != NULL;
}

static GPtrArray *split_at_nuls(char *listing, gsize length)
{
    if (!listing)
        return NULL;
    GPtrArray *items = g_ptr_array_new_with_free_func(g_free);
    for (const char *item = listing; item < listing + length; item += strlen(item) + 1)
        g_ptr_array_add(items, g_strdup(item));
    g_free(listing);
    return items;
}

GPtrArray *git_list(const char *repository, const char *const *words, GError **error)
{
    g_auto(GStrv) environment = git_environment();
    gsize length = 0;
    char *listing = run_git(repository, words, environment, &length, error);
    return split_at_nuls(listing, length);
}

GPtrArray *git_own_list(const char *tree, const char *const *words, GError **error)
{
    gsize length = 0;
    char *listing = git_own_output(tree, words, &length, error);
    return split_at_nuls(listing, length);
}

char **git_words_with(const char *const *words, const GPtrArray *more)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)words);
    ARRAY_FOREACH(const char, word, more)
        g_strv_builder_add(builder, word);
    return g_strv_builder_end(builder);
}

gboolean git_own_run_over(const char *tree, const char *const *words, const GPtrArray *paths,
                          GError **error)
{
    enum { PATHS_AT_ONCE = 1000 };
    g_autoptr(GPtrArray) batch = g_ptr_array_new();
    ARRAY_FOREACH(char, path, paths) {
        g_ptr_array_add(batch, path);
        if (batch->len < PATHS_AT_ONCE && path_index + 1 < paths->len)
            continue;
        g_auto(GStrv) all = git_words_with(words, batch);
        if (!git_own_run(tree, (const char *const *)all, error))
            return FALSE;
        g_ptr_array_set_size(batch, 0);
    }
    return TRUE;
}

/* For the commands that print a name or nothing. */
static const char *git(const char *folder, const char *const *words, GError **error)
{
    g_autofree char *output = git_output(folder, words, error);
    return text_intern_string(output);
}

const char *git_resolve(const char *repository, const char *ref, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (!git(repository, WORDS("rev-parse", "--git-dir"), &failure)) {
        error_input(error, "could not read the git repository \"%s\": %s", repository,
                    failure->message);
        return NULL;
    }
    g_autofree char *peeled = g_strconcat(ref, "^{commit}", NULL);
    const char *commit =
        *ref == '-' ? NULL
                    : git(repository, WORDS("rev-parse", "--verify", "--quiet", peeled), NULL);
    if (commit)
        return commit;
    error_input(error, "\"%s\" names no commit in \"%s\"", ref, repository);
    if (text_equal(git(repository, WORDS("rev-parse", "--is-shallow-repository"), NULL), "true"))
        error_hint(error, "It is a shallow clone; \"git fetch --unshallow\" gets the rest.");
    return NULL;
}

const char *git_subject(const char *repository, const char *commit)
{
    const char *subject = git(
        repository, WORDS("log", "-1", "--no-show-signature", "--format=%s", commit, "--"), NULL);
    return subject ? subject : text_intern_string("");
}

const char *git_date(const char *repository, const char *commit)
{
    const char *date = git(
        repository, WORDS("log", "-1", "--no-show-signature", "--format=%cI", commit, "--"), NULL);
    return date ? date_parse(date) : NULL;
}

gboolean git_has_file(const char *repository, const char *commit, const char *path)
{
    g_autofree char *object = g_strconcat(commit, ":", path, NULL);
    return git(repository, WORDS("cat-file", "-e", object), NULL) != NULL;
}

char *git_read_file(const char *repository, const char *commit, const char *path)
{
    g_autofree char *object = g_strconcat(commit, ":", path, NULL);
    return git_output(repository, WORDS("cat-file", "blob", object), NULL);
}

gboolean git_has_uncommitted_changes(const char *repository)
{
    g_autofree char *changes =
        git_output(repository, WORDS("status", "--porcelain", "--untracked-files=no"), NULL);
    return !text_is_empty(changes);
}

const char *git_fork_point(const char *repository, const char *one, const char *other)
{
    return git(repository, WORDS("merge-base", one, other), NULL);
}

const char *git_other_parent(const char *repository, const char *commit, const char *parent)
{
    g_autofree char *all_parents = g_strconcat(commit, "^@", NULL);
    g_autofree char *listing = git_output(repository, WORDS("rev-parse", all_parents), NULL);
    g_autoptr(GPtrArray) parents = text_split(listing, "\n");
    ARRAY_FOREACH(const char, one, parents)
        if (one != parent)
            return one;
    return NULL;
}

static void explain_no_line(const char *repository, const char *first, const char *last,
                            GError **error)
{
    if (first == last) {
        error_input(error, "both ends are the commit %.12s", first);
        return;
    }
    error_input(error, "%.12s is not an ancestor of %.12s", first, last);
    /* PostgreSQL's releases are tagged on their stable branches, and not on master. */
    const char *fork = git_fork_point(repository, first, last);
    if (fork == last)
        error_hint(error, "Give the older commit as --good, even if it is the slower one.");
    else if (fork)
        error_hint(error, "Their branches part at %.12s; give that as --good.", fork);
}

GPtrArray *git_line(const char *repository, const char *first, const char *last, GError **error)
{
    g_autofree char *range = g_strconcat(first, "..", last, NULL);
    g_autofree char *listing = git_output(
        repository, WORDS("rev-list", "--ancestry-path", "--parents", range, "--"), error);
    if (!listing)
        return NULL;
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
    g_auto(GStrv) rows = g_strsplit(listing, "\n", -1);
    for (char **row = rows; *row; row++)
        g_hash_table_insert(parents, (gpointer)text_intern_span(*row, strcspn(*row, " ")),
                            *row + strcspn(*row, " "));
    if (!g_hash_table_contains(parents, last)) {
        explain_no_line(repository, first, last, error);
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
            if (!commit && (parent == first || g_hash_table_contains(parents, parent)))
                commit = parent;
    }
    return line;
}

gboolean git_explain_missing(const char *repository, const char *commit, const GError *failure,
                             GError **error)
{
    error_system(error, "could not check out %.12s: %s", commit, failure->message);
    if (git(repository, WORDS("config", "--get-regexp", "^remote\\..*\\.promisor$"), NULL))
        error_hint(error, "\"%s\" is a partial clone, and is only read. Use a full clone.",
                   repository);
    return FALSE;
}

/* The absolute path of the file NAME, which must exist, in the repository's own folder. */
static char *find_git_file(const char *repository, const char *name, GError **error)
{
    g_autofree char *found = git_output(repository, WORDS("rev-parse", "--git-path", name), error);
    if (!found)
        return NULL;
    /* It may start with "..", which is not the name's parent if the repository is a link. */
    g_autofree char *path = g_build_filename(*found == '/' ? "" : repository, found, NULL);
    char *absolute = realpath(path, NULL);
    if (!absolute)
        error_errno(error, ERROR_SYSTEM, "find", path);
    return absolute;
}

static gboolean borrow(const char *repository, const char *commit, const char *tree, GError **error)
{
    enum { SHA1_DIGITS = 40 };
    g_autofree char *objects = find_git_file(repository, "objects", error);
    if (!objects)
        return FALSE;
    /* The tree borrows the repository's objects, so it must have the same hash function. */
    const char *format =
        strlen(commit) > SHA1_DIGITS ? "--object-format=sha256" : "--object-format=sha1";
    g_autofree char *alternates = g_build_filename(tree, ".git/objects/info/alternates", NULL);
    g_autofree char *line = g_strconcat(objects, "\n", NULL);
    return file_make_folder(tree, error) &&
           git_own_run(tree, WORDS("init", "--quiet", "--template=", format), error) &&
           file_write(alternates, line, -1, error);
}

gboolean git_check_out(const char *repository, const char *commit, const char *tree, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (!borrow(repository, commit, tree, error))
        return FALSE;
    if (!git_own_run(tree, WORDS("read-tree", "--reset", "-u", commit), &failure))
        return git_explain_missing(repository, commit, failure, error);
    return git_own_run(tree, WORDS("update-ref", "--no-deref", "HEAD", commit), error);
}

GitScratch *git_scratch_new(const char *repository, const char *commit, GError **error)
{
    g_autoptr(GitScratch) scratch = file_make_temporary_folder(error);
    if (!scratch || !borrow(repository, commit, scratch, error))
        return NULL;
    /* Without this list, git would look for the parents that a shallow clone lacks. */
    g_autofree char *shallow = find_git_file(repository, "shallow", NULL);
    g_autofree char *ends = shallow ? file_read(shallow, NULL, NULL) : NULL;
    g_autofree char *copy = g_build_filename(scratch, ".git/shallow", NULL);
    return !ends || file_write(copy, ends, -1, error) ? g_steal_pointer(&scratch) : NULL;
}

void git_scratch_free(GitScratch *scratch)
{
    file_remove_tree(scratch);
    g_free(scratch);
}

static void add_change(GPtrArray *changes, char kind, const char *path)
{
    gsize size = strlen(path) + 1;
    GitChange *change = g_malloc(sizeof *change + size);
    change->kind = kind;
    memcpy(change->path, path, size);
    g_ptr_array_add(changes, change);
}

GPtrArray *git_changes(const char *tree, GError **error)
{
    /* Removing the index makes git read every file, and not trust its cached sizes and times. */
    g_autofree char *index = g_build_filename(tree, ".git/index", NULL);
    if (unlink(index) != 0) {
        error_errno(error, ERROR_SYSTEM, "remove", index);
        return NULL;
    }
    /* `git add` would set the time of each object that it finds in the user's repository. */
    g_autoptr(GPtrArray) files = git_own_list(tree, WORDS("ls-files", "--others", "-z"), error);
    if (!files ||
        !git_own_run_over(tree, WORDS("update-index", "--add", "--info-only", "--"), files, error))
        return NULL;
    g_autoptr(GPtrArray) fields = git_own_list(
        tree, WORDS("diff-index", "--cached", "--name-status", "-z", "HEAD", "--"), error);
    if (!fields)
        return NULL;
    GPtrArray *changes = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i + 1 < fields->len; i += 2)
        add_change(changes, *(char *)fields->pdata[i], fields->pdata[i + 1]);
    return changes;
}

GPtrArray *git_differences(const char *from, const char *to, GError **error)
{
    /* Each entry is "MODE HASH STAGE", a tab, and the path. */
    const char *const *words = WORDS("ls-files", "--stage", "-z");
    g_autoptr(GPtrArray) before = git_own_list(from, words, error);
    g_autoptr(GPtrArray) after = before ? git_own_list(to, words, error) : NULL;
    if (!after)
        return NULL;
    g_autoptr(GHashTable) unmatched = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_FOREACH(char, entry, before)
        g_hash_table_insert(unmatched, (gpointer)text_after_first(entry, "\t"), entry);
    GPtrArray *changes = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(const char, entry, after) {
        const char *path = text_after_first(entry, "\t"),
                   *old = g_hash_table_lookup(unmatched, path);
        g_hash_table_remove(unmatched, path);
        if (text_equal(old, entry))
            continue;
        if (!text_after(entry, "100") || (old && strncmp(old, entry, strlen("100644")) != 0))
            add_change(changes, 'T', path);
        else
            add_change(changes, old ? 'M' : 'A', path);
    }
    ARRAY_FOREACH(const char, entry, before)
        if (g_hash_table_contains(unmatched, text_after_first(entry, "\t")))
            add_change(changes, 'D', text_after_first(entry, "\t"));
    return changes;
}
