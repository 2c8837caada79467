/* The headings over programs' output, such as "Master:", which say what side a run is of. */
#pragma once

#include "importers/text/blocks.h"

/* What the headings say of one run. Strings are interned, and NULL where they say nothing. */
typedef struct {
    const Run *run;
    const char *side;
    const char *section, *subsection; /* only where a side's runs would be pooled without them */
} HeadedRun;

/*
 * A HeadedRun for each of RUNS, which are in the order of their lines. *IS_SIDED tells whether the
 * sides are two or more, of which one has a name that only a side has.
 */
GArray *sides_find(const Blocks *blocks, const GPtrArray *runs, gboolean *is_sided);

/* Whether RUN is of a statement that psql did not show, and that is known only by its position. */
gboolean sides_goes_by_position(const Run *run);

/* Whether the WORDS of a line are set off as a heading's are, or are only a side's name. */
gboolean sides_is_heading(const char *words);

/* How often TEXT has a word such as "master" or "patched"; if LOOSELY, also "before" or "v2". */
int sides_count_names(const char *text, gboolean loosely);
