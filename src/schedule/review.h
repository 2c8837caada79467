/* The scheduler that takes a patch through the library of workloads. See docs/method/review.md. */
#pragma once

#include "schedule/patch_sources.h"

/* What a review may take once its builds are made, unless --budget says otherwise. */
enum { REVIEW_USUAL_SECONDS = 210 };

/*
 * Takes EXECUTION, whose files are the library, as far as its first run. Builds nothing and clears
 * *HAS_CODE if the patches change no code.
 */
gboolean review_prepare(Execution *execution, const SourceRequest *request, gboolean *has_code,
                        GError **error);

/*
 * Starts EXECUTION, and does each step whose results are not stored. The caller closes it, so that
 * the answer need not wait for the data to be removed.
 */
gboolean review_run(Execution *execution, GError **error);
