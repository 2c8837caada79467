/* Gathers facts about the cells of a column, from which columns.c decides its role. */
#include "importers/text/evidence.h"

#include "base/date.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/values.h"
#include "importers/text/cells.h"
#include "model/names.h"

#include <math.h>
#include <string.h>

static gboolean has_cell(const SheetRow *row, guint column)
{
    return !row->is_summary && !value_is_missing(sheet_cell(row, column));
}

/* NaN where there is none. */
static double figure_at(const SheetRow *row, guint column, char mark)
{
    Quantity quantity = quantity_parse(sheet_cell(row, column), mark);
    return row->is_summary || quantity.problem ? NAN : quantity.value;
}

/* Two digits and any number of zeros, or a power of two. */
static gboolean is_round(double value)
{
    int exponent;
    if (value == 0 || frexp(value, &exponent) == 0.5)
        return TRUE;
    double digits = value / pow(10, floor(log10(value)) - 1);
    return fabs(digits - round(digits)) < 1e-6;
}

/* "Master branch" names a baseline, but "main loop" does not. */
static gboolean is_baseline(const char *cell)
{
    const char *space = strrchr(cell, ' ');
    gboolean has_filler =
        space && text_find_word(space + 1, WORDS("branch", "build", "code", "version")) >= 0;
    return name_is_baseline(has_filler ? text_intern_span(cell, space - cell) : cell);
}

Contents evidence_contents(const Sheet *sheet, guint column, char mark)
{
    Contents contents = {.all_whole = TRUE,
                         .all_round = TRUE,
                         .all_sides = TRUE,
                         .all_dates = TRUE,
                         .names_runs = TRUE,
                         .counts_rows = TRUE,
                         .rises = TRUE};
    double last = NAN;
    ARRAY_FOREACH(const SheetRow, row, sheet->rows) {
        if (!has_cell(row, column))
            continue;
        const char *cell = sheet_cell(row, column);
        gboolean is_figure = cell_is_figure(cell);
        double figure = figure_at(row, column, mark);
        if (is_figure && contents.figures == 0) {
            Quantity first = quantity_parse(cell, mark);
            contents.digits = strspn(cell, G_CSET_DIGITS);
            contents.unit = text_intern_string(first.is_duration ? "ms" : first.unit);
        }
        if (is_figure)
            contents.figures++;
        else if (cell_is_change(cell))
            contents.changes++;
        else
            contents.words++;
        contents.all_whole = contents.all_whole && !cell[strspn(cell, G_CSET_DIGITS)];
        contents.all_round = contents.all_round && is_round(fabs(figure));
        contents.all_dates = contents.all_dates && date_parse(cell);
        contents.rises &= contents.all_whole && !(figure <= last);
        contents.counts_rows &= contents.rises && (isnan(last) ? figure <= 1 : figure == last + 1);
        last = figure;
        contents.names_runs =
            contents.names_runs && g_ascii_isalpha(*cell) && !*name_without_run_number(cell, NULL);
        if (!contents.slip && !cell_is_plain_number(cell) && isnan(cell_size(cell)) &&
            isnan(figure))
            contents.slip = row;
        contents.all_sides = contents.all_sides && cell_names_side(cell);
        if (is_figure && !cell_is_plain_number(cell)) {
            contents.has_sizes |= cell_is_size(cell);
            if (text_equal(cell + strspn(cell, G_CSET_DIGITS ".,"), "m"))
                contents.line_with_m = row->line;
        }
        contents.has_baseline |= !is_figure && is_baseline(cell);
    }
    contents.rises &= contents.figures > 2; /* two figures rise half of the time by chance */
    return contents;
}

char evidence_mark(const Sheet *sheet)
{
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        ARRAY_FOREACH(const char, cell, row->cells) {
            MarkEvidence evidence = quantity_mark_evidence(cell);
            if ((evidence & (MARK_POINT | MARK_COMMA)) && cell_is_figure(cell))
                return evidence & MARK_COMMA ? ',' : '.';
        }
    return '.';
}

gboolean evidence_alike(const Sheet *sheet, guint column, guint other)
{
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        if (!row->is_summary &&
            !cells_are_alike(cell_size(sheet_cell(row, column)), cell_size(sheet_cell(row, other))))
            return FALSE;
    return TRUE;
}

gboolean evidence_ticks(const Sheet *sheet, guint column, char mark)
{
    double last = NAN, step = NAN;
    guint steps = 0, falls = 0;
    ARRAY_FOREACH(const SheetRow, row, sheet->rows) {
        double now = figure_at(row, column, mark);
        if (now > last && isnan(step))
            step = now - last;
        /* A clock is read a little early or late, so steps are compared to one decimal. */
        if (now > last && round(10 * (now - last) / step) != 10)
            return FALSE;
        steps += now > last;
        falls += now < last;
        last = isnan(now) ? last : now;
    }
    return steps >= 2 * (falls + 1);
}

guint evidence_distinct(const Sheet *sheet, guint column)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        if (has_cell(row, column))
            g_hash_table_add(seen, (gpointer)sheet_cell(row, column));
    return g_hash_table_size(seen);
}

static const Labels *case_of(const SheetRow *row, const GArray *columns)
{
    const Labels *keys = NULL;
    for (guint i = 0; i < columns->len; i++) {
        const WideColumn *column = COLUMN_AT(columns, i);
        if (column->kind == COLUMN_KEY &&
            text_find_word(column->key, WORDS("run", "round", "run_id")) < 0)
            keys = labels_with(keys, column->key, sheet_cell(row, i));
    }
    return keys;
}

gboolean evidence_splits_cases(const Sheet *sheet, const GArray *columns, guint column)
{
    /*
     * A setting has each value in two rows or more. Most columns of results fail this cheap test.
     */
    if (2 * evidence_distinct(sheet, column) > sheet->rows->len)
        return FALSE;
    g_autoptr(GHashTable) cases = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    guint rows = 0, largest = 0, stretches = 0, lone = 0;
    gpointer above = NULL;
    ARRAY_FOREACH(const SheetRow, row, sheet->rows) {
        if (!has_cell(row, column))
            continue;
        const Labels *keys = case_of(row, columns);
        gpointer group = (gpointer)labels_with(keys, "=", sheet_cell(row, column));
        guint size = GPOINTER_TO_UINT(g_hash_table_lookup(sizes, group)) + 1;
        g_hash_table_insert(sizes, group, GUINT_TO_POINTER(size));
        g_hash_table_add(cases, (gpointer)keys);
        largest = MAX(largest, size);
        lone += size == 1;
        lone -= size == 2;
        stretches += group != above;
        above = group;
        rows++;
    }
    guint groups = g_hash_table_size(sizes), case_count = g_hash_table_size(cases);
    if (groups <= case_count)
        return FALSE;
    if (lone == 0)
        return largest * groups == rows || stretches == groups;
    return largest == 1 && case_count > 1 &&
           groups == case_count * evidence_distinct(sheet, column);
}
