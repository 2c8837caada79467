/* Which comparisons to list, and in what order. It changes no verdict, summary or exit status. */
#pragma once

#include "analysis/comparison.h"

/* Texts are interned; zero means "not said". */
typedef struct {
    const char *sort;      /* one of VIEW_ORDERS, or a label */
    guint top;             /* the most rows to list in each table */
    guint verdicts;        /* a bit for each Verdict that is wanted */
    gboolean only_changes; /* leave out those in which nothing changed */
    double margin;         /* in percent: with single runs, only a larger difference is a change */
    const char *pivot;     /* ROWS/COLUMNS */
} View;

#define VIEW_ORDERS "worst", "best", "change", "verdict", "p"

/* Those of COMPARISONS that VIEW lists. With `top`, the worst come first unless it says otherwise.
 */
GPtrArray *view_pick(View view, const GPtrArray *comparisons);
