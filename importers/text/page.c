/*
 * Typed text is read from the top, and each line starts the first of these that it can: a delimited
 * part or a table (tables.c), or a list (lists.c). Any other line is text, which may be a heading.
 * sift.c then says which of the blocks hold results.
 */
#include "importers/text/page.h"

#include "base/text.h"
#include "importers/common/scan.h"
#include "importers/text/cells.h"
#include "importers/text/lists.h"
#include "importers/text/sides.h"
#include "importers/text/sift.h"
#include "importers/text/tables.h"
#include "importers/text/tidy.h"

#include <string.h>

static PageLine unquote(const char *line)
{
    PageLine result = {0};
    for (const char *mark; *(mark = text_skip_spaces(line)) == '>'; result.depth++)
        line = mark + 1 + (mark[1] == ' ');
    /* A form feed follows the name of an attachment. */
    result.starts_part = strchr(line, '\f') || text_after(text_skip_spaces(line), "```");
    result.text = g_strndup(line, strcspn(line, "\f"));
    return result;
}

/* 1 for a main heading, 2 for a lesser one, 0 for any other line. */
static int heading_level(const Page *page, int number)
{
    static GRegex *numbered;
    text_regex(
        &numbered,
        "(?i)^\\W*(?:(test)|case|scenario|experiment|workload|benchmark)[-_ #]*(?:\\d+|[a-z])\\b");
    const char *text = text_skip_spaces(page_text(page, number));
    const PageLine *next = page_line(page, number + 1);
    if (page_line(page, number)->is_in_table || page_line(page, number)->is_in_list ||
        cells_is_rule(text) || !*text)
        return 0;
    const char *rule = next && !next->is_in_table ? text_skip_spaces(next->text) : "";
    if (text_after(rule, "===") || text_after(text, "# "))
        return 1;
    if (text_after(rule, "---") || text_after(text, "##"))
        return 2;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(numbered, text, 0, &match) || g_str_has_suffix(text, ","))
        return 0;
    return g_match_info_get_match_count(match) > 1 ? 1 : 2;
}

static void find_headings(Page *page)
{
    const char *section = NULL, *subsection = NULL;
    for (int number = 1; page_line(page, number); number++) {
        PageLine *line = page_line(page, number);
        int level = heading_level(page, number);
        if (level && *sides_title(line->text)) {
            section = level == 1 ? sides_as_label(line->text) : section;
            subsection = level == 1 ? NULL : sides_as_label(line->text);
        }
        line->section = section;
        line->subsection = subsection;
    }
}

static void line_clear(gpointer line)
{
    g_free(((PageLine *)line)->text);
}

static void find_blocks(Page *page, const GPtrArray *titles)
{
    for (int line = 1; page_line(page, line); line++) {
        int last = line == 1 || page_line(page, line)->starts_part
                       ? tables_add_delimited(page, line, titles)
                       : 0;
        if (last) {
            line = last;
            continue;
        }
        const char *text = page_text(page, line);
        if (cells_is_blank(text) || cells_is_rule(text))
            continue;
        Sheet *sheet = table_at(page, line, titles);
        if (!sheet && !titles)
            sheet = list_at(page, line);
        if (sheet) {
            page_add_sheet(page, sheet);
            line = sheet->last_line;
        }
    }
}

/* The line that closes the quoted cell which line FIRST leaves open, or 0. */
static int end_of_open_cell(const Page *page, int first)
{
    enum { MOST_LINES = 20 };
    const char *text = page_text(page, first);
    if (!strchr(text, '"') ||
        !text_says(text, "^(?:(?:\"(?:[^\"]|\"\")*+\"|[^\",;\\t]*+)[,;\\t])*+\"(?:[^\"]|\"\")*+$"))
        return 0;
    for (int line = first + 1; line <= first + MOST_LINES && page_line(page, line); line++)
        if (!text_says(page_text(page, line), "^(?:[^\"]|\"\")*+$"))
            return text_says(page_text(page, line), "^(?:[^\"]|\"\")*+\"(?:[,;\\t]|$)") ? line : 0;
    return 0;
}

/* A spreadsheet quotes a cell that has line breaks. Its row stays at its first line. */
static void join_broken_cells(Page *page)
{
    for (int line = 1; page_line(page, line); line++)
        for (int last; (last = end_of_open_cell(page, line));) {
            GString *whole = g_string_new(page_text(page, line));
            for (int next = line + 1; next <= last; next++) {
                if (*page_text(page, next))
                    g_string_append_printf(whole, " %s", page_text(page, next));
                *page_line(page, next)->text = '\0';
            }
            g_free(page_line(page, line)->text);
            page_line(page, line)->text = g_string_free(whole, FALSE);
        }
}

Page *page_read(const char *text, const ImportOptions *options)
{
    Page *page = g_new(Page, 1);
    *page = (Page){.lines = g_array_new(FALSE, FALSE, sizeof(PageLine)),
                   .sheets = g_ptr_array_new_with_free_func(sheet_free),
                   .passed = g_array_new(FALSE, FALSE, sizeof(SheetDoubt))};
    g_array_set_clear_func(page->lines, line_clear);
    for (char *line; (line = scan_next_line(&text)); g_free(line)) {
        PageLine unquoted = unquote(line);
        g_array_append_val(page->lines, unquoted);
    }
    join_broken_cells(page);
    find_blocks(page, options ? options->columns : NULL);
    ARRAY_FOREACH(Sheet, sheet, page->sheets)
        sheet_tidy(sheet);
    find_headings(page);
    page_sift(page, options && (options->columns || options->picks || options->lines.first));
    return page;
}

void page_free(Page *page)
{
    g_array_unref(page->lines);
    g_ptr_array_unref(page->sheets);
    g_array_unref(page->passed);
    g_free(page);
}
