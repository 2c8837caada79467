/* A patch from version to version: each revision's change against its own baseline. */
#pragma once

#include "analysis/study.h"

typedef struct {
    const Revision *revision;
    const Comparison *comparison;
    const char *difference; /* in workload or machine from the version before, or NULL */
} Version;

/* One candidate in one case. Machines do not divide it, since each change has its own baseline. */
typedef struct {
    Subject subject;
    const char *candidate; /* NULL if each revision has only one, whatever it is called */
    GArray *versions;      /* Version, in the order of the revisions */
} VersionLine;

/* How far the candidate moved against its baseline from one revision to another. */
typedef struct {
    const Version *before, *after;
    Shift shift;
    Percentages size; /* or NaN */
    double p, q;
    Verdict verdict;
} VersionContrast;

typedef struct {
    Criteria criteria;
    GPtrArray *studies; /* of the revisions that have something to compare */
    GPtrArray *lines;   /* VersionLine */
    GArray *contrasts;  /* VersionContrast; empty before versions_contrast() */
} Versions;

/* Borrows its arguments. REVISIONS may be NULL. Those with nothing to compare are left out. */
Versions *versions_new(const Results *results, const GPtrArray *revisions,
                       const StudyOptions *options);
void versions_free(Versions *versions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Versions, versions_free)

static inline const Version *version_at(const VersionLine *line, guint index)
{
    return &g_array_index(line->versions, Version, index);
}

/* Fails unless the two revisions compare some case in common. */
gboolean versions_contrast(Versions *versions, const Revision *before, const Revision *after,
                           GError **error);

/* The contrasts as stand-ins for summary_of(): an array of them for each panel and candidate. */
GPtrArray *versions_group_contrasts(const Versions *versions);
