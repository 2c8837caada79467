/* Provides each variant's programs, with the extensions, in whichever layout is asked for. */
#pragma once

#include "model/build.h"
#include "plan/experiment.h"
#include "process/janitor.h"

typedef struct {
    const char *cache;        /* NULL for the usual one */
    double cache_bytes;       /* what it is cut down to after each build; 0 for no limit */
    const char *usual_bindir; /* what a variant without programs of its own adds extensions to */
    const Labels *commits;    /* by variant; each takes the place of that variant's ref */
    gboolean is_dry;          /* then nothing is built, and only the cache is looked at */
    gboolean *is_broken;      /* or NULL; set if a variant's source does not compile */
    void (*say)(const char *format, ...) G_GNUC_PRINTF(1, 2);
    void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2);
} BuildOptions;

typedef struct VariantBuilds VariantBuilds;

/* Makes the plain build of each variant of EXPERIMENT, which it borrows. */
VariantBuilds *variant_builds_new(const Experiment *experiment, BuildOptions options,
                                  GError **error);
void variant_builds_free(VariantBuilds *builds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VariantBuilds, variant_builds_free)

/* The same for a VARIANT that is added later. Sets *IS_BROKEN if its source does not compile. */
gboolean variant_builds_add(VariantBuilds *builds, const PlanVariant *variant, gboolean *is_broken,
                            GError **error);

/* The plain build of VARIANT as it was first linked, which the variant's facts describe. */
Build variant_builds_original(const VariantBuilds *builds, const PlanVariant *variant);

/* The folder in the cache that has its "tree", interned; NULL for installed programs. */
const char *variant_builds_folder(const VariantBuilds *builds, const PlanVariant *variant);

/*
 * Makes the builds of FLAVOUR_COVERAGE, and returns for each variant that has one the `changes` of
 * its Coverage. Errors are as for tracing_build().
 */
GHashTable *variant_builds_trace(VariantBuilds *builds, GError **error);

typedef struct {
    const PlanVariant *variant;
    const char *flavour;
    int round;        /* from 1; with --layouts, it decides the layout */
    const char *seed; /* of the revision, so that a follow-up draws the same layouts again */
} BuildRequest;

/*
 * Sets *BUILD, compiling or linking if need be. Its files may be replaced at the next request for
 * the same variant. JANITOR removes the copy that is linked anew if we are killed.
 */
gboolean variant_builds_get(VariantBuilds *builds, BuildRequest request, Janitor *janitor,
                            Build *build, GError **error);
