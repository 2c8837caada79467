/* The options of a site, and the callbacks by which it loads revisions and reports progress. */
#pragma once

#include "analysis/study.h"

typedef struct {
    const char *title;
    const char *since;      /* where the index's view starts, or NULL */
    const char *commit_url; /* what comes before a commit's id in a link, or NULL */
    StudyOptions selection;
    /*
     * Loads REVISION with its series into RESULTS, and gives the study that its report would have.
     * That is NULL, without an error, if it has nothing to compare.
     */
    Study *(*compare)(const Revision *revision, Results *results, gpointer data, GError **error);
    gpointer data;
    void (*progress)(const char *text);
    void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2);
} SiteOptions;

typedef struct {
    guint files, written, removed;
} SiteCounts;

#define SITE_INDEX "index.html"
