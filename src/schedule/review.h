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

/* Starts it, and does each step that is not stored. It stays open, so that the answer comes soon.
 */
gboolean review_run(Execution *execution, GError **error);
