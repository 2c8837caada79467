/* A mail of our own as paragraphs, bullets, headings and tables, which keep their places in it. */
#pragma once

#include "audit/ledger.h"
#include "base/array.h"

typedef struct {
    Stretch whole;
    gboolean is_heading;
    GPtrArray *columns; /* of a table, or NULL: each is a GArray of Stretches, the title first */
    GPtrArray *repeats; /* the key columns that a split table repeats in its later parts */
} MailBlock;

/* The MailBlocks of TEXT. The parts of a table that was too wide are one table again. */
GPtrArray *blocks_read(const char *text);

static inline Stretch blocks_cell(const MailBlock *table, guint row, guint column)
{
    return g_array_index((const GArray *)table->columns->pdata[column], Stretch, row);
}

/* The row of titles counts as one. */
static inline guint blocks_row_count(const MailBlock *table)
{
    return ((const GArray *)table->columns->pdata[0])->len;
}

/* The last column with this TITLE, or -1. */
int blocks_find_column(const MailBlock *table, const char *title);

/* On one line and without Markdown's backslashes; interned. */
const char *stretch_text(Stretch stretch);

/* Matches at the start of STRETCH. PATTERN is literal or interned; its spaces match any blanks. */
GMatchInfo *stretch_match(Stretch stretch, const char *pattern);

/* Empty if the group took no part. The group "" is the whole match. */
Stretch stretch_group(const GMatchInfo *match, const char *name);

static inline gboolean stretch_is_empty(Stretch stretch)
{
    return stretch.start == stretch.end;
}
