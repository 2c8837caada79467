/* Diffs are made in a scratch repository, so that no setting of the user's changes their text. */
#include "build/branch.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "build/git.h"

#include <string.h>

#define MAIN_LINES                                                                                 \
    "refs/heads/master", "refs/heads/main", "refs/remotes/*/master", "refs/remotes/*/main",        \
        "refs/heads/REL*_STABLE", "refs/remotes/*/REL*_STABLE"

#define DIFF_OPTIONS "--patch", "--binary", "--no-renames", "--ignore-submodules"

/* More than this is a sign of the wrong upstream, and each would be a line of the report. */
enum { MOST_COMMITS = 200 };

/* The full names of the main lines. FILTER is an option of `git for-each-ref`, or "--". */
static GPtrArray *list_main_lines(const char *repository, const char *filter)
{
    g_autofree char *listing = git_output(
        repository, WORDS("for-each-ref", "--format=%(refname)", filter, MAIN_LINES), NULL);
    return text_split(listing, "\n");
}

static const char *short_name(const char *ref)
{
    const char *name = text_after_first(text_after(ref, "refs/") ? ref + strlen("refs/") : "", "/");
    return text_intern_string(name ? name : ref);
}

/* Of LINES, the one to name in a message. */
static const char *choose_name(const GPtrArray *lines)
{
    ARRAY_FOREACH(const char, line, lines)
        if (!g_str_has_suffix(line, "_STABLE"))
            return short_name(line);
    return lines->len ? short_name(lines->pdata[0]) : NULL;
}

const char *branch_find_line_without(const char *repository, const char *commit)
{
    g_autoptr(GPtrArray) with = list_main_lines(repository, text_intern("--contains=%s", commit));
    g_autoptr(GPtrArray) all = with->len ? NULL : list_main_lines(repository, "--");
    return all ? choose_name(all) : NULL;
}

/* Given several other commits, git finds the newest base that any of them offers. */
static void find_base_on_main_line(const char *repository, const char *rev, Branch *branch)
{
    g_autofree char *full =
        git_output(repository, WORDS("rev-parse", "--symbolic-full-name", rev), NULL);
    const char *itself = text_intern_string(full);
    g_autoptr(GPtrArray) lines = list_main_lines(repository, "--");
    g_ptr_array_remove(lines, (gpointer)itself);
    if (lines->len == 0)
        g_ptr_array_add(lines, "HEAD");
    g_auto(GStrv) words = git_words_with(WORDS("merge-base", branch->tip), lines);
    g_autofree char *base = git_output(repository, (const char *const *)words, NULL);
    branch->base = text_intern_string(base);
    g_autoptr(GPtrArray) with =
        list_main_lines(repository, base ? text_intern("--contains=%s", base) : "--");
    g_ptr_array_remove(with, (gpointer)itself);
    branch->upstream = choose_name(with->len ? with : lines);
}

static gboolean add_commit(const char *repository, const char *scratch, const char *parent,
                           const char *commit, GPtrArray *patches, GError **error)
{
    g_autoptr(GError) failure = NULL;
    gsize length = 0;
    g_autofree char *diff = git_own_output(
        scratch, WORDS("diff-tree", DIFF_OPTIONS, "--full-index", parent, commit, "--"), &length,
        &failure);
    if (!diff)
        return git_explain_missing(repository, commit, failure, error);
    if (length == 0)
        return TRUE;
    const char *subject = git_subject(repository, commit);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Subject: [PATCH] %s\n\n", subject);
    g_string_append_len(text, diff, (gssize)length);
    patches_add(patches, patch_name_for((int)patches->len + 1, subject), text->str, text->len);
    return TRUE;
}

gboolean branch_read(const char *repository, const char *rev, const char *upstream, Branch *branch,
                     GPtrArray *patches, GError **error)
{
    *branch = (Branch){.tip = git_resolve(repository, rev, error),
                       .upstream = text_intern_string(upstream)};
    const char *other = branch->tip && upstream ? git_resolve(repository, upstream, error) : NULL;
    if (!branch->tip || (upstream && !other))
        return FALSE;
    if (other)
        branch->base = git_fork_point(repository, branch->tip, other);
    else
        find_base_on_main_line(repository, rev, branch);
    if (!branch->base) {
        error_input(error, "\"%s\" has no history in common with \"%s\"", rev, branch->upstream);
        return error_hint(error, "Name its upstream with --ref. A shallow clone may need \"git "
                                 "fetch --unshallow\".");
    }
    if (branch->base == branch->tip)
        return TRUE;
    g_autoptr(GPtrArray) line = git_line(repository, branch->base, branch->tip, error);
    if (!line)
        return FALSE;
    if (line->len - 1 > MOST_COMMITS) {
        error_input(error, "\"%s\" has %u commits that \"%s\" lacks, and may have at most %d", rev,
                    line->len - 1, branch->upstream, MOST_COMMITS);
        return error_hint(error, "Name its upstream with --ref.");
    }
    g_autoptr(GitScratch) scratch = git_scratch_new(repository, branch->tip, error);
    for (guint i = 1; scratch && i < line->len; i++)
        if (!add_commit(repository, scratch, line->pdata[i - 1], line->pdata[i], patches, error))
            return FALSE;
    return scratch != NULL;
}

/* The files that may differ from HEAD. Unlike `git diff`, these commands never write the index. */
static GPtrArray *list_uncommitted(const char *top, const char *head, GPtrArray *untracked,
                                   GError **error)
{
    g_autoptr(GPtrArray) paths = git_list(
        top, WORDS("diff-index", "--name-only", "--ignore-submodules", "-z", head, "--"), error);
    g_autoptr(GPtrArray) others =
        paths ? git_list(top, WORDS("ls-files", "--others", "--exclude-standard", "-z"), error)
              : NULL;
    if (!others)
        return NULL;
    ARRAY_FOREACH(const char, path, others) {
        if (g_regex_match_simple("(\\.orig|\\.rej|\\.swp|~|/)$", path, G_REGEX_RAW, 0))
            continue;
        if (text_after(path, "src/") || text_after(path, "contrib/"))
            g_ptr_array_add(paths, g_strdup(path));
        else
            g_ptr_array_add(untracked, (gpointer)text_intern_string(path));
    }
    return g_steal_pointer(&paths);
}

/*
 * When git stores an object that it has already, it touches the existing file. The user's
 * repository must not be written to, so it is taken off the alternates meanwhile.
 */
static gboolean stage(const char *scratch, const char *top, const GPtrArray *paths, GError **error)
{
    g_autofree char *own = g_build_filename(scratch, ".git", NULL);
    g_autofree char *alternates = g_build_filename(own, "objects/info/alternates", NULL);
    g_autofree char *borrowed = file_read(alternates, NULL, error);
    return borrowed && file_write(alternates, "", -1, error) &&
           git_own_run_over(scratch,
                            WORDS("--git-dir", own, "--work-tree", top, "-C", top, "update-index",
                                  "--add", "--remove", "--replace", "--"),
                            paths, error) &&
           file_write(alternates, borrowed, -1, error);
}

gboolean branch_read_uncommitted(const char *repository, const char *head, GPtrArray *patches,
                                 GPtrArray *untracked, GError **error)
{
    g_autofree char *top = git_output(repository, WORDS("rev-parse", "--show-toplevel"), NULL);
    if (text_is_empty(top))
        return error_input(error, "\"%s\" has no work tree, which --uncommitted needs", repository);
    g_autoptr(GPtrArray) paths = list_uncommitted(top, head, untracked, error);
    g_autoptr(GitScratch) scratch = paths ? git_scratch_new(repository, head, error) : NULL;
    if (!scratch || !git_own_run(scratch, WORDS("read-tree", head), error) ||
        !stage(scratch, top, paths, error))
        return FALSE;
    gsize length = 0;
    g_autofree char *diff = git_own_output(
        scratch, WORDS("diff-index", "--cached", DIFF_OPTIONS, "--full-index", head, "--"), &length,
        error);
    if (diff && length)
        patches_add(patches, "uncommitted.patch", diff, length);
    return diff != NULL;
}
