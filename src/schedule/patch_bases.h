/* The commit that each variant's patches go on. */
#pragma once

#include "plan/experiment.h"

/* What trying the patches has shown. */
typedef struct {
    GPtrArray *notes;  /* interned sentences, for the report */
    gboolean has_code; /* some patch changes more than tests, documents and comments */
} PatchFindings;

/*
 * Fails unless all patches apply. If they only do on an older commit than the baseline's, sets
 * *COMMITS, by variant, so that every variant of that commit is built from the older one.
 */
gboolean patch_bases_choose(const Experiment *experiment, const Labels **commits,
                            PatchFindings *found, GError **error);

/* Fails unless the patches of the variants that are new to EARLIER apply to their COMMITS. */
gboolean patch_bases_check(const Experiment *experiment, const Labels *commits,
                           const Revision *earlier, PatchFindings *found, GError **error);

/* Whether the patches of VARIANT apply to COMMIT, or to its own ref if that is NULL. */
gboolean patch_bases_fits(const PlanVariant *variant, const char *commit);
