/* The commit on which patches apply. Only a temporary folder is written to. */
#pragma once

#include "build/apply.h"
#include "build/git.h"

typedef struct {
    const char *patch, *commit;
} CommittedPatch;

/* Strings are interned. */
typedef struct {
    const char *commit;
    const char *next;    /* the next commit, on which the patches conflict; NULL at the tip */
    guint behind;        /* the number of commits from there to the tip */
    GPtrArray *left_out; /* the paths of tests and documents whose changes conflict */
    GArray *committed;   /* CommittedPatch: those that the tip has, and where they came in */
    gboolean has_code;   /* they change more than tests, documents and comments */
} Base;

void base_clear(Base *base);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Base, base_clear)

/* Fails unless all COUNT SERIES apply to COMMIT. */
gboolean base_check(const char *repository, const char *commit, const PatchSeries *series,
                    guint count, Base *base, GError **error);

/* Finds the newest commit from TIP back, along first parents, to which they all apply. */
gboolean base_search(const char *repository, const char *tip, const PatchSeries *series,
                     guint count, Base *base, GError **error);
