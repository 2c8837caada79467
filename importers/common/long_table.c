#include "importers/common/long_table.h"

#include "base/error.h"
#include "importers/common/long_rows.h"
#include "importers/common/picks.h"
#include "model/facts.h"
#include "model/grounds.h"

gboolean long_table_is_header(const Row *row)
{
    for (guint i = 0; i < row->count; i++)
        if (long_rows_value_unit(row->cells[i]))
            return TRUE;
    return FALSE;
}

static void survey_named_column(LongTable *table, const Row *row)
{
    NamedColumn *named = &table->named;
    const char *metric = table->sink->options->metric;
    if (g_ascii_strcasecmp(row_cell(row, table->columns[METRIC]), metric) == 0) {
        named->column = -1;
        return;
    }
    const Labels *others = NULL;
    for (guint i = 0; i < table->label_columns->len; i++) {
        int column = g_array_index(table->label_columns, int, i);
        if (column != named->column)
            others = labels_with(others, table->header->cells[column], row_cell(row, column));
    }
    const char *own = text_intern_string(row_cell(row, named->column));
    const char *before = g_hash_table_lookup(named->values, others);
    if (before && before != own && !named->varying_line)
        named->varying_line = row->line;
    g_hash_table_insert(named->values, (gpointer)others, (gpointer)own);
}

/* Gathers what must be known of the whole table before any row can be read. */
static void survey_rows(LongTable *table, const Grid *grid)
{
    ARRAY_FOREACH(const Row, row, grid->rows) {
        if (!long_rows_holds_a_run(table, row))
            continue;
        decimal_mark_observe(&table->marks_seen, row_cell(row, table->columns[VALUE]), row->line);
        if (grid->delimiter != ',' && !is_export(table))
            decimal_mark_observe_metric(&table->marks_seen, row_cell(row, table->columns[VALUE]),
                                        row_cell(row, table->columns[METRIC]));
        if (table->named.column >= 0)
            survey_named_column(table, row);
        if (table->remarks)
            remark_survey_add(table->remarks, row);
    }
}

static gboolean finish_survey(LongTable *table, char delimiter, GError **error)
{
    if (table->named.column >= 0 && table->named.varying_line) {
        const char *title = table->header->cells[table->named.column];
        sink_error(table->sink, error, table->named.varying_line,
                   "--metric names the column \"%s\", which varies within a case, but the "
                   "figures are those of \"value\"",
                   title);
        return error_hint(
            error, "To measure \"%s\", add %s. If it is a label, give --metric another name.",
            title, picks_option("value", SKIPPED_TITLE));
    }
    table->note_column = table->remarks ? remark_survey_column(table->remarks) : -1;
    for (guint i = table->label_columns->len; i-- > 0;)
        if (g_array_index(table->label_columns, int, i) == table->note_column)
            g_array_remove_index(table->label_columns, i);
    return decimal_mark_settle(&table->marks_seen, table->sink, delimiter, error);
}

/* Whether each row is a whole run, whose revision no later row can change by naming a commit. */
static gboolean has_independent_rows(const LongTable *table)
{
    const int *columns = table->columns;
    return columns[RUN] < 0 && columns[ROUND] < 0 && columns[RUN_ID] < 0 && columns[COMMIT] < 0 &&
           !table->given.commit && !table->given.join_key && !table->given.run;
}

/* A batch may end between two runs, but never between two rows of one. */
static gboolean make_room_before(LongTable *table, const Row *row, GError **error)
{
    const char *id = long_rows_run_id(table, row);
    if (is_export(table) && id && !text_equal(id, table->last_id->str))
        g_string_assign(table->last_id, id);
    else if (!has_independent_rows(table))
        return TRUE;
    return sink_make_room(table->sink, error);
}

static gboolean read_rows(LongTable *table, const Grid *grid, GError **error)
{
    table->labelled_row = NULL;
    ARRAY_FOREACH(const Row, row, grid->rows) {
        if (!long_rows_holds_a_run(table, row))
            continue;
        if (!make_room_before(table, row, error))
            return FALSE;
        const char *text = row_cell(row, table->columns[EXACT]);
        g_autoptr(json_t) exact = *text ? json_parse(text, strlen(text), 0, NULL) : NULL;
        if (*text && !json_is_object(exact))
            return sink_error(table->sink, error, row->line,
                              EXPORT_COLUMN_PREFIX "exact is not a JSON object");
        table->exact = exact;
        table->rows++;
        table->rows_exported += json_number_value(json_object_get(exact, EXPORT_ROWS));
        if (!long_rows_read(table, row, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean check_quotes(const Grid *grid, const Sink *sink, GError **error)
{
    if (grid->open_quote_line)
        return sink_error(sink, error, grid->open_quote_line, "a double quote is never closed");
    return TRUE;
}

static void table_clear(LongTable *table)
{
    if (!table->sink)
        return;
    g_array_unref(table->label_columns);
    g_hash_table_unref(table->named.values);
    g_string_free(table->last_id, TRUE);
    g_clear_pointer(&table->remarks, remark_survey_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LongTable, table_clear)

/* FIRST starts with the header, and must outlive TABLE. */
static gboolean begin_table(LongTable *table, const Grid *first, Sink *sink, GError **error)
{
    if (!check_quotes(first, sink, error))
        return FALSE;
    g_autofree char *key = g_uuid_string_random();
    *table = (LongTable){.sink = sink,
                         .given = sink->place,
                         .header = first->rows->pdata[0],
                         .label_columns = g_array_new(FALSE, FALSE, sizeof(int)),
                         .named = {.column = -1, .values = g_hash_table_new(NULL, NULL)},
                         .last_id = g_string_new(NULL),
                         .key = text_intern_string(key)};
    if (!long_rows_read_header(table, error))
        return FALSE;
    /* An export has its labels as they were stored, and --pick says which columns are labels. */
    if (!is_export(table) && !sink->options->picks && !sink->options->columns)
        table->remarks = remark_survey_new(table->header, table->columns[VALUE]);
    for (guint i = 0; sink->options->metric && i < table->label_columns->len; i++) {
        int column = g_array_index(table->label_columns, int, i);
        if (g_ascii_strcasecmp(table->header->cells[column], sink->options->metric) == 0)
            table->named.column = column;
    }
    return TRUE;
}

static void notice_missing_rows(const LongTable *table)
{
    const Sink *sink = table->sink;
    /* This is no error, since people also take rows out of an export on purpose. */
    if (table->rows < table->rows_exported)
        results_notice(sink->results,
                       "%s has only %.0f of the %.0f rows that were exported; it was cut short, or "
                       "rows were taken out",
                       sink->source->name, table->rows, table->rows_exported);
    if (table->empty_rows)
        results_notice(sink->results, "%s:%d: no value in this row%s", sink->source->name,
                       table->first_empty_line,
                       table->empty_rows > 1 ? text_intern(" and %d more", table->empty_rows - 1)
                                             : "");
}

static gboolean survey_and_read(LongTable *table, const Grid *grid, GError **error)
{
    survey_rows(table, grid);
    return finish_survey(table, grid->delimiter, error) && read_rows(table, grid, error);
}

gboolean long_table_read(const Grid *grid, Sink *sink, GError **error)
{
    g_auto(LongTable) table = {0};
    if (!begin_table(&table, grid, sink, error) || !survey_and_read(&table, grid, error))
        return FALSE;
    notice_missing_rows(&table);
    return TRUE;
}

gboolean long_table_check_last_row(const Grid *grid, const Row *header, const Sink *sink,
                                   GError **error)
{
    const Row *last = array_at(grid->rows, grid->rows->len - 1);
    if (last && last->width < header->count && *last->cells[0] != '#')
        return long_rows_refuse_cut(sink, last->line, error);
    return TRUE;
}

gboolean long_table_read_text(GridText text, gboolean lacks_line_end, Sink *sink, GError **error)
{
    g_autoptr(Grid) first = grid_parse_some(&text);
    const Row *header = first->rows->pdata[0];
    if (lacks_line_end && !text.length && !long_table_check_last_row(first, header, sink, error))
        return FALSE;
    g_auto(LongTable) table = {0};
    if (!begin_table(&table, first, sink, error))
        return FALSE;
    survey_rows(&table, first);
    for (GridText rest = text; rest.length;) {
        g_autoptr(Grid) grid = grid_parse_some(&rest);
        if (lacks_line_end && !rest.length && !long_table_check_last_row(grid, header, sink, error))
            return FALSE;
        if (!check_quotes(grid, sink, error))
            return FALSE;
        survey_rows(&table, grid);
    }
    if (!finish_survey(&table, text.delimiter, error))
        return FALSE;

    if (has_independent_rows(&table))
        sink_allow_batches(sink);
    if (!read_rows(&table, first, error))
        return FALSE;
    while (text.length) {
        g_autoptr(Grid) grid = grid_parse_some(&text);
        if (!read_rows(&table, grid, error))
            return FALSE;
    }
    notice_missing_rows(&table);
    return TRUE;
}

/* An export ends with a line end. Without it, any cell may be only the start of what it was. */
static gboolean check_line_end(const Reader *reader, const Sink *sink, GError **error)
{
    if (reader_line_is_cut(reader))
        return long_rows_refuse_cut(sink, reader_line_number(reader), error);
    return TRUE;
}

gboolean long_table_read_export(Reader *reader, char delimiter, Sink *sink, GError **error)
{
    g_autoptr(Grid) first = grid_read_some(reader, delimiter);
    g_auto(LongTable) table = {0};
    if (!check_line_end(reader, sink, error) || !begin_table(&table, first, sink, error) ||
        !survey_and_read(&table, first, error))
        return FALSE;
    while (*reader_peek(reader, 1)) {
        g_autoptr(Grid) grid = grid_read_some(reader, delimiter);
        if (!check_line_end(reader, sink, error) || !check_quotes(grid, sink, error) ||
            !survey_and_read(&table, grid, error))
            return FALSE;
    }
    notice_missing_rows(&table);
    return TRUE;
}
