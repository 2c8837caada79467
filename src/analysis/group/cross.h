/* Compares a variant of one revision with a variant of another. */
#pragma once

#include "model/results.h"

/*
 * RESULTS hold two revisions, the baseline's first. This replaces them with one revision that has
 * the two named variants. A NULL name stands for the other side's name if the revision has such a
 * variant, and otherwise for the revision's usual baseline.
 */
gboolean cross_revisions(Results *results, const char *baseline, const char *candidate,
                         GError **error);
