#include "model/table.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>

Table *table_new(void)
{
    Table *table = g_rc_box_new(Table);
    *table = (Table){.columns = g_array_new(FALSE, FALSE, sizeof(Column)),
                     .cells = g_array_new(FALSE, FALSE, sizeof(Cell)),
                     .details = g_array_new(FALSE, FALSE, sizeof(Detail)),
                     .titles = g_string_chunk_new(256),
                     .texts = g_string_chunk_new(4096)};
    return table;
}

Table *table_with_columns(const char *const *titles)
{
    Table *table = table_new();
    for (; *titles; titles++)
        table_add_column(table, *titles);
    return table;
}

Table *table_share(Table *table)
{
    return g_rc_box_acquire(table);
}

static void table_clear(gpointer data)
{
    Table *table = data;
    g_array_unref(table->columns);
    g_array_unref(table->cells);
    g_array_unref(table->details);
    g_string_chunk_free(table->titles);
    g_string_chunk_free(table->texts);
}

void table_free(Table *table)
{
    g_rc_box_release_full(table, table_clear);
}

Column *table_add_column(Table *table, const char *title)
{
    g_assert(table->cells->len == 0);
    Column column = {.title = g_string_chunk_insert(table->titles, title)};
    g_array_append_val(table->columns, column);
    return &g_array_index(table->columns, Column, table->columns->len - 1);
}

Cell *table_add_cell(Table *table, const char *text, CellKind kind)
{
    Cell cell = {.text = text ? g_string_chunk_insert(table->texts, text) : "",
                 .kind = text ? kind : CELL_NULL};
    if (cell.kind == CELL_NUMBER)
        g_array_index(table->columns, Column, table->cells->len % table->columns->len)
            .aligns_right = TRUE;
    g_array_append_val(table->cells, cell);
    return &g_array_index(table->cells, Cell, table->cells->len - 1);
}

Cell *table_add_text(Table *table, const char *text)
{
    return table_add_cell(table, text, CELL_TEXT);
}

Cell *table_add_printf(Table *table, const char *format, ...)
{
    g_autofree char *text = TEXT_FORMAT_ARGUMENTS(format);
    return table_add_text(table, text);
}

Cell *table_add_number(Table *table, double value)
{
    return table_add_cell(table, isfinite(value) ? number_exact(value).text : NULL, CELL_NUMBER);
}

void table_add_detail(Table *table, guint row, DetailKind kind, const char *title, const char *text)
{
    if (!text)
        return;
    Detail detail = {.row = row,
                     .kind = kind,
                     .title = g_string_chunk_insert_const(table->texts, title),
                     .text = g_string_chunk_insert_const(table->texts, text)};
    g_array_append_val(table->details, detail);
}

guint table_row_count(const Table *table)
{
    return table->columns->len ? table->cells->len / table->columns->len : 0;
}

void table_drop_rows(Table *table)
{
    g_array_set_size(table->cells, 0);
    g_array_set_size(table->details, 0);
    g_string_chunk_clear(table->texts);
}
