/* How a checked-out tree becomes programs: the same way for every variant. */
#pragma once

#include "experiment/plan.h"

typedef struct {
    char *script;   /* for sh -e, in the tree; it installs into $prefix */
    char *identity; /* all but the source that could change what comes out */
} Recipe;

/* HAS_CONFIGURE is about the first tree, and chooses the tool unless BUILD does. The caller frees
 * both texts. */
Recipe recipe_new(const PlanBuild *build, gboolean has_configure);

char **recipe_environment(const char *tree, const char *prefix);
