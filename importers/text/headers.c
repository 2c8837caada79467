/*
 * A header is a line of two different titles or more, none of them a figure. Figures may be titles
 * only where they rise, and stand after a title such as "clients" or over rows that name sides.
 *
 * Any sentence can be divided at its spaces. So a header with single spaces has to have two titles
 * that are known (a side, a metric, a setting, a run) and none of a sentence's small words.
 *
 * A second row is one that repeats, as "tps latency tps latency" does, holds only units, or has the
 * rule under it. Spaces do not last in a mail, so the titles above go to its groups by counting.
 *
 * A header goes on in the next line only if its own line starts with a label and has a side.
 */
#include "importers/text/headers.h"

#include "base/limits.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/text/cells.h"
#include "importers/text/titles.h"

#include <string.h>

static gboolean are_numbered_titles(const GPtrArray *titles, const char *first_below)
{
    const char *corner = titles->pdata[0];
    double previous = -1;
    guint first = !cell_is_figure(corner), end = first;
    for (; end < titles->len && cell_is_figure(titles->pdata[end]); end++) {
        if (cell_size(titles->pdata[end]) <= previous && !cell_is_size(titles->pdata[end]))
            return FALSE;
        previous = cell_size(titles->pdata[end]);
    }
    if (end < first + 2 || cells_count_figures(titles, end) > 0 || !first_below ||
        cell_names_side(corner) || corner == first_below)
        return FALSE;
    return (first && title_is_label(corner) && !g_str_has_suffix(corner, ":")) ||
           (cell_names_side(first_below) && (!first || !*corner || title_is_label(corner)));
}

static gboolean are_titles(const Page *page, const GPtrArray *titles, int last_line, char delimiter)
{
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const char, title, titles) {
        if (cells_are_spaced(delimiter) &&
            text_says(title, "^[-=:*>]+$|^\\(?\\d+[.)]$|,$|->|→|\\d\\.\\d+ ?m?s\\b|[;|]|: "
                             "+\\d|,\\S|[!?]$|\\pL{4}\\.$|://"))
            return FALSE;
        if (*title && !g_hash_table_add(named, (gpointer)title) && !title_is_summary(title))
            return FALSE;
    }
    if (g_hash_table_size(named) < 2)
        return FALSE;
    if (cells_count_figures(titles, 0) == 0)
        return TRUE;
    /* A drawn table has a rule under its header, and there any title will do. */
    if (delimiter == '|' && cells_is_rule(page_text(page, last_line + 1)) &&
        !cell_is_figure(titles->pdata[0]) &&
        !strchr(page_text(page, page_line_above(page, last_line)), '|'))
        return TRUE;
    g_autoptr(GPtrArray) below =
        cells_split(page_text(page, page_line_below(page, last_line)), delimiter);
    return are_numbered_titles(titles, array_at(below, 0));
}

static gboolean is_phrase(const GPtrArray *titles, const char *text)
{
    guint known = 0;
    ARRAY_FOREACH(const char, title, titles)
        known += title_is_known(title) || cell_is_figure(title);
    gboolean is_aligned = text_says(text, "\\S(?:  |\\t)\\s*\\S") && known > 0;
    return cells_read_as_prose(text) || text_says(text, "^##|:\\s*$") || (known < 2 && !is_aligned);
}

/* The side comes first, whichever row it is in. */
static const char *joined_title(const char *upper, const char *lower)
{
    if (!*upper || !*lower)
        return *upper ? upper : lower;
    gboolean is_turned = cell_names_side(lower) && !cell_names_side(upper);
    return text_intern("%s %s", is_turned ? lower : upper, is_turned ? upper : lower);
}

/* A stretch of titles that repeats. */
typedef struct {
    guint start, period, count;
} Groups;

static Groups find_groups(const GPtrArray *titles)
{
    for (guint second = 1; second < titles->len; second++) {
        guint start = 0, end = second;
        g_ptr_array_find((GPtrArray *)titles, titles->pdata[second], &start);
        guint period = second - start;
        while (period && end < titles->len && titles->pdata[end] == titles->pdata[end - period])
            end++;
        const char *first = titles->pdata[start];
        /*
         * One repeated word is a header only if it is a known title or a unit. "timeout timeout" is
         * a row of results.
         */
        if (period && end - start >= 2 * period && !cell_is_number(first) &&
            (period > 1 || strchr("([", *first) || title_is_known(first)))
            return (Groups){.start = start, .period = period, .count = (end - start) / period};
    }
    return (Groups){0};
}

/*
 * If UPPER has more titles than the row below has groups, the extra ones are of labels at the start
 * and of changes at the end.
 */
static GPtrArray *join_by_count(const GPtrArray *upper, const GPtrArray *lower)
{
    Groups groups = find_groups(lower);
    if (groups.count == 0 || upper->len < groups.count)
        return NULL;
    guint before = 0;
    while (before + groups.count < upper->len && !cell_names_side(upper->pdata[before]) &&
           !title_is_summary(upper->pdata[before + groups.count]))
        before++;
    GPtrArray *titles = g_ptr_array_new();
    for (guint i = 0; i < before; i++)
        g_ptr_array_add(titles, upper->pdata[i]);
    ARRAY_FOREACH(const char, title, lower) {
        guint group = title_index < groups.start ? groups.count
                                                 : (title_index - groups.start) / groups.period;
        const char *above = group < groups.count ? upper->pdata[before + group] : "";
        g_ptr_array_add(titles, (gpointer)joined_title(above, title));
    }
    for (guint i = before + groups.count; i < upper->len; i++)
        g_ptr_array_add(titles, upper->pdata[i]);
    return titles;
}

/* Between marks each cell has its place, and a title reaches over the empty cells after it. */
static GPtrArray *join_by_place(const GPtrArray *upper, const GPtrArray *lower, gboolean is_ruled)
{
    gboolean are_units = lower->len > 0;
    ARRAY_FOREACH(const char, title, lower)
        are_units &= !*title || strchr("([", *title) || quantity_time_unit(title) > 0 ||
                     text_equal(title, "-");
    if (!are_units && !is_ruled && find_groups(lower).count == 0)
        return NULL;
    GPtrArray *titles = g_ptr_array_new();
    const char *spanning = "";
    for (guint i = 0; i < MAX(upper->len, lower->len); i++) {
        const char *own = array_at(lower, i), *over = i < upper->len ? upper->pdata[i] : "";
        spanning = *over || are_units ? over : spanning;
        gboolean has_own = !text_is_empty(own) && !text_equal(own, "-");
        g_ptr_array_add(titles, (gpointer)(has_own ? joined_title(spanning, own) : over));
    }
    return titles;
}

/* Takes over TITLES, which may be NULL. */
static void offer(GPtrArray *headers, const Page *page, int line, int last_line, char delimiter,
                  GPtrArray *titles)
{
    if (!titles)
        return;
    Sheet *sheet = sheet_new(line, delimiter, titles);
    sheet->last_line = last_line;
    if (are_titles(page, titles, last_line, delimiter) &&
        (delimiter != ' ' || !is_phrase(titles, page_text(page, line))))
        g_ptr_array_add(headers, sheet);
    else
        sheet_free(sheet);
}

static void offer_marked(GPtrArray *headers, const Page *page, int line, int below, char mark)
{
    const char *text = page_text(page, line), *next = page_text(page, below);
    g_autoptr(GPtrArray) above = cells_split(page_text(page, mark == '|' ? line - 1 : 0), mark);
    if (cells_count_figures(above, 0) > 0 && !page_line(page, line - 1)->is_in_table)
        return; /* it is a row */
    GPtrArray *upper = cells_split(text, mark);
    g_autoptr(GPtrArray) lower = cells_split(upper->len > 1 ? next : "", mark);
    /* Tabs that only align do not say which title is over which. */
    if (lower->len <= LIMIT_TABLE_COLUMNS && cells_count_figures(lower, 0) == 0 &&
        !(mark == '\t' && text_says(next, "\\S\\t\\t+\\S"))) {
        g_autoptr(GPtrArray) named = g_ptr_array_copy(upper, NULL, NULL);
        while (g_ptr_array_remove(named, (gpointer)text_intern_string("")))
            continue;
        Groups groups = find_groups(lower);
        if (named->len == groups.count)
            offer(headers, page, line, below, mark, join_by_count(named, lower));
        else if (mark != '|' || cells_count_gaps(text, mark) == cells_count_gaps(next, mark))
            offer(headers, page, line, below, mark,
                  join_by_place(upper, lower,
                                mark == '|' && below == line + 1 &&
                                    cells_is_rule(page_text(page, below + 1))));
    }
    offer(headers, page, line, line, mark, upper);
}

static void offer_spaced(GPtrArray *headers, const Page *page, int line, int below)
{
    const char *text = page_text(page, line), *next = page_text(page, below);
    GPtrArray *wide = cells_split(text, WIDE_GAP), *words = cells_split_titles(text);
    gboolean are_units = strchr("([", *text_skip_spaces(next)) != NULL;
    g_autoptr(GPtrArray) lower = are_units ? cells_split(next, ' ') : cells_split_titles(next);
    g_autoptr(GPtrArray) wide_lower = cells_split(next, WIDE_GAP);
    gboolean has_side = FALSE;
    ARRAY_FOREACH(const char, word, words)
        has_side |= cell_names_side(word) || title_is_side(word);
    if (lower->len <= LIMIT_TABLE_COLUMNS && cells_count_figures(lower, 0) == 0 && below) {
        if (wide->len > 1)
            offer(headers, page, line, below, WIDE_GAP, join_by_count(wide, wide_lower));
        if (wide->len > 1 || has_side)
            offer(headers, page, line, below, ' ',
                  join_by_count(wide->len > 1 ? wide : words, lower));
        if (has_side && title_is_label(words->pdata[0]) && below == line + 1) {
            g_autofree char *both = g_strconcat(text, " ", next, NULL);
            offer(headers, page, line, below, ' ', cells_split_titles(both));
        }
    }
    offer(headers, page, line, line, WIDE_GAP, wide);
    offer(headers, page, line, line, ' ', words);
}

/* Most lines of a text are sentences or rows, and are spared the rest. */
static gboolean may_be_spaced_header(const char *text, const char *next)
{
    if (strlen(text) + strlen(next) >= LIMIT_TYPED_LINE_BYTES)
        return FALSE;
    if (text_says(text, "\\s\\d+\\.\\d+\\s*$"))
        return cell_names_side(text_skip_spaces(next));
    return strstr(text_skip_spaces(text), "  ") || strchr(text, '\t') || !cells_read_as_prose(text);
}

/* A header may have a second row, and the first row under it may lack its figures. */
static gboolean has_figures_below(const Page *page, int line)
{
    for (int i = 0; i < 3 && (line = page_line_below(page, line)); i++)
        if (strpbrk(page_text(page, line), G_CSET_DIGITS))
            return TRUE;
    return FALSE;
}

GPtrArray *headers_at(const Page *page, int line, char delimiter)
{
    GPtrArray *headers = g_ptr_array_new_with_free_func(sheet_free);
    if (!has_figures_below(page, line))
        return headers;
    int below = page_line_below(page, line);
    if (page_has_gap(page, line, below))
        below = 0;
    if (delimiter != ' ')
        offer_marked(headers, page, line, below, delimiter);
    else if (may_be_spaced_header(page_text(page, line), page_text(page, below)))
        offer_spaced(headers, page, line, below);
    return headers;
}
