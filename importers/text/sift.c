/*
 * A mail also has tables of settings, profiles and the results of queries. So a table among other
 * text is read only if it names a side or what was measured, in its titles, its cells or its
 * caption.
 *
 * A list is read if it is of sides, by its names or its headings. One without sides is read only
 * where nothing else is, and if its figures have units or metrics. A list whose figures are all in
 * a table only sums that up.
 *
 * Rows of figures that no header fits, and lists of percentages, are named with what would help.
 */
#include "importers/text/sift.h"

#include "base/text.h"
#include "importers/text/captions.h"
#include "importers/text/cells.h"
#include "importers/text/tables.h"
#include "importers/text/titles.h"

#include <string.h>

enum { MOST_LISTED = 20 };

/* Whole seconds are more often how long a test ran than what it found. */
#define RESULT                                                                                     \
    "\\b\\d+ ?(?:[kKM] ?)?(?:tps|qps|nopm|tpm|ops/s|[kMG]i?B/s|ms|us|µs|ns|msec)\\b|"             \
    "\\d\\.\\d+ ?(?:s|secs?|seconds)\\b|\\b(?:tps|qps|nopm|latency) ?[=:] ?\\d|\\d ?\\pL* "        \
    "(?:->|→) \\d"

static void pass_over(Page *page, int line, const char *cause, const char *hint)
{
    g_array_append_vals(page->passed, &(SheetDoubt){.line = line, .cause = cause, .hint = hint}, 1);
}

/* pgverdict's own mail has tables of counters and of functions, each row in a unit of its own. */
static gboolean is_aside(const Page *page, const Sheet *sheet)
{
    static const char *const asides[][2] = {{"What else changed", "counter"},
                                            {"Where the time went", "function"}};
    const PageLine *line = page_line(page, sheet->line);
    for (size_t i = 0; i < G_N_ELEMENTS(asides); i++)
        if (text_equal(array_at(sheet->titles, 0), asides[i][1]))
            return text_equal(line->section, asides[i][0]) ||
                   text_equal(line->subsection, asides[i][0]);
    return FALSE;
}

static gboolean names_results(const Page *page, const Sheet *sheet, const Caption *caption)
{
    gboolean is_of_query =
        text_says(page_text(page, sheet->last_line + 1), "^\\s*\\(\\d+ rows?\\)");
    if (text_says(sheet->titles->pdata[0], "^(?:setting|parameter|option|guc|config\\w*)s?$") &&
        sheet->titles->len == 2 && !title_read(sheet->titles->pdata[1]).metric)
        return FALSE;
    ARRAY_FOREACH(const char, title, sheet->titles)
        if (title_is_side(title) && cell_is_number(sheet_cell(sheet->rows->pdata[0], title_index)))
            return TRUE;
    ARRAY_FOREACH(const char, title, sheet->titles) {
        WideColumn column = title_read(title);
        gboolean has_side = FALSE, has_metric = FALSE;
        guint figures = 0, measured = 0;
        ARRAY_FOREACH(const SheetRow, row, sheet->rows) {
            const char *cell = sheet_cell(row, title_index);
            has_side |= cell_names_side(cell);
            has_metric |= title_index == 0 && title_names_measure(cell);
            figures += cell_is_figure(cell);
            measured += cell_is_measured(cell);
        }
        if (has_side || has_metric)
            return TRUE;
        if (figures && !is_of_query &&
            (2 * measured > figures || column.metric || column.unit || column.run ||
             title_is_run(title)))
            return TRUE;
    }
    return caption->variant || caption->has_measure;
}

/* Whether the page has more than those lines, their caption and psql's count of them. */
static gboolean has_text_beside(const Page *page, int first, int last)
{
    int above = page_line_above(page, first);
    if (above && text_says(page_text(page, above), "^[^,;]*$"))
        first = above;
    for (int line = 1; page_line(page, line); line = line + 1 == first ? last + 1 : line + 1)
        if ((line < first || line > last) &&
            text_says(page_text(page, line), "^(?!\\s*(?:\\(\\d+ rows?\\)|```)).*\\w"))
            return TRUE;
    return FALSE;
}

static gboolean is_measured(const SheetRow *row)
{
    return cell_is_measured(sheet_cell(row, LIST_VALUE)) || *sheet_cell(row, LIST_METRIC) ||
           *sheet_cell(row, LIST_UNIT);
}

static gboolean has_own_side(const Sheet *list)
{
    ARRAY_FOREACH(const SheetRow, row, list->rows)
        if (*sheet_cell(row, LIST_VARIANT))
            return TRUE;
    return FALSE;
}

/* Beside measured figures, or under a name that says nothing of a test, a number is a setting. */
static void drop_settings(Page *page, Sheet *list, const Caption *caption)
{
    gboolean has_measured = FALSE, has_dropped = FALSE;
    ARRAY_FOREACH(const SheetRow, row, list->rows)
        has_measured |= is_measured(row) && !row->is_summary;
    g_autoptr(GPtrArray) rows = list->rows;
    g_ptr_array_set_free_func(rows, NULL);
    list->rows = g_ptr_array_new_with_free_func(sheet_row_free);
    ARRAY_FOREACH(SheetRow, row, rows) {
        const char *name = sheet_cell(row, LIST_CASE);
        const char *side = sheet_cell(row, LIST_VARIANT);
        gboolean is_of_side = *side && !text_equal(side, "before") && !text_equal(side, "after");
        gboolean is_of_test =
            !*name || is_of_side || caption->has_measure || strpbrk(name, G_CSET_DIGITS);
        if (row->is_summary || is_measured(row) || (!has_measured && is_of_test)) {
            g_ptr_array_add(list->rows, row);
            continue;
        }
        if (!has_dropped && (has_measured || caption->variant || *side))
            pass_over(page, row->line,
                      "this item, like any other such in its list, is no time or rate", NULL);
        has_dropped = TRUE;
        sheet_row_free(row);
    }
}

static gboolean sums_up_tables(const Sheet *list, GHashTable *cells)
{
    ARRAY_FOREACH(const SheetRow, row, list->rows)
        if (!g_hash_table_contains(cells, sheet_cell(row, LIST_VALUE)))
            return FALSE;
    return TRUE;
}

/* Without a side, "Q1: 100 110" may be two runs or two sides. */
static gboolean is_plain_list(const Sheet *list)
{
    const SheetRow *above = NULL;
    ARRAY_FOREACH(const SheetRow, row, list->rows) {
        if (!row->is_summary &&
            (!is_measured(row) || (above && above->line == row->line &&
                                   *sheet_cell(row, LIST_CASE) && !*sheet_cell(row, LIST_METRIC))))
            return FALSE;
        above = row;
    }
    return TRUE;
}

/* What the page's other blocks are, by which each is judged. */
typedef struct {
    GHashTable *cells; /* of its tables, if it has lists */
    GHashTable *sides; /* of its lists */
    guint tables, plain_figures;
} Company;

static gboolean keeps_table(Page *page, const Sheet *sheet, const Caption *caption,
                            gboolean is_asked_for)
{
    if (is_aside(page, sheet)) {
        pass_over(page, sheet->line, "this table only explains others", NULL);
        return FALSE;
    }
    if (strchr(",;", sheet->delimiter) || is_asked_for || names_results(page, sheet, caption) ||
        !has_text_beside(page, sheet->line, sheet->last_line))
        return TRUE;
    pass_over(
        page, sheet->line, "this table names no side and nothing that was measured",
        text_intern("If it holds results, say --lines %d-%d.", sheet->line, sheet->last_line));
    return FALSE;
}

static gboolean keeps_list(Page *page, const Sheet *list, const Caption *caption,
                           const Company *company)
{
    gboolean has_runs = FALSE, is_compared = g_hash_table_size(company->sides) > 1;
    ARRAY_FOREACH(const SheetRow, row, list->rows)
        has_runs |= !row->is_summary;
    if (!has_runs || sums_up_tables(list, company->cells))
        return FALSE;
    if (caption->variant || has_own_side(list))
        return is_compared || (company->tables == 0 && (list->rows->len > 1 || list->doubt.cause));
    if (!is_plain_list(list))
        return FALSE;
    if (g_hash_table_size(company->sides) == 0 && company->tables == 0)
        return company->plain_figures > 1;
    if (list->rows->len > 1)
        pass_over(page, list->line, "this list names no side",
                  text_intern("If it holds results, say %s.",
                              page_lines_option(page, list->line, list->last_line)));
    return FALSE;
}

static void meet(Company *company, const Sheet *sheet, const Caption *caption, gboolean has_lists)
{
    company->tables += !sheet->is_list;
    ARRAY_FOREACH(const SheetRow, row, has_lists ? sheet->rows : NULL) {
        ARRAY_FOREACH(char, cell, sheet->is_list ? NULL : row->cells)
            g_hash_table_add(company->cells, cell);
        const char *own = sheet->is_list ? sheet_cell(row, LIST_VARIANT) : "";
        if (*own || caption->variant)
            g_hash_table_add(company->sides, (gpointer)(*own ? own : caption->variant));
    }
    if (sheet->is_list && is_plain_list(sheet))
        company->plain_figures += sheet->rows->len;
}

static void sift_sheets(Page *page, gboolean is_asked_for)
{
    g_autoptr(GArray) captions = captions_read(page);
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL),
                          sides = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    Company company = {.cells = cells, .sides = sides};
    gboolean has_lists = FALSE;
    ARRAY_FOREACH(const Sheet, sheet, page->sheets)
        has_lists |= sheet->is_list;
    ARRAY_FOREACH(Sheet, sheet, page->sheets) {
        const Caption *caption = &g_array_index(captions, Caption, sheet_index);
        if (sheet->is_list)
            drop_settings(page, sheet, caption);
        else if (keeps_table(page, sheet, caption, is_asked_for))
            g_hash_table_add(kept, sheet);
        else
            continue;
        meet(&company, sheet, caption, has_lists);
    }
    g_autoptr(GPtrArray) sheets = page->sheets;
    g_ptr_array_set_free_func(sheets, NULL);
    page->sheets = g_ptr_array_new_with_free_func(sheet_free);
    ARRAY_FOREACH(Sheet, sheet, sheets) {
        const Caption *caption = &g_array_index(captions, Caption, sheet_index);
        if (sheet->is_list ? keeps_list(page, sheet, caption, &company)
                           : g_hash_table_contains(kept, sheet)) {
            g_ptr_array_add(page->sheets, sheet);
            continue;
        }
        /* A list that is not read becomes ordinary text again, unless a notice will tell of it. */
        const SheetDoubt *last =
            page->passed->len ? &g_array_index(page->passed, SheetDoubt, page->passed->len - 1)
                              : NULL;
        for (int line = sheet->line;
             !(last && last->line == sheet->line) && line <= sheet->last_line; line++)
            page_line(page, line)->is_in_list = FALSE;
        sheet_free(sheet);
    }
}

/* Whether a line is in no block, and ends in a figure, or in one word after it. */
static gboolean is_loose(const Page *page, int number)
{
    const PageLine *line = page_line(page, number);
    return line && !line->is_in_table && !line->is_in_list &&
           text_says(line->text,
                     "\\d(?: ?[^\\d\\s,;|]*[\\s,;|\"]*|[,;|\\t].*[^.,])$|\\|.*\\d|\\d.*\\|");
}

/* The cells of LINE if it could be a row, or NULL. Sets *DELIMITER to what divides them. */
static GPtrArray *loose_row(const Page *page, int number, char *delimiter)
{
    const PageLine *line = page_line(page, number);
    if (!is_loose(page, number))
        return NULL;
    for (const char *mark = "|\t;, "; *mark; mark++) {
        g_autoptr(GPtrArray) cells =
            *mark == ' ' ? table_loose_cells(line->text) : cells_split(line->text, *mark);
        if (*mark == ',' && text_says(line->text, "^[^,]* [^,]*\\d,\\d{3}\\b|, "))
            continue;
        const char *last = cells->len > 1 ? cells->pdata[cells->len - 1] : "";
        guint figures = cells_count_figures(cells, 0);
        gboolean is_result = *mark != ' ' || strchr(last, '.') || cell_is_measured(last);
        gboolean is_row = figures > 1
                              ? *mark != ' ' || cell_is_number(last)
                              : (cell_is_change(last) || (cell_is_figure(last) && is_result)) &&
                                    !cells_read_as_prose(line->text);
        *delimiter = *mark;
        if (is_row && (cell_is_figure(cells->pdata[0]) || !text_says(cells->pdata[0], RESULT)) &&
            !text_says(line->text, "\\)[,;]\\s*$| = "))
            return g_steal_pointer(&cells);
    }
    return NULL;
}

static gboolean has_mark(const Page *page, int number, char mark)
{
    const char *text = page_text(page, number);
    return strchr(text, mark) && !text_says(text, "\\pL, \\pL|[.:]$");
}

/* Names the rows from FIRST on, if they are two or more of one length. Returns the last line. */
static int name_loose_rows(Page *page, int first)
{
    char delimiter, other;
    g_autoptr(GPtrArray) cells = loose_row(page, first, &delimiter);
    g_autoptr(GPtrArray) next = cells ? loose_row(page, first + 1, &other) : NULL;
    if (!next || other != delimiter || next->len != cells->len)
        return first;
    int last = first + 1;
    while (is_loose(page, last + 1))
        last++;
    int top = first;
    while (strchr(",;", delimiter) && has_mark(page, top - 1, delimiter))
        top--;
    while (strchr(",;", delimiter) && has_mark(page, last + 1, delimiter))
        last++;
    if (cells_count_figures(cells, 0) == 0)
        pass_over(page, first, "these are percentages, without the figures that they compare",
                  NULL);
    else if (strchr(",;", delimiter) && has_text_beside(page, top, last))
        pass_over(page, top, "commas and semicolons divide no table that is among other text",
                  text_intern("If this is one, say %s.", page_lines_option(page, top, last)));
    else
        pass_over(page, first, "no header says what these columns are",
                  page_columns_hint(page, first, last, cells));
    for (int line = first; line <= last; line++)
        page_line(page, line)->is_named = TRUE;
    return last;
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return ((const SheetDoubt *)a)->line - ((const SheetDoubt *)b)->line;
}

void page_sift(Page *page, gboolean is_asked_for)
{
    sift_sheets(page, is_asked_for);
    for (int line = 1; page_line(page, line); line++)
        line = name_loose_rows(page, line);
    g_array_sort(page->passed, compare_lines);
}

void page_name_the_rest(const Page *page, const Sink *sink)
{
    for (guint i = 0; i < MIN(page->passed->len, MOST_LISTED); i++) {
        const SheetDoubt *block = &g_array_index(page->passed, SheetDoubt, i);
        results_notice(sink->results, "%s:%d: left out, since %s%s%s", sink->source->name,
                       block->line, block->cause, block->hint ? ". " : "",
                       block->hint ? block->hint : "");
    }
    if (page->passed->len > MOST_LISTED)
        results_notice(sink->results, "%s: %u more blocks of figures are left out",
                       sink->source->name, page->passed->len - MOST_LISTED);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    gboolean is_listed = FALSE; /* whether a line of this paragraph is listed already */
    for (int number = 1; page_line(page, number); number++) {
        const PageLine *line = page_line(page, number);
        if (line->is_in_table || line->is_in_list || line->is_named || cells_is_blank(line->text)) {
            is_listed = FALSE;
        } else if (!is_listed &&
                   (text_says(line->text, RESULT) ||
                    (number > 1 && line[-1].is_in_list && text_says(line->text, "\\d ?\\pL*$")))) {
            g_ptr_array_add(lines, (gpointer)text_intern("%d", number));
            is_listed = TRUE;
        }
    }
    g_autofree char *list = text_list(lines, "and", MOST_LISTED);
    if (lines->len)
        results_notice(sink->results,
                       "%s: the figures at line%s %s are in no table, and are left out",
                       sink->source->name, text_plural(lines->len), list);
}
