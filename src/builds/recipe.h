/* How a checked-out tree becomes programs: the same way for every variant. */
#pragma once

#include "experiment/plan.h"

typedef struct {
    char *script;          /* for sh -e, in the tree; it installs into $prefix */
    char *identity;        /* all but the source that could change what comes out */
    gboolean is_configure; /* so its objects can serve another build, and its link be shuffled */
} Recipe;

/* Makes it that of LAYOUT, from 1. Fails for a tool whose link cannot be shuffled. */
gboolean recipe_set_layout(Recipe *recipe, const PlanBuild *build, int layout, GError **error);

/*
 * A script that gives what RECIPE would in a fraction of the time, from the built tree OBJECTS of
 * the same commit and recipe. HAS_THE_PATCHES says whether that tree does. It fails if it cannot be
 * sure.
 */
char *recipe_rebuild_script(const char *objects, gboolean has_the_patches, int layout);

/* HAS_CONFIGURE is about the first tree, and chooses the tool unless BUILD does. OWN_CFLAGS, a
 * variant's, may be NULL. The caller frees both texts. */
Recipe recipe_new(const PlanBuild *build, const char *own_cflags, gboolean has_configure);

/*
 * For a tree with a PGXS module in each folder. It copies the installation of PG_CONFIG to the same
 * paths below $prefix, where a server still finds its files, and installs the modules there.
 */
Recipe recipe_for_extensions(const char *pg_config);

char **recipe_environment(const char *tree, const char *prefix);
