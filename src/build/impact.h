/* Whether make can be trusted to bring a built tree up to date with changes to its source. */
#pragma once

#include <glib.h>

typedef enum {
    IMPACT_OWN_OBJECTS, /* no file includes what changed, or anything generated from it */
    IMPACT_INCLUDES,    /* make knows what to redo, but for objects with no list of headers */
    IMPACT_UNKNOWN,     /* only a full build is sure to be right */
} Impact;

/* The impact of the GitChanges that lead from the source of the tree BUILT to that of PATCHED. */
Impact impact_of_changes(const char *built, const char *patched, const GPtrArray *changes);
