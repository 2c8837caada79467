#include "importers/text/wide_table.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/long_table.h"
#include "importers/text/captions.h"
#include "importers/text/cells.h"
#include "importers/text/columns.h"

#include <string.h>

#define COLUMN_AT(columns, index) (&g_array_index(columns, WideColumn, index))

/* All the page's figures as the rows of one long table, each a set of its cells by title. */
typedef struct {
    Sink *sink;
    GPtrArray *titles;
    GArray *rows;          /* LongRow */
    GHashTable *spellings; /* of variants, by their lower case: pgHead and pgHEAD are one */
} Rewrite;

typedef struct {
    int line;
    const Labels *cells;
    const char *value;
} LongRow;

static const char *spelling(Rewrite *rewrite, const char *variant)
{
    if (!variant)
        return NULL;
    g_autofree char *lower = g_ascii_strdown(variant, -1);
    const char *known = g_hash_table_lookup(rewrite->spellings, text_intern_string(lower));
    if (!known)
        g_hash_table_insert(rewrite->spellings, (gpointer)text_intern_string(lower),
                            (gpointer)(known = variant));
    return known;
}

static const Labels *with_default(const Labels *cells, const char *key, const char *value)
{
    return value && !labels_get(cells, key) ? labels_with(cells, key, value) : cells;
}

static void add_figure(Rewrite *rewrite, const Labels *cells, const WideColumn *column,
                       const Caption *caption, const char *value, int line)
{
    const ImportOptions *options = rewrite->sink->options;
    cells = labels_merge(cells, column->labels);
    cells = with_default(cells, "variant",
                         spelling(rewrite, column->variant ? column->variant : caption->variant));
    cells = with_default(cells, "node", column->node ? column->node : caption->node);
    cells = with_default(cells, "unit", column->unit);
    cells = with_default(cells, "metric", column->metric);
    if (!labels_get(cells, "metric") && !labels_get(cells, "unit") && !options->metric &&
        !options->unit && !quantity_parse(value, '.').is_duration) {
        cells = with_default(with_default(cells, "metric", caption->metric), "unit", caption->unit);
    } else if (!column->metric || !text_equal(column->metric, "tps")) {
        cells = with_default(cells, "unit", options->unit ? NULL : caption->unit);
    }
    cells = with_default(cells, "better",
                         caption->better && !column->metric ? better_name(caption->better) : NULL);
    if (column->run)
        cells = labels_with(cells, "run", text_intern("%d", column->run));
    LABELS_FOREACH(cell, cells)
        array_add_once(rewrite->titles, cell.key);
    g_array_append_vals(rewrite->rows, &(LongRow){line, cells, value}, 1);
}

/* In a spreadsheet a label often stands only in the first of its rows. */
static const Labels *keys_of(const SheetRow *row, const GArray *columns, const Labels *above,
                             const Labels *given)
{
    const Labels *keys = given;
    gboolean is_leading = TRUE;
    for (guint i = 0; i < columns->len; i++) {
        const WideColumn *column = COLUMN_AT(columns, i);
        const char *cell = sheet_cell(row, i);
        is_leading = is_leading && !*cell;
        if (column->kind == COLUMN_KEY &&
            (*cell || (is_leading && !text_equal(column->key, "run"))))
            keys = labels_with(keys, column->key, *cell ? cell : labels_get(above, column->key));
    }
    return keys;
}

static gboolean add_sheet(Rewrite *rewrite, const Sheet *sheet, const Caption *caption,
                          GError **error)
{
    if (sheet->doubt.cause) {
        sink_error(rewrite->sink, error, sheet->doubt.line, "%s", sheet->doubt.cause);
        return error_hint(error, "%s", sheet->doubt.hint);
    }
    g_autoptr(GArray) columns = columns_classify(sheet);
    g_autoptr(GHashTable) counts =
        g_hash_table_new(NULL, NULL); /* the rows so far with these keys */
    gboolean is_spaced = sheet->delimiter == ' ' || sheet->delimiter == WIDE_GAP;
    const Labels *keys = NULL;
    ARRAY_FOREACH(const SheetRow, row, sheet->rows) {
        if (row->is_summary)
            continue;
        if (row->cells->len > columns->len || (is_spaced && row->cells->len < columns->len)) {
            sink_error(rewrite->sink, error, row->line,
                       "the row has %u cells, but the table has %u columns", row->cells->len,
                       columns->len);
            return error_hint(
                error, is_spaced
                           ? "Write - for a figure that is missing, and no spaces within a number."
                           : "A cell with the delimiter in it needs double quotes.");
        }
        keys = keys_of(row, columns, keys, caption->labels);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, keys)) + 1;
        g_hash_table_insert(counts, (gpointer)keys, GUINT_TO_POINTER(count));
        const Labels *cells =
            labels_get(keys, "round") ? keys : with_default(keys, "run", text_intern("%u", count));
        for (guint i = 0; i < columns->len; i++)
            if (COLUMN_AT(columns, i)->kind == COLUMN_FIGURES)
                add_figure(rewrite, cells, COLUMN_AT(columns, i), caption, sheet_cell(row, i),
                           row->line);
        if ((guint64)rewrite->rows->len * (rewrite->titles->len + 1) > LIMIT_TABLE_CELLS)
            return sink_error(rewrite->sink, error, row->line,
                              "the figures and their labels come to more than %d cells",
                              LIMIT_TABLE_CELLS);
        if (!sink_check_size(rewrite->sink, row->line, error))
            return FALSE;
    }
    return TRUE;
}

static void add_row(Grid *grid, int line, const GPtrArray *cells)
{
    Row *row = arena_alloc(&grid->arena, sizeof(Row) + cells->len * sizeof(char *));
    row->line = line;
    row->count = cells->len;
    memcpy(row->cells, cells->pdata, cells->len * sizeof(char *));
    g_ptr_array_add(grid->rows, row);
}

static Grid *to_grid(const Rewrite *rewrite, char delimiter)
{
    Grid *grid = grid_parse("", 0, delimiter, 1);
    g_autoptr(GPtrArray) cells = text_array(WORDS("value"));
    g_ptr_array_extend(cells, rewrite->titles, NULL, NULL);
    add_row(grid, 1, cells);
    for (guint i = 0; i < rewrite->rows->len; i++) {
        const LongRow *row = &g_array_index(rewrite->rows, LongRow, i);
        cells->pdata[0] = (gpointer)row->value;
        ARRAY_FOREACH(const char, title, rewrite->titles) {
            const char *cell = labels_get(row->cells, title);
            cells->pdata[title_index + 1] = (gpointer)(cell ? cell : "");
        }
        add_row(grid, row->line, cells);
    }
    return grid;
}

gboolean wide_tables_read(const Page *page, Sink *sink, GError **error)
{
    g_autoptr(GArray) captions = captions_read(page);
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(LongRow));
    g_autoptr(GHashTable) spellings = g_hash_table_new(NULL, NULL);
    Rewrite rewrite = {sink, titles, rows, spellings};
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        const Caption *caption = &g_array_index(captions, Caption, sheet_index);
        if (!caption->is_repeat && !add_sheet(&rewrite, sheet, caption, error))
            return FALSE;
    }
    if (rows->len == 0)
        return TRUE;
    g_autoptr(Grid) grid = to_grid(&rewrite, ((const Sheet *)page->sheets->pdata[0])->delimiter);
    return long_table_read(grid, sink, error);
}
