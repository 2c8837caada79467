/* What the text round a table says of it. */
#pragma once

#include "importers/text/sheets.h"
#include "model/labels.h"
#include "model/metric.h"

/* How many lines above a table may say what it measures. */
enum { CAPTION_LINES = 2 };

/* Strings are interned, and NULL where nothing is said. */
typedef struct {
    const char *variant, *node, *metric, *unit;
    const char *multiple;    /* "k" for "in thousands" */
    int side_line;           /* the heading that names the variant */
    const char *side_remark; /* what else that heading says */
    gboolean has_subject;    /* whether a heading such as "Recovery:" is above the table */
    gboolean has_measure;    /* whether the lines above say what was measured */
    Better better;
    const Labels *labels; /* whatever keeps this table's case apart from the others' */
    gboolean is_repeat;   /* whether it repeats a table above, as in a quoting reply */
} Caption;

/* A Caption for each sheet of the page. */
GArray *captions_read(const Page *page);

/* The node that TEXT names, if it names exactly one. */
const char *caption_node_in(const char *text);

/* The unit that TEXT gives for figures, as in "(ms)", "in MB/s" or "Seconds taken", or NULL. */
const char *caption_unit_in(const char *text);

/* "k" if TEXT says that figures are thousands, "M" if millions, or NULL. */
const char *caption_multiple_in(const char *text);

/* The headings over every block of PAGE, other than those of sides, as the keys of labels. */
const Labels *captions_titles_over_all(const Page *page);
