#include "importers/text/page.h"

#include "base/text.h"
#include "importers/common/scan.h"
#include "importers/text/cells.h"
#include "importers/text/layouts.h"

#include <string.h>

enum { LONGEST_HEADING = 90 };

static PageLine unquote(const char *line)
{
    PageLine result = {0};
    for (const char *mark; *(mark = text_skip_spaces(line)) == '>'; result.depth++)
        line = mark + 1 + (mark[1] == ' ');
    result.text = g_strdup(line);
    return result;
}

gboolean page_is_stock_heading(const char *text)
{
    static GRegex *regex;
    text_regex(
        &regex,
        "(?i)^\\W*(?:(?:detailed|test|tests|raw|the|used|machine|performance|benchmark|full|"
        "scenarios?|"
        "results?|tables?|set-?up|workload|runs?|highlights?|observations?|source|details|summary|"
        "conclusions?|method|plan|numbers|configurations?|environment|analysis|and|of)\\b\\W*)*$");
    return g_regex_match(regex, text, 0, NULL);
}

/* 1 for a main heading, 2 for a lesser one, 0 for any other line. */
static int heading_level(const Page *page, int number)
{
    static GRegex *numbered;
    text_regex(
        &numbered,
        "(?i)^\\W*(?:(test)|case|scenario|experiment|workload|benchmark)[-_ #]*(?:\\d+|[a-z])\\b");
    const char *text = text_skip_spaces(page_line(page, number)->text);
    const PageLine *next = page_line(page, number + 1);
    if (page_line(page, number)->is_in_table || cells_is_rule(text) || !*text ||
        strlen(text) > LONGEST_HEADING)
        return 0;
    const char *rule = next && !next->is_in_table ? text_skip_spaces(next->text) : "";
    if (text_after(rule, "===") || text_after(text, "# "))
        return 1;
    if (text_after(rule, "---") || text_after(text, "##"))
        return 2;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(numbered, text, 0, &match))
        return 0;
    return g_match_info_get_match_count(match) > 1 ? 1 : 2;
}

static void find_headings(Page *page)
{
    const char *section = NULL, *subsection = NULL;
    for (int number = 1; page_line(page, number); number++) {
        PageLine *line = page_line(page, number);
        int level = heading_level(page, number);
        if (level && !page_is_stock_heading(line->text)) {
            g_autofree char *title = g_strdup(line->text + strspn(line->text, "#* \t"));
            for (size_t end = strlen(title); end > 0 && strchr(":*# \t", title[end - 1]); end--)
                title[end - 1] = '\0';
            section = level == 1 ? text_intern_string(title) : section;
            subsection = level == 1 ? NULL : text_intern_string(title);
        }
        line->section = section;
        line->subsection = subsection;
    }
}

int page_line_above(const Page *page, int line)
{
    while (page_line(page, --line) && !page_line(page, line)->is_in_table)
        if (!cells_is_rule(page_line(page, line)->text) &&
            !cells_is_blank(page_line(page, line)->text))
            return line;
    return 0;
}

static void line_clear(gpointer line)
{
    g_free(((PageLine *)line)->text);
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

static void set_aside(Page *page)
{
    for (guint i = 0; i < page->sheets->len;) {
        const Sheet *sheet = page->sheets->pdata[i];
        if (is_aside(page, sheet)) {
            g_array_append_val(page->asides, sheet->line);
            g_ptr_array_remove_index(page->sheets, i);
        } else {
            i++;
        }
    }
}

Page *page_read(const char *text, const GPtrArray *titles)
{
    Page *page = g_new(Page, 1);
    *page = (Page){.lines = g_array_new(FALSE, FALSE, sizeof(PageLine)),
                   .sheets = g_ptr_array_new_with_free_func(sheet_free),
                   .asides = g_array_new(FALSE, FALSE, sizeof(int)),
                   .untitled = g_array_new(FALSE, FALSE, sizeof(int))};
    g_array_set_clear_func(page->lines, line_clear);
    for (char *line; (line = scan_next_line(&text)); g_free(line)) {
        PageLine unquoted = unquote(line);
        g_array_append_val(page->lines, unquoted);
    }
    if (titles)
        sheets_take_whole(page, titles);
    else
        sheets_find(page);
    ARRAY_FOREACH(const Sheet, sheet, page->sheets)
        for (int line = sheet->line; line <= sheet->last_line; line++)
            page_line(page, line)->is_in_table = TRUE;
    find_headings(page);
    set_aside(page);
    return page;
}

void page_free(Page *page)
{
    g_array_unref(page->lines);
    g_ptr_array_unref(page->sheets);
    g_array_unref(page->asides);
    g_array_unref(page->untitled);
    g_free(page);
}
