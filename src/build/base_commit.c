/*
 * A patch applies to a stretch of history that has conflicts both before and after it, so bisection
 * cannot find it. But whether it applies changes only at commits that touch its files. The parent
 * of each such commit is tried, newest first, in a tree that has only those files, which takes
 * milliseconds.
 */
#include "build/base_commit.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "build/patch_effect.h"
#include "build/tree_paths.h"

#include <string.h>

enum { MOST_CHANGES = 300 };

typedef struct {
    const char *repository;
    const PatchSeries *series;
    guint count;
    GPtrArray *paths; /* that any of the patches may touch */
    GitScratch *tree;
} Trial;

typedef enum { TRIAL_APPLIES, TRIAL_CONFLICTS, TRIAL_FAILED } TrialOutcome;

static void trial_clear(Trial *trial)
{
    g_clear_pointer(&trial->paths, g_ptr_array_unref);
    g_clear_pointer(&trial->tree, git_scratch_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

void base_clear(Base *base)
{
    g_clear_pointer(&base->left_out, g_ptr_array_unref);
    g_clear_pointer(&base->committed, g_array_unref);
}

static gboolean trial_open(Trial *trial, const char *commit, Base *base, GError **error)
{
    *base = (Base){.commit = commit,
                   .left_out = g_ptr_array_new(),
                   .committed = g_array_new(FALSE, FALSE, sizeof(CommittedPatch))};
    trial->paths = g_ptr_array_new();
    for (guint i = 0; i < trial->count; i++)
        ARRAY_FOREACH(const Patch, patch, trial->series[i].patches) {
            g_autoptr(GPtrArray) own = patch_paths(patch);
            ARRAY_FOREACH(const char, path, own)
                array_add_once(trial->paths, path);
        }
    trial->tree = git_scratch_new(trial->repository, commit, error);
    return trial->tree != NULL;
}

static gboolean check_out(const Trial *trial, const char *commit, GError **error)
{
    g_autoptr(GPtrArray) names = file_list(trial->tree, NULL);
    ARRAY_FOREACH(const char, name, names) {
        g_autofree char *path =
            g_build_filename(trial->tree, text_equal(name, ".git") ? ".git/index" : name, NULL);
        file_remove_tree(path);
    }
    /* .gitattributes is checked out too, since it decides the line endings in the build's tree. */
    g_auto(GStrv) list = git_words_with(WORDS("--literal-pathspecs", "ls-tree", "-rz",
                                              "--name-only", commit, "--", ".gitattributes"),
                                        trial->paths);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GPtrArray) present = git_own_list(trial->tree, (const char *const *)list, &failure);
    g_auto(GStrv) write =
        git_words_with(WORDS("--literal-pathspecs", "checkout", "--quiet", commit, "--"), present);
    if (array_length(present))
        git_own_run(trial->tree, (const char *const *)write, &failure);
    return !failure || git_explain_missing(trial->repository, commit, failure, error);
}

/* CONFLICT is set for TRIAL_CONFLICTS, and ERROR for TRIAL_FAILED. */
static TrialOutcome try_commit(const Trial *trial, const char *commit, Base *base,
                               GError **conflict, GError **error)
{
    g_ptr_array_set_size(base->left_out, 0);
    base->has_code = FALSE;
    for (guint i = 0; i < trial->count; i++) {
        if (!check_out(trial, commit, error))
            return TRIAL_FAILED;
        if (!apply_series(trial->tree, commit, &trial->series[i], base->left_out, conflict))
            return TRIAL_CONFLICTS;
        ARRAY_FOREACH(const char, path, trial->paths)
            base->has_code = base->has_code ||
                             patch_effect_is_code(trial->repository, commit, trial->tree, path);
    }
    return TRIAL_APPLIES;
}

static void add_committed(Base *base, const Patch *patch, const char *commit)
{
    for (guint i = 0; i < base->committed->len; i++)
        if (g_array_index(base->committed, CommittedPatch, i).patch == patch->name)
            return;
    g_array_append_vals(base->committed, &(CommittedPatch){patch->name, commit}, 1);
}

/* Notes the patches whose changes COMMIT has. */
static void find_by_content(const Trial *trial, const char *commit, Base *base)
{
    for (guint i = 0; i < trial->count && check_out(trial, commit, NULL); i++) {
        const GPtrArray *patches = trial->series[i].patches;
        for (guint k = patches->len; k-- > 0;)
            if (apply_in_reverse(trial->tree, patches->pdata[k]))
                add_committed(base, patches->pdata[k], commit);
    }
}

/* A committer seldom leaves a patch just as it was, but often keeps its subject. */
static void find_by_subject(const Trial *trial, const char *commit, const char *subject, Base *base)
{
    for (guint i = 0; i < trial->count; i++)
        ARRAY_FOREACH(const Patch, patch, trial->series[i].patches)
            if (text_equal(patch_subject(patch), subject))
                add_committed(base, patch, commit);
}

/* Adds to the CONFLICT at COMMIT what can be done, and makes it the ERROR. */
static gboolean explain(const Trial *trial, const char *commit, Base *base, GError *conflict,
                        GError **error)
{
    g_propagate_error(error, conflict);
    find_by_content(trial, commit, base);
    if (base->committed->len == 0)
        return error_hint(error, "Rebase it, or name its base with --ref.");
    return error_hint(error, "%s is already committed. Leave it out, or name an older --ref.",
                      g_array_index(base->committed, CommittedPatch, 0).patch);
}

gboolean base_check(const char *repository, const char *commit, const PatchSeries *series,
                    guint count, Base *base, GError **error)
{
    g_auto(Trial) trial = {.repository = repository, .series = series, .count = count};
    if (!trial_open(&trial, commit, base, error))
        return FALSE;
    GError *conflict = NULL;
    TrialOutcome outcome = try_commit(&trial, commit, base, &conflict, error);
    if (outcome == TRIAL_CONFLICTS)
        return explain(&trial, commit, base, conflict, error);
    return outcome == TRIAL_APPLIES;
}

/* A record "COMMIT PARENT...\nSUBJECT" for each commit that touches the code in question. */
static GPtrArray *list_changes(const Trial *trial, const char *tip)
{
    g_autoptr(GPtrArray) code = g_ptr_array_new();
    ARRAY_FOREACH(char, path, trial->paths)
        if (!tree_path_is_optional(path))
            g_ptr_array_add(code, path);
    g_auto(GStrv) words = git_words_with(
        WORDS("--literal-pathspecs", "log", "--first-parent", "-z", "--format=%H %P%n%s",
              text_intern("--max-count=%d", MOST_CHANGES), tip, "--"),
        code);
    return code->len ? git_own_list(trial->tree, (const char *const *)words, NULL) : NULL;
}

static guint count_commits(const Trial *trial, const char *from, const char *to)
{
    g_autofree char *range = g_strconcat(from, "..", to, NULL);
    g_autofree char *count =
        git_own_output(trial->tree, WORDS("rev-list", "--count", range, "--"), NULL, NULL);
    return count ? (guint)g_ascii_strtoull(count, NULL, 10) : 0;
}

gboolean base_search(const char *repository, const char *tip, const PatchSeries *series,
                     guint count, Base *base, GError **error)
{
    g_auto(Trial) trial = {.repository = repository, .series = series, .count = count};
    if (!trial_open(&trial, tip, base, error))
        return FALSE;
    g_autoptr(GError) conflict = NULL;
    TrialOutcome outcome = try_commit(&trial, tip, base, &conflict, error);
    if (outcome != TRIAL_CONFLICTS)
        return outcome == TRIAL_APPLIES;
    g_autoptr(GPtrArray) changes = list_changes(&trial, tip);
    guint tried = 0;
    ARRAY_FOREACH(const char, record, changes) {
        const char *commit = text_intern_span(record, strcspn(record, " "));
        const char *parents = text_after_first(record, " ");
        const char *parent = text_intern_span(parents, strcspn(parents, " \n"));
        /* A shallow or a partial clone ends the search where its files end. */
        outcome = *parent ? try_commit(&trial, parent, base, NULL, NULL) : TRIAL_FAILED;
        if (outcome == TRIAL_FAILED)
            break;
        tried++;
        find_by_subject(&trial, commit, text_after_first(record, "\n"), base);
        if (outcome == TRIAL_CONFLICTS)
            continue;
        find_by_content(&trial, commit, base);
        base->commit = parent;
        base->next = commit;
        base->behind = count_commits(&trial, parent, tip);
        return TRUE;
    }
    if (tried)
        error_detail(&conflict, "Nor do the patches apply before %s that changed their files.",
                     tried == 1 ? "the last commit"
                                : text_intern("any of the last %u commits", tried));
    return explain(&trial, tip, base, g_steal_pointer(&conflict), error);
}
