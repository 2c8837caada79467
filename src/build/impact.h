/* Whether make can be trusted to bring a built tree up to date with changes to its source. */
#pragma once

#include <glib.h>

typedef enum {
    IMPACT_OWN_OBJECTS, /* no file includes what changed, or anything generated from it */
    IMPACT_INCLUDES,    /* make knows the objects to redo, but for those whose headers it lacks */
    IMPACT_UNKNOWN,     /* only a full build is sure to be right */
} Impact;

/* Of the GitChanges that lead from the source of the tree BUILT to that of the tree PATCHED. */
Impact impact_of_changes(const char *built, const char *patched, const GPtrArray *changes);
