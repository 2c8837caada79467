/* Telling a series of releases from one of nights, and putting it in order. */
#pragma once

#include "model/results.h"

typedef struct {
    gboolean is_of_releases;
    gboolean was_reordered; /* they have no dates, and were not imported oldest first */
} Releases;

/* Whether the revisions of RESULTS are named like releases. Sorts such revisions that lack dates.
 */
Releases releases_recognise(Results *results);

/*
 * Takes the values of KEY for releases, and sorts them. KEY is "revision", or else "variant" or a
 * label of the newest revision, whose values then replace the revisions of RESULTS.
 */
gboolean releases_along(Results *results, const char *key, GError **error);
