/* Reading the user's repository, which is never written to. Results are interned. */
#pragma once

#include <glib.h>

/* The full id of the commit that REF names. */
const char *git_resolve(const char *repository, const char *ref, GError **error);

const char *git_subject(const char *repository, const char *commit);

/* When COMMIT was committed, as in base/date.h; or NULL. */
const char *git_date(const char *repository, const char *commit);

gboolean git_has_file(const char *repository, const char *commit, const char *path);

/* The content of PATH in COMMIT, which the caller frees; or NULL. */
char *git_read_file(const char *repository, const char *commit, const char *path);

gboolean git_has_uncommitted_changes(const char *repository);

/* The newest commit that both have in their history, or NULL. */
const char *git_fork_point(const char *repository, const char *one, const char *other);

/* A parent of COMMIT other than PARENT, or NULL if it is no merge. */
const char *git_other_parent(const char *repository, const char *commit, const char *parent);

/* The commits from FIRST to LAST, both included, each a parent of the next. */
GPtrArray *git_line(const char *repository, const char *first, const char *last, GError **error);

/* Makes TREE a repository of our own that borrows the objects, with COMMIT checked out. */
gboolean git_check_out(const char *repository, const char *commit, const char *tree,
                       GError **error);

/* The path of a temporary tree of that kind, with nothing checked out. Freeing it removes it. */
typedef char GitScratch;
GitScratch *git_scratch_new(const char *repository, const char *commit, GError **error);
void git_scratch_free(GitScratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GitScratch, git_scratch_free)

/* Words the FAILURE to read the files of COMMIT as an ERROR. Returns FALSE. */
gboolean git_explain_missing(const char *repository, const char *commit, const GError *failure,
                             GError **error);

typedef struct {
    char kind; /* 'A' for an added file, 'D' for a deleted, 'M' for a modified, or another letter */
    char path[];
} GitChange;

/* A GitChange for each file of such a TREE whose content differs from the commit's. */
GPtrArray *git_changes(const char *tree, GError **error);

/*
 * The GitChanges between the sources of two such trees, ignoring whatever was built in them. A
 * patched tree must have been through git_changes(). A link or a new mode is of the kind 'T'.
 */
GPtrArray *git_differences(const char *from, const char *to, GError **error);

/* Our environment, without what would point git at another repository. */
char **git_environment(void);

/* What a git command that only reads prints, less the last newline. The caller owns it. */
char *git_output(const char *repository, const char *const *words, GError **error);

/* The same for a command that ends each item with a NUL. */
GPtrArray *git_list(const char *repository, const char *const *words, GError **error);

/* Any command in a TREE of our own, which none of the user's settings reach. LENGTH may be NULL. */
gboolean git_own_run(const char *tree, const char *const *words, GError **error);
char *git_own_output(const char *tree, const char *const *words, gsize *length, GError **error);
GPtrArray *git_own_list(const char *tree, const char *const *words, GError **error);

/* Runs WORDS followed by PATHS, as many at a time as fit on a command line. */
gboolean git_own_run_over(const char *tree, const char *const *words, const GPtrArray *paths,
                          GError **error);

/* WORDS and then MORE, as one list. */
char **git_words_with(const char *const *words, const GPtrArray *more);
