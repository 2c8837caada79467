/* For the tests that start PostgreSQL. */
#pragma once

#include <glib.h>

/* The major version of the PostgreSQL that pgverdict will choose. */
int installed_version(void);

/* Whether that is at least VERSION. If not, the test is marked as skipped, and should return. */
gboolean has_version(int version);

/* The notes of all runs of the experiment x, as JSON. */
const char *notes(void);
