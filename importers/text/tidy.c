/*
 * A remark is parted from its figure, except in a first column of labels, as in "100 (cached)".
 *
 * Names such as "master, 8 clients" and "patched, 8 clients" are a side and a case, because two
 * sides share the rest. In a list where they share none, and one name is a side's, each whole name
 * is a side.
 *
 * A row with nothing but its first cell is a heading, and labels the rows under it as their
 * `group`.
 */
#include "importers/text/tidy.h"

#include "base/text.h"
#include "importers/text/aggregates.h"
#include "importers/text/cells.h"
#include "importers/text/titles.h"

#include <string.h>

static void insert_column(Sheet *sheet, guint column, const char *title)
{
    g_ptr_array_insert(sheet->titles, (int)column, (gpointer)text_intern_string(title));
    ARRAY_FOREACH(SheetRow, row, sheet->rows)
        if (row->cells->len + 1 == sheet->titles->len)
            g_ptr_array_insert(row->cells, (int)column, (gpointer)text_intern_string(""));
}

static gboolean is_heading(const Sheet *sheet, const SheetRow *row)
{
    for (guint i = 1; i < row->cells->len; i++)
        if (*sheet_cell(row, i))
            return FALSE;
    return sheet->delimiter == '|' && !cell_is_number(sheet_cell(row, 0));
}

static void label_groups(Sheet *sheet)
{
    gboolean has_headings = FALSE;
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        has_headings |= is_heading(sheet, row);
    const char *group = text_intern_string("");
    ARRAY_FOREACH(SheetRow, row, has_headings ? sheet->rows : NULL) {
        if (is_heading(sheet, row)) {
            group = sheet_cell(row, 0);
            row->is_summary = TRUE;
        }
        g_ptr_array_add(row->cells, (gpointer)group);
    }
    if (has_headings)
        g_ptr_array_add(sheet->titles, (gpointer)text_intern_string("label:group"));
}

/* The side that NAME starts or ends with, or NULL. Sets *REST to its other words. */
static const char *split_side(const char *name, const char **rest)
{
    static const char *const patterns[] = {
        "^(?<side>(?:(?:with(?:out)?|(?:before|after)(?= patch)) (?:the )?)?[\\pL\\d.]+(?: ?\\+ "
        "?\\w+)?)(?:$|[\\s_,:(-]+(?<rest>[^()]*|.*?)\\)?$)",
        "^(?<rest>.*?)[\\s_,:(-]+(?:on )?(?<side>(?:with(?:out)? (?:the )?)?[\\pL\\d.]+)\\)?$"};
    for (size_t i = 0; *name && i < G_N_ELEMENTS(patterns); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(text_caseless_regex(patterns[i]), name, 0, &match))
            continue;
        g_autofree char *side = g_match_info_fetch_named(match, "side");
        g_autofree char *others = g_match_info_fetch_named(match, "rest");
        *rest = text_intern_string(others ? others : "");
        if (cell_names_side(side))
            return text_intern_string(side);
    }
    return NULL;
}

static gboolean sides_share_cases(const Sheet *sheet, guint column)
{
    g_autoptr(GHashTable) sides = g_hash_table_new(NULL, NULL); /* by case */
    gboolean share = FALSE;
    ARRAY_FOREACH(const SheetRow, row, sheet->rows) {
        const char *rest,
            *side = row->is_summary ? NULL : split_side(sheet_cell(row, column), &rest);
        if (!side && !row->is_summary && !sheet->is_list)
            return FALSE;
        if (!side || !*rest)
            continue;
        const char *other = g_hash_table_lookup(sides, rest);
        share |= other && other != side;
        g_hash_table_insert(sides, (gpointer)rest, (gpointer)side);
    }
    return share;
}

/* Moves what names a side from the column CASES to the column SIDES. */
static void move_sides(Sheet *sheet, guint cases, guint sides, gboolean is_shared)
{
    ARRAY_FOREACH(SheetRow, row, sheet->rows) {
        if (row->is_summary || row->cells->len != sheet->titles->len || *sheet_cell(row, sides))
            continue;
        const char *rest, *name = sheet_cell(row, cases);
        const char *side = is_shared ? split_side(name, &rest) : NULL;
        row->cells->pdata[sides] = (gpointer)(side ? side : name);
        row->cells->pdata[cases] = (gpointer)(side ? rest : text_intern_string(""));
    }
}

static void find_sides(Sheet *sheet)
{
    guint names = sheet->is_list ? LIST_CASE : 0;
    gboolean has_side = FALSE, is_shared = sides_share_cases(sheet, names);
    ARRAY_FOREACH(const SheetRow, row, sheet->is_list ? sheet->rows : NULL)
        has_side |= cell_names_side(sheet_cell(row, LIST_CASE));
    if (sheet->is_list && (has_side || is_shared))
        move_sides(sheet, LIST_CASE, LIST_VARIANT, is_shared);
    ARRAY_FOREACH(const char, title, sheet->titles)
        is_shared &= !title_is_side(title) || title_index == 0;
    if (!sheet->is_list && is_shared && !strchr(",;", sheet->delimiter)) {
        insert_column(sheet, 1, "label:case");
        ARRAY_FOREACH(SheetRow, row, sheet->rows)
            if (!row->is_summary && row->cells->len == sheet->titles->len) {
                row->cells->pdata[1] = row->cells->pdata[0];
                row->cells->pdata[0] = (gpointer)text_intern_string("");
            }
        move_sides(sheet, 1, 0, TRUE);
    }
}

static void drop_colon(gpointer *cell)
{
    if (!g_str_has_suffix(*cell, ":"))
        return;
    g_autofree char *name = g_strchomp(g_strndup(*cell, strlen(*cell) - 1));
    *cell = (gpointer)text_intern_string(name);
}

static void part_remarks(const Sheet *sheet, SheetRow *row)
{
    for (guint i = 0; i < MIN(row->cells->len, sheet->titles->len); i++) {
        const char *cell = row->cells->pdata[i], *remark = cell_remark(cell);
        const char *title = sheet->titles->pdata[i];
        if (!remark ||
            (sheet->is_list ? i != LIST_VALUE
                            : title_is_label(title) || (i == 0 && !title_is_known(title))))
            continue;
        if (!row->remarks)
            row->remarks = g_ptr_array_new();
        g_ptr_array_set_size(row->remarks, (int)row->cells->len);
        row->remarks->pdata[i] = (gpointer)text_intern_string(text_skip_spaces(remark));
        row->cells->pdata[i] = (gpointer)text_intern_span(cell, remark - cell);
    }
}

void sheet_tidy(Sheet *sheet)
{
    drop_colon(&sheet->titles->pdata[0]);
    ARRAY_FOREACH(SheetRow, row, sheet->rows) {
        drop_colon(&row->cells->pdata[0]);
        part_remarks(sheet, row);
    }
    if (sheet->doubt.cause && !sheet->is_list)
        return;
    aggregates_keep_queries(sheet);
    label_groups(sheet);
    find_sides(sheet);
}
