#include "importers/text/plain_sheet.h"

#include "base/text.h"
#include "importers/text/cells.h"
#include "model/metric.h"
#include "model/names.h"

#include <string.h>

typedef struct {
    guint figures, sizes, remarks;
    const SheetRow *in_minutes; /* or in millions: "1.2m" */
} Census;

static Census census_of(const Sheet *sheet, guint column)
{
    Census census = {0};
    ARRAY_FOREACH(const SheetRow, row, sheet->rows) {
        const char *cell = array_at(row->cells, column);
        if (text_is_empty(cell) || row->is_summary)
            continue;
        if (cell_is_plain_number(cell)) {
            census.figures++;
            continue;
        }
        if (!cell_is_figure(cell))
            continue;
        census.figures++;
        census.sizes += cell_is_size(cell);
        census.remarks += cell_remark(cell) != NULL;
        if (text_equal(cell + strspn(cell, G_CSET_DIGITS ".,"), "m"))
            census.in_minutes = row;
    }
    return census;
}

/* "1M" and "100 (cached)" look like figures, but they may name the rows. */
static gboolean names_rows(const Sheet *sheet, const Census *census, guint column)
{
    const char *title = sheet->titles->pdata[column];
    if (census[column].sizes + census[column].remarks == 0 || cell_names_side(title) ||
        metric_is_well_known(title) || name_is_reserved(title) || text_equal(title, "-") ||
        text_after(title, "label:"))
        return FALSE;
    guint others = 0, alike = 0;
    for (guint i = 0; i < sheet->titles->len; i++) {
        others += i != column && census[i].figures > 0;
        alike += i != column && census[i].sizes > 0;
    }
    if (others == 0)
        return FALSE;
    if (column == 0 && (!*title || cell_names_side(sheet->titles->pdata[1])))
        return TRUE;
    if (census[column].sizes == 0)
        return column == 0 && name_is_parameter(title);
    return name_is_parameter(title) || (alike == 0 && column + 1 < sheet->titles->len);
}

static void part_remarks(Sheet *sheet, guint column)
{
    ARRAY_FOREACH(SheetRow, row, sheet->rows) {
        const char *cell = array_at(row->cells, column), *remark = cell ? cell_remark(cell) : NULL;
        if (!remark)
            continue;
        if (!row->remarks)
            row->remarks = g_ptr_array_new();
        g_ptr_array_set_size(row->remarks, (int)row->cells->len);
        row->remarks->pdata[column] = (gpointer)text_intern_string(text_skip_spaces(remark));
        row->cells->pdata[column] = (gpointer)text_intern_span(cell, remark - cell);
    }
}

static const char *without_colon(const char *text)
{
    if (!g_str_has_suffix(text, ":"))
        return text;
    g_autofree char *name = g_strchomp(g_strndup(text, strlen(text) - 1));
    return text_intern_string(name);
}

static gboolean has_sides_down(const Sheet *sheet)
{
    ARRAY_FOREACH(const SheetRow, row, sheet->rows) {
        const char *cell = sheet_cell(row, 0);
        if (!row->is_summary && cell_names_side(cell) && !cell_is_figure(cell))
            return TRUE;
    }
    return FALSE;
}

static void drop_colons(Sheet *sheet)
{
    gboolean has_colons = g_str_has_suffix(sheet->titles->pdata[0], ":");
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        has_colons |= g_str_has_suffix(sheet_cell(row, 0), ":");
    if (!has_colons || !has_sides_down(sheet))
        return;
    sheet->titles->pdata[0] = (gpointer)without_colon(sheet->titles->pdata[0]);
    ARRAY_FOREACH(SheetRow, row, sheet->rows)
        row->cells->pdata[0] = (gpointer)without_colon(row->cells->pdata[0]);
}

/* The 8 of "8", "8 clients" or "clients=8", or NULL. Sets *KEY if the title has one. */
static const char *number_in_title(const char *title, const char **key)
{
    static GRegex *regex;
    text_regex(&regex, "(?J)^(?:(?<n>\\d+[kKM]?) (?<key>\\w+)|(?<key>\\w+) ?= ?(?<n>\\d\\w*))$");
    if (cell_is_figure(title))
        return title;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, title, 0, &match))
        return NULL;
    g_autofree char *name = g_match_info_fetch_named(match, "key");
    g_autofree char *number = g_match_info_fetch_named(match, "n");
    if (!name_is_parameter(name))
        return NULL;
    /* "1 client" stands beside "8 clients". */
    if (!*key || strlen(name) > strlen(*key))
        *key = text_intern_string(name);
    return text_intern_string(number);
}

/* The values of a label that the titles after the first are, or NULL if they are runs or words. */
static GPtrArray *cases_across(const Sheet *sheet, const char **key)
{
    const char *corner = sheet->titles->pdata[0];
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    gboolean count_runs = TRUE;
    for (guint i = 1; i < sheet->titles->len; i++) {
        const char *number = number_in_title(sheet->titles->pdata[i], key);
        if (!number)
            return NULL;
        g_ptr_array_add(cases, (gpointer)number);
        count_runs = count_runs && number == text_intern("%u", i);
    }
    if (!*key && count_runs && !name_is_parameter(corner))
        return NULL;
    if (!*key)
        *key = *corner && !name_is_reserved(corner) ? corner + strspn(corner, "# ") : "column";
    return g_steal_pointer(&cases);
}

/* A row for each side under "1 8 64" becomes a row for each figure, which keeps its line. */
static void turn_cases_down(Sheet *sheet)
{
    const char *key = NULL;
    g_autoptr(GPtrArray) cases = cases_across(sheet, &key);
    if (!cases || cases->len == 0 || !has_sides_down(sheet))
        return;
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        if (!row->is_summary && row->cells->len != sheet->titles->len)
            return;
    g_autoptr(GPtrArray) rows = sheet->rows;
    int last_line = sheet->last_line;
    sheet->rows = g_ptr_array_new_with_free_func(sheet_row_free);
    g_ptr_array_unref(sheet->titles);
    sheet->titles = text_array(WORDS(text_intern_string("variant"), text_intern("label:%s", key),
                                     text_intern_string("value")));
    ARRAY_FOREACH(const SheetRow, row, rows)
        ARRAY_FOREACH(const char, value, row->is_summary ? NULL : cases) {
            g_autoptr(GPtrArray) cells =
                text_array(WORDS(row->cells->pdata[0], value, row->cells->pdata[value_index + 1]));
            sheet_add_row(sheet, row->line, cells, FALSE);
        }
    sheet->last_line = last_line;
}

void sheet_make_plain(Sheet *sheet)
{
    if (sheet->titles->len > 1) {
        drop_colons(sheet);
        turn_cases_down(sheet);
    }
    guint width = sheet->titles->len, sizes = 0;
    g_autofree Census *census = g_new(Census, width);
    for (guint i = 0; i < width; i++)
        census[i] = census_of(sheet, i);
    const SheetRow *in_minutes = NULL;
    for (guint i = 0; i < width; i++) {
        const char *title = sheet->titles->pdata[i];
        if (names_rows(sheet, census, i))
            sheet->titles->pdata[i] = (gpointer)text_intern("label:%s", *title ? title : "row");
        if (text_after(sheet->titles->pdata[i], "label:") || text_equal(title, "-"))
            continue;
        if (census[i].remarks > 0)
            part_remarks(sheet, i);
        sizes += census[i].sizes;
        if (census[i].in_minutes && !name_is_parameter(title))
            in_minutes = census[i].in_minutes;
    }
    if (sizes > 0 && in_minutes && !sheet->doubt.cause)
        sheet->doubt = (SheetDoubt){.line = in_minutes->line,
                                    .cause = "\"m\" could be minutes or millions",
                                    .hint = "Write min or M, or skip the column with --columns."};
}
