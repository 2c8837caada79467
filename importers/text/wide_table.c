#include "importers/text/wide_table.h"

#include "base/date.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/long_table.h"
#include "importers/common/picks.h"
#include "importers/common/values.h"
#include "importers/text/account.h"
#include "importers/text/aggregates.h"
#include "importers/text/captions.h"
#include "importers/text/cells.h"
#include "importers/text/columns.h"
#include "importers/text/titles.h"
#include "model/measure.h"

#include <string.h>

/* All the page's figures as the rows of one long table, each a set of its cells by title. */
typedef struct {
    Sink *sink;
    GPtrArray *titles;
    GArray *rows;          /* LongRow */
    GHashTable *spellings; /* of variants, by their lower case: pgHead and pgHEAD are one */
    GHashTable *roles;     /* those met so far */
    Account *account;
} Rewrite;

/* The cells are in two sets, since a set for each figure would take more memory than the table. */
typedef struct {
    int line;
    const Labels *keys; /* of its row */
    const Labels *role; /* its side and its measure, which many figures share; these win */
    const char *value;
} LongRow;

static Rewrite rewrite_new(Sink *sink)
{
    return (Rewrite){.sink = sink,
                     .titles = g_ptr_array_new(),
                     .rows = g_array_new(FALSE, FALSE, sizeof(LongRow)),
                     .spellings = g_hash_table_new(NULL, NULL),
                     .roles = g_hash_table_new(NULL, NULL),
                     .account = account_new(sink)};
}

static void rewrite_clear(Rewrite *rewrite)
{
    g_ptr_array_unref(rewrite->titles);
    g_array_unref(rewrite->rows);
    g_hash_table_unref(rewrite->spellings);
    g_hash_table_unref(rewrite->roles);
    account_free(rewrite->account);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rewrite, rewrite_clear)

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

/*
 * The metric and unit come from the cell, or else its title, or else the options, or else the
 * caption.
 */
static const Labels *with_measure(const Labels *cells, const WideColumn *column,
                                  const Caption *caption, Quantity quantity,
                                  const ImportOptions *options)
{
    cells = with_default(cells, "unit", column->unit);
    cells = with_default(cells, "metric", column->metric);
    cells = with_default(cells, "better",
                         caption->better && !column->metric ? better_name(caption->better) : NULL);
    if (quantity.is_duration || labels_get(cells, "unit") || options->unit)
        return cells;
    if (!text_is_empty(quantity.unit))
        return cells;
    if (!options->metric)
        cells = with_default(cells, "metric", caption->metric);
    const char *metric = labels_get(cells, "metric");
    gboolean is_rate = metric && measure_of(metric).kind == MEASURE_RATE;
    return is_rate ? cells : with_default(cells, "unit", caption->unit);
}

static void add_titles(Rewrite *rewrite, const Labels *cells)
{
    LABELS_FOREACH(cell, cells)
        array_add_once(rewrite->titles, cell.key);
    account_add_figure(rewrite->account, cells);
}

/* ROW has what the row itself says of the figure's role. */
static void add_figure(Rewrite *rewrite, LongRow row, const WideColumn *column,
                       const Caption *caption, const char *value)
{
    Quantity quantity = quantity_parse(value, '.');
    if (quantity.problem)
        quantity = quantity_parse(value, ',');
    const Labels *role = labels_merge(row.role, column->labels);
    role = with_default(role, "variant",
                        spelling(rewrite, column->variant ? column->variant : caption->variant));
    role = with_default(role, "node", column->node ? column->node : caption->node);
    role = with_measure(role, column, caption, quantity, rewrite->sink->options);
    const char *multiple = column->multiple;
    if (!multiple && (!column->metric || column->metric == caption->metric))
        multiple = caption->multiple;
    if (multiple && !quantity.problem && !quantity.is_duration &&
        g_ascii_isdigit(value[strlen(value) - 1]))
        value = text_intern("%s%s", value, multiple);
    if (column->run)
        role = labels_with(role, "run", text_intern("%d", column->run));
    if (g_hash_table_add(rewrite->roles, (gpointer)role))
        add_titles(rewrite, labels_merge(row.keys, role));
    row.role = role;
    row.value = value;
    g_array_append_val(rewrite->rows, row);
}

/* "1210 (crashed)" is a figure of a failed run. */
static LongRow with_outcome(LongRow row, const char *remark)
{
    if (*remark && text_says(remark, "^\\W*(?:fail(?:ed|ure)?|crash(?:ed)?|abort(?:ed)?|killed|"
                                     "cancell?ed|timed? ?out|oom|out of memory|error)\\W*$"))
        row.role = labels_with(row.role, "status", "failed");
    return row;
}

static void add_figures(Rewrite *rewrite, const SheetRow *row, const Labels *keys,
                        const GArray *columns, const Caption *caption)
{
    LongRow shared = {.line = row->line, .keys = keys};
    for (const char *const *key = WORDS("variant", "node", "metric", "unit", "better"); *key; key++)
        shared.role = with_default(shared.role, *key, labels_get(keys, *key));
    guint before = rewrite->rows->len;
    for (guint i = 0; i < columns->len; i++)
        if (COLUMN_AT(columns, i)->kind == COLUMN_FIGURES)
            add_figure(rewrite, with_outcome(shared, sheet_remark(row, i)), COLUMN_AT(columns, i),
                       caption, sheet_cell(row, i));
    if (rewrite->rows->len > before)
        add_titles(rewrite, labels_except(keys, shared.role));
}

static const Labels *with_moment(const Labels *keys, const char *cell)
{
    const char *moment = date_parse(cell);
    guint64 seconds;
    if (!moment && g_ascii_string_to_unsigned(cell, 10, 0, G_MAXUINT32, &seconds, NULL)) {
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc((gint64)seconds);
        g_autofree char *text = g_date_time_format_iso8601(time);
        moment = date_parse(text);
        keys = labels_with(keys, "date", moment);
    }
    /* A bare day names no revision, since it may have several commits. */
    return moment && moment != date_day(moment) ? labels_with(keys, "revision", moment) : keys;
}

/* "Load (s)" is the metric Load, in seconds. */
static const Labels *with_metric(const Labels *keys, const char *cell)
{
    const char *unit = title_read_words(cell).unit, *bracket = strpbrk(cell + 1, "([");
    g_autofree char *name =
        g_strndup(cell, unit && bracket ? (gsize)(bracket - cell) : strlen(cell));
    return labels_with(labels_with(keys, "metric", text_intern_string(g_strchomp(name))), "unit",
                       unit);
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
        if (column->has_units && *cell)
            keys = with_metric(keys, cell);
        if (column->is_moment)
            keys = with_moment(keys, cell);
    }
    return keys;
}

/* Numbers the Nth row with these KEYS as run N, unless the table gives a run or a round. */
static const Labels *with_run(const Labels *keys, guint nth)
{
    return labels_get(keys, "round") ? keys : with_default(keys, "run", text_intern("%u", nth));
}

static gboolean check_doubt(const Sink *sink, SheetDoubt doubt, GError **error)
{
    if (!doubt.cause)
        return TRUE;
    sink_error(sink, error, doubt.line, "%s", doubt.cause);
    return error_hint(error, "%s", doubt.hint);
}

static gboolean has_title(const Rewrite *rewrite, const char *title)
{
    return g_ptr_array_find(rewrite->titles, text_intern_string(title), NULL);
}

/* Only figures of different metrics or nodes can share a run. */
static gboolean check_size(const Rewrite *rewrite, guint64 figures, int line, GError **error)
{
    if (figures * (rewrite->titles->len + 1) > LIMIT_TABLE_CELLS)
        return sink_error(rewrite->sink, error, line,
                          "the figures and their labels come to more than %d cells",
                          LIMIT_TABLE_CELLS);
    if (figures > LIMIT_IMPORT_RUNS && !has_title(rewrite, "metric") && !has_title(rewrite, "node"))
        return sink_error(rewrite->sink, error, line, "one import may hold at most %d runs",
                          LIMIT_IMPORT_RUNS);
    return sink_check_size(rewrite->sink, line, error);
}

static gboolean add_sheet(Rewrite *rewrite, const Sheet *sheet, const Caption *caption,
                          GError **error)
{
    if (sheet->titles->len > LIMIT_TABLE_COLUMNS) {
        sink_error(rewrite->sink, error, sheet->line, "a table may have at most %d columns",
                   LIMIT_TABLE_COLUMNS);
        return error_hint(error, "Write one row for each figure, with a column called value.");
    }
    if (!check_doubt(rewrite->sink, sheet->doubt, error))
        return FALSE;
    g_autoptr(GArray) columns = columns_classify(sheet, rewrite->sink->options);
    for (guint i = 0; i < columns->len; i++)
        if (!check_doubt(rewrite->sink, COLUMN_AT(columns, i)->doubt, error))
            return FALSE;
    account_add_sheet(rewrite->account, sheet, columns);
    g_autoptr(GHashTable) counts =
        g_hash_table_new(NULL, NULL); /* the rows so far with these keys */
    const Labels *keys = NULL;
    guint64 rows_left = 0;
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        rows_left += !row->is_summary;
    ARRAY_FOREACH(const SheetRow, row, sheet->rows) {
        if (row->is_summary)
            continue;
        if (row->cells->len > columns->len) {
            sink_error(rewrite->sink, error, row->line,
                       "the row has %u cells, but the table has %u columns", row->cells->len,
                       columns->len);
            return error_hint(error, "A cell with the delimiter in it needs double quotes.");
        }
        keys = keys_of(row, columns, sheet->is_of_records ? NULL : keys, caption->labels);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, keys)) + 1;
        g_hash_table_insert(counts, (gpointer)keys, GUINT_TO_POINTER(count));
        guint before = rewrite->rows->len;
        add_figures(rewrite, row, with_run(keys, count), columns, caption);
        /* Every row gives as many figures, so a refusal need not wait for them. */
        guint64 in_the_end = rewrite->rows->len + --rows_left * (rewrite->rows->len - before);
        if (!check_size(rewrite, in_the_end, row->line, error))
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
            const char *cell = labels_get(row->role, title);
            if (!cell)
                cell = labels_get(row->keys, title);
            cells->pdata[title_index + 1] = (gpointer)(cell ? cell : "");
        }
        add_row(grid, row->line, cells);
    }
    return grid;
}

static gboolean check_picks(const GPtrArray *sheets, const Sink *sink, GError **error)
{
    if (!sink->options->picks || sheets->len == 0)
        return TRUE;
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    ARRAY_FOREACH(const Sheet, sheet, sheets)
        ARRAY_FOREACH(const char, title, sheet->titles)
            array_add_once(titles, text_intern_string(title_without_role(title)));
    return picks_check(sink, titles, ((const Sheet *)sheets->pdata[0])->line, error);
}

static gboolean read_sheets(const GPtrArray *sheets, const GArray *captions, Sink *sink,
                            GError **error)
{
    if (!check_picks(sheets, sink, error))
        return FALSE;
    g_auto(Rewrite) rewrite = rewrite_new(sink);
    ARRAY_FOREACH(const Sheet, sheet, sheets) {
        const Caption *caption = &g_array_index(captions, Caption, sheet_index);
        if (caption->is_repeat)
            account_add_repeat(rewrite.account, sheet);
        else if (!add_sheet(&rewrite, sheet, caption, error))
            return FALSE;
    }
    if (rewrite.rows->len == 0)
        return TRUE;
    g_autoptr(Grid) grid = to_grid(&rewrite, ((const Sheet *)sheets->pdata[0])->delimiter);
    if (!long_table_read(grid, sink, error))
        return FALSE;
    account_give(rewrite.account);
    return TRUE;
}

gboolean wide_tables_read(const Page *page, Sink *sink, GError **error)
{
    g_autoptr(GArray) captions = captions_read(page);
    return read_sheets(page->sheets, captions, sink, error);
}

gboolean wide_tables_check_size(const Page *page, double times, Sink *sink, GError **error)
{
    g_autoptr(GArray) captions = captions_read(page);
    g_auto(Rewrite) rewrite = rewrite_new(sink);
    const Sheet *last = page->sheets->pdata[page->sheets->len - 1];
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        const Caption *caption = &g_array_index(captions, Caption, sheet_index);
        if (caption->is_repeat || sheet->titles->len != last->titles->len)
            continue;
        g_autoptr(GArray) columns = columns_classify(sheet, sink->options);
        ARRAY_FOREACH(const SheetRow, row, sheet->rows)
            if (!row->is_summary)
                add_figures(&rewrite, row,
                            with_run(keys_of(row, columns, NULL, caption->labels), 1), columns,
                            caption);
    }
    if (rewrite.rows->len == 0)
        return TRUE;
    int line = g_array_index(rewrite.rows, LongRow, 0).line;
    return check_size(&rewrite, (guint64)(times * rewrite.rows->len), line, error);
}

static GPtrArray *interned_cells(const Row *row)
{
    GPtrArray *cells = g_ptr_array_sized_new(row->count);
    for (guint i = 0; i < row->count; i++)
        g_ptr_array_add(cells, (gpointer)text_intern_string(row->cells[i]));
    return cells;
}

static gboolean read_grid_as_wide(const Grid *grid, GPtrArray *titles, Sink *sink, GError **error)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 1; i < grid->rows->len; i++) {
        const Row *row = grid->rows->pdata[i];
        SheetRow own = {.line = row->line,
                        .cells = interned_cells(row),
                        .is_summary =
                            !grid->is_of_records && value_is_summary_word(row_cell(row, 0))};
        g_ptr_array_add(cells, own.cells);
        g_ptr_array_add(rows, g_memdup2(&own, sizeof own));
    }
    Sheet sheet = {.line = ((const Row *)grid->rows->pdata[0])->line,
                   .delimiter = grid->delimiter,
                   .titles = titles,
                   .rows = rows,
                   .is_of_records = grid->is_of_records};
    aggregates_keep_queries(&sheet);
    g_autoptr(GPtrArray) sheets = g_ptr_array_new();
    g_ptr_array_add(sheets, &sheet);
    g_autoptr(GArray) captions = g_array_new(FALSE, TRUE, sizeof(Caption));
    g_array_set_size(captions, 1);
    return read_sheets(sheets, captions, sink, error);
}

gboolean any_table_read(Grid *grid, Sink *sink, GError **error)
{
    Row *header = grid->rows->pdata[0];
    if (grid->open_quote_line || header->count > LIMIT_TABLE_COLUMNS)
        return long_table_read(grid, sink, error); /* for its error message */
    g_autoptr(GPtrArray) titles = interned_cells(header);
    if (!picks_check(sink, titles, header->line, error))
        return FALSE;
    g_autoptr(GPtrArray) picked = picks_retitle(sink->options->picks, titles);
    gboolean declares_results = FALSE;
    ARRAY_FOREACH(const char, title, sink->options->picks ? picked : NULL) {
        declares_results |= text_after(title, "variant:") || text_after(title, "metric:");
        header->cells[title_index] =
            text_equal(title, SKIPPED_TITLE) ? "" : title_without_role(title);
    }
    if (long_table_is_header(header) && !declares_results)
        return long_table_read(grid, sink, error);
    return read_grid_as_wide(grid, titles, sink, error);
}
