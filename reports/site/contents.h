/* What a site has a page for, and where each page is. Paths are interned, and start at the top. */
#pragma once

#include "analysis/history/part.h"
#include "base/json.h"
#include "reports/publish/publish.h"
#include "reports/site/options.h"
#include "reports/site/scrub.h"

typedef struct {
    const Revision *revision;
    const GPtrArray *runs; /* or NULL */
    const char *path, *stamp;
    const json_t *notes; /* what its page has found, for other pages to tell; see notes.h */
} SiteRevision;

typedef struct {
    const char *name, *path, *stamp;
    Results *results;
    GPtrArray *stored_order; /* its Revisions by date, which releases may not be in */
    GPtrArray *revisions;    /* SiteRevision, oldest first */
    History *history;        /* of every metric; NULL if no run counts */
    HistoryPart *watched;    /* the series that can raise alarms; NULL if there are none */
    gboolean has_series;     /* its series get pages, since it has several revisions */

    /* Private. */
    GHashTable *runs_of, *series_paths, *revisions_by_name, *commit_urls;
} SiteExperiment;

typedef struct {
    const SiteOptions *options;
    Publisher *publisher;
    Scrubber *scrubber;
    GPtrArray *experiments; /* SiteExperiment */
    GHashTable *namesakes;  /* how many pages have asked for each path */
} Site;

Site *site_new(const GPtrArray *experiments, const SiteOptions *options,
               const PublishListener *listener);
void site_free(Site *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Site, site_free)

/* The paths of all the site's files. */
GPtrArray *site_paths(const Site *site);

/* These give NULL for what has no page. TREND may be of any part of the history. */
const char *site_series_path(const SiteExperiment *experiment, const Trend *trend);
const char *site_revision_path(const SiteExperiment *experiment, const char *name);
const char *site_commit_url(const SiteExperiment *experiment, const char *short_id);

const SiteRevision *site_newest_revision(const SiteExperiment *experiment);

/* The start of VARIANT's commit, and its subject. Either may be NULL. */
const char *site_short_commit(const Variant *variant);
const char *site_commit_subject(const Variant *variant);
