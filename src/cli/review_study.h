/* The study behind a mail, which a review has even if failures left it nothing to compare. */
#pragma once

#include "cli/comparing.h"

/*
 * As comparing_study(). But if RESULTS are of a review in which runs failed and nothing can be
 * compared, gives a study without comparisons, since the failures are then the finding.
 */
Study *review_study(Args *args, Results *results, Format format, GError **error);
