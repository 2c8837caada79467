#include "importers/text/sheets.h"

#include "base/text.h"
#include "importers/text/cells.h"

/* The most titles that a hint lists. */
enum { MOST_SHOWN = 40 };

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

void sheet_doubt(Sheet *sheet, int line, const char *cause, const char *hint)
{
    if (!sheet->doubt.cause)
        sheet->doubt = (SheetDoubt){.line = line, .cause = cause, .hint = hint};
}

void sheet_free(gpointer data)
{
    Sheet *sheet = data;
    g_ptr_array_unref(sheet->titles);
    g_ptr_array_unref(sheet->rows);
    g_free(sheet);
}

void page_add_sheet(Page *page, Sheet *sheet)
{
    g_ptr_array_add(page->sheets, sheet);
    for (int line = sheet->line; line <= sheet->last_line; line++) {
        page_line(page, line)->is_in_table = !sheet->is_list;
        page_line(page, line)->is_in_list = sheet->is_list;
    }
}

static gboolean has_words(const PageLine *line)
{
    return !cells_is_blank(line->text) && !cells_is_rule(line->text);
}

int page_line_above(const Page *page, int line)
{
    for (const PageLine *above; (above = page_line(page, --line));) {
        if (above->is_in_table || above->is_in_list)
            break;
        if (has_words(above))
            return line;
    }
    return 0;
}

int page_line_below(const Page *page, int line)
{
    int depth = page_line(page, line)->depth;
    for (const PageLine *below; (below = page_line(page, ++line)) && !below->starts_part;)
        if (has_words(below))
            return below->depth == depth ? line : 0;
    return 0;
}

gboolean page_has_gap(const Page *page, int upper, int lower)
{
    while (++upper < lower)
        if (cells_is_blank(page_text(page, upper)))
            return TRUE;
    return FALSE;
}

const char *page_lines_option(const Page *page, int first, int last)
{
    int above = page_line_above(page, first);
    if (text_says(page_text(page, above), "^[^,;]*:\\W*$"))
        first = above;
    return text_intern("--lines %d-%d", first, last);
}

const char *page_columns_hint(const Page *page, int first, int last, const GPtrArray *cells)
{
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    guint figures = cells_count_figures(cells, 0), labels = 0, results = 0;
    gboolean is_of_side = cell_names_side(cells->pdata[0]);
    /* Three figures and no words are most often a setting and two sides. */
    gboolean starts_with_setting = figures > 2 && cell_is_figure(cells->pdata[0]);
    figures -= starts_with_setting;
    ARRAY_FOREACH(const char, cell, cells) {
        const char *title = "-";
        if (cell_index == 0 && is_of_side)
            title = "variant";
        else if (cell_is_figure(cell) && (cell_index > 0 || !starts_with_setting))
            title = figures == 1     ? "value"
                    : is_of_side     ? text_intern("case=%u", ++results)
                    : results++ == 0 ? "head"
                    : figures == 2   ? "patched"
                                     : text_intern("v%u", results - 1);
        else if (!cell_is_change(cell))
            title = labels++ == 0 ? "case" : text_intern("case_%u", labels);
        g_ptr_array_add(titles, (gpointer)title);
    }
    g_autofree char *list = text_join(titles, ",");
    return text_intern("Say what the columns are, as in %s --columns %s.",
                       page_lines_option(page, first, last),
                       titles->len > MOST_SHOWN ? text_excerpt(list).text : list);
}
