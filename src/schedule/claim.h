/* Keeps two processes from doing the same runs of a revision at once. */
#pragma once

#include "model/results.h"

/*
 * Claims share NUMBER (from 1) of COUNT of REVISION, or all of it if COUNT is 0, until this process
 * ends. FOLDER holds the experiment's run folders. Fails with ERROR_INPUT if another process has
 * it.
 */
gboolean claim_revision(const char *folder, const Revision *revision, int number, int count,
                        GError **error);

/*
 * Likewise for the watch of EXPERIMENT. It then waits for any other watch of the same database,
 * which would disturb its runs, and tells SAY of that.
 */
gboolean claim_watch(const char *folder, const char *experiment,
                     void (*say)(const char *format, ...), GError **error);
