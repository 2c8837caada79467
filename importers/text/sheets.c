#include "importers/text/sheets.h"

void sheet_row_free(gpointer data)
{
    SheetRow *row = data;
    g_ptr_array_unref(row->cells);
    g_clear_pointer(&row->remarks, g_ptr_array_unref);
    g_free(row);
}

Sheet *sheet_new(int line, char delimiter, GPtrArray *titles)
{
    Sheet sheet = {.line = line,
                   .last_line = line,
                   .delimiter = delimiter,
                   .titles = titles,
                   .rows = g_ptr_array_new_with_free_func(sheet_row_free)};
    return g_memdup2(&sheet, sizeof sheet);
}

void sheet_add_row(Sheet *sheet, int line, GPtrArray *cells, gboolean is_summary)
{
    SheetRow row = {.line = line, .cells = g_ptr_array_ref(cells), .is_summary = is_summary};
    g_ptr_array_add(sheet->rows, g_memdup2(&row, sizeof row));
    sheet->last_line = line;
}

SheetDoubt sheet_doubt_of_columns(int line, const char *cause)
{
    return (SheetDoubt){.line = line,
                        .cause = cause,
                        .hint = "Give each column a title, or name them with --columns, as in "
                                "--columns clients,head,patched."};
}

void sheet_free(gpointer data)
{
    Sheet *sheet = data;
    g_ptr_array_unref(sheet->titles);
    g_ptr_array_unref(sheet->rows);
    g_free(sheet);
}
