#include "importers/text/aggregates.h"

#include "base/text.h"
#include "importers/text/cells.h"

#include <math.h>

/* Figures are rounded, and so are those that they were worked out from. */
#define TOLERANCE 0.02

/* In the order of `names`. */
enum { SUM, AVG, MIN_OF, MAX_OF, CHECKED };
static const char *const names[] = {"sum", "avg", "min", "max", "stddev", "variance", NULL};

typedef struct {
    guint count;
    double figures[CHECKED];
} Totals;

static void add_figure(Totals *totals, double figure)
{
    if (isnan(figure))
        return;
    double *own = totals->figures;
    own[MIN_OF] = totals->count ? fmin(own[MIN_OF], figure) : figure;
    own[MAX_OF] = fmax(own[MAX_OF], figure);
    own[SUM] += figure;
    own[AVG] = own[SUM] / ++totals->count;
}

static int aggregate_of(const Sheet *sheet, const SheetRow *row)
{
    return row->is_summary && row->cells->len == sheet->titles->len
               ? text_find_word(sheet_cell(row, 0), names)
               : -1;
}

static gboolean is_total(const Totals *totals, int aggregate, double figure)
{
    return totals->count && fabs(totals->figures[aggregate] - figure) <= TOLERANCE * figure;
}

/* Whether each such row has, in COLUMN, the total of all the rows or of those just above it. */
static gboolean column_adds_up(const Sheet *sheet, guint column)
{
    Totals all = {0}, stretch = {0};
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        if (!row->is_summary)
            add_figure(&all, cell_size(sheet_cell(row, column)));
    gboolean is_below_summary = FALSE;
    ARRAY_FOREACH(const SheetRow, row, sheet->rows) {
        double figure = cell_size(sheet_cell(row, column));
        int aggregate = aggregate_of(sheet, row);
        if (aggregate >= 0 && aggregate < CHECKED && !is_total(&all, aggregate, figure) &&
            !is_total(&stretch, aggregate, figure))
            return FALSE;
        if (is_below_summary && !row->is_summary)
            stretch = (Totals){0};
        if (!row->is_summary)
            add_figure(&stretch, figure);
        is_below_summary = row->is_summary;
    }
    return TRUE;
}

void aggregates_keep_queries(Sheet *sheet)
{
    gboolean has_any = FALSE;
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        has_any |= aggregate_of(sheet, row) >= 0;
    if (!has_any || sheet->is_list ||
        !text_says(sheet->titles->pdata[0], "^(?:query|statement|func(?:tion)?|agg(?:regate)?|"
                                            "op(?:eration)?|test|benchmark|workload|case)$"))
        return;
    for (guint column = 1; column < sheet->titles->len; column++)
        if (column_adds_up(sheet, column))
            return;
    ARRAY_FOREACH(SheetRow, row, sheet->rows)
        if (aggregate_of(sheet, row) >= 0)
            row->is_summary = FALSE;
}
