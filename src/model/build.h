/* The programs that a run uses: what src/build makes, and src/run is given. */
#pragma once

#include "model/provenance.h"
#include "model/reach.h"

/* A value, which may be copied. Strings are interned. */
typedef struct {
    BuildIdentity identity;
    /*
     * NULL means the newest installed PostgreSQL. For a build that has a commit, it is NULL only in
     * a dry run, which builds nothing.
     */
    const char *bindir;
    const char *extensions;   /* as in FACT_EXTENSIONS; or NULL */
    const Coverage *coverage; /* borrowed; only in FLAVOUR_COVERAGE */
} Build;
