/*
 * PGXS modules, built from a copy of their source into a copy of a variant's installation, which is
 * an entry of the cache. Neither original is written to.
 */
#pragma once

#include "experiment/plan.h"

typedef struct Extensions Extensions;

/* Reads the source in the plan's folders, once for all variants. Borrows CACHE. */
Extensions *extensions_read(const Plan *plan, const char *cache, GError **error);

/* The installations that it made may be cleared from the cache after this. */
void extensions_free(Extensions *extensions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Extensions, extensions_free)

/* As in FACT_EXTENSIONS. Interned. */
const char *extensions_list(const Extensions *extensions);

/* Fails unless modules can be built for VARIANT, whose programs are in BINDIR. Writes nothing. */
gboolean extensions_check(const PlanVariant *variant, const char *bindir, GError **error);

/*
 * Builds them if need be, and makes the copy's the variant's bindir. IS_BROKEN is as for
 * compilation_run().
 */
gboolean extensions_install(Extensions *extensions, PlanVariant *variant, const char *bindir,
                            gboolean *is_broken, GError **error);
