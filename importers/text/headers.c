#include "importers/text/headers.h"

#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/values.h"
#include "importers/text/cells.h"
#include "model/metric.h"
#include "model/names.h"

#include <string.h>

enum { MOST_HEADER_LINES = 4, LONGEST_TITLE = 60 };

static const char *text_at(const FirstRow *row, int line)
{
    return page_line(row->page, line)->text;
}

static gboolean is_key_title(const char *title)
{
    title += strspn(title, "# ");
    return !cell_names_side(title) && (name_is_parameter(title) || name_is_reserved(title));
}

/* "1210 -20%" under "patched" is one cell. */
static void join_changes(const GPtrArray *titles, GPtrArray *cells)
{
    ARRAY_FOREACH(const char, title, titles)
        if (title_index > 0 && !cell_names_side(title) && !metric_is_well_known(title))
            return;
    for (guint i = cells->len; i-- > 1;)
        if (cell_is_change(cells->pdata[i]) && cell_is_figure(cells->pdata[i - 1]))
            cells_join_to_previous(cells, i);
}

static gboolean starts_with_title(const GPtrArray *titles, const GPtrArray *cells)
{
    return cells->len > 2 && g_ascii_strcasecmp(cells->pdata[0], titles->pdata[0]) == 0;
}

gboolean header_may_join_cells(const GPtrArray *titles, const GPtrArray *cells)
{
    return cells->len > titles->len || starts_with_title(titles, cells);
}

void header_fit_row(const GPtrArray *titles, GPtrArray *cells)
{
    g_assert(titles && cells);
    if (cells->len > titles->len)
        join_changes(titles, cells);
    /* "query 7" under "query" is one cell. */
    if (starts_with_title(titles, cells) &&
        (cells->len > titles->len || text_says(cells->pdata[1], "^\\d\\d?$")))
        cells_join_to_previous(cells, 1);
    /* "read only 12 13" under three titles starts with one cell of two words. */
    guint words = cells->len;
    while (words > 0 &&
           (cell_is_figure(cells->pdata[words - 1]) || cell_is_change(cells->pdata[words - 1]) ||
            value_is_missing(cells->pdata[words - 1])))
        words--;
    for (; cells->len > titles->len && words > 1; words--)
        cells_join_to_previous(cells, 1);
}

gboolean header_counts_up(const GPtrArray *cells)
{
    int previous = 0, number = 0;
    guint words = 0;
    while (words < cells->len && !cell_is_figure(cells->pdata[words]) &&
           !name_is_baseline(cells->pdata[words]))
        words++;
    guint end = words;
    for (; end < cells->len && number_parse_int(cells->pdata[end], previous + 1, G_MAXINT, &number);
         end++)
        previous = number;
    for (guint i = end; i < cells->len; i++)
        if (!value_is_summary_word(cells->pdata[i]))
            return FALSE;
    return words > 0 && end >= words + 2 &&
           (!*(char *)cells->pdata[0] || name_is_reserved(cells->pdata[0]) ||
            name_is_parameter(cells->pdata[0]) || text_equal(cells->pdata[words], "1"));
}

/* Whether the titles from FIRST on are figures that rise. */
static gboolean rises(const GPtrArray *titles, guint first)
{
    double previous = -1;
    for (guint i = first; i < titles->len; i++) {
        Quantity quantity = quantity_parse(titles->pdata[i], '.');
        if (quantity.problem || (quantity.value <= previous && !cell_is_size(titles->pdata[i])))
            return FALSE;
        previous = quantity.value;
    }
    return titles->len >= first + 2;
}

/* "query 1 210 246" counts up as a header might, but not over "query 2 422 470". */
static gboolean is_row_like(const GPtrArray *titles, const GPtrArray *cells)
{
    return *(const char *)titles->pdata[0] && titles->pdata[0] == array_at(cells, 0) &&
           cells_count_figures(titles, 0) > 0;
}

static int line_beside(const FirstRow *row, int step)
{
    for (int line = row->line + step; line > row->floor && page_line(row->page, line); line += step)
        if (!cells_is_rule(text_at(row, line)) && !cells_is_blank(text_at(row, line)) &&
            !cells_all_failed(text_at(row, line)))
            return line;
    return 0;
}

Sheet *header_of_numbers(const FirstRow *row)
{
    int below = line_beside(row, 1);
    if (!below)
        return NULL;
    g_autoptr(GPtrArray) titles = g_ptr_array_copy(row->cells, NULL, NULL);
    g_autoptr(GPtrArray) next = cells_split(text_at(row, below), row->delimiter);
    if (is_row_like(titles, next))
        return NULL;
    if (!header_counts_up(titles)) {
        if (cell_is_figure(titles->pdata[0]))
            g_ptr_array_insert(titles, 0, "");
        if (cells_are_spaced(row->delimiter))
            header_fit_row(titles, next);
        const char *corner = titles->pdata[0];
        if ((*corner && !is_key_title(corner)) || !rises(titles, 1) || next->len != titles->len ||
            !cell_names_side(next->pdata[0]))
            return NULL;
    }
    return sheet_new(row->line, row->delimiter, g_steal_pointer(&titles));
}

static gboolean is_usual_title(const char *title)
{
    if (strstr(title, "://"))
        return FALSE;
    return cell_names_side(title) || is_key_title(title) || metric_is_well_known(title) ||
           value_is_summary_word(title) ||
           (strpbrk(title, G_CSET_DIGITS "_(%") && !strpbrk(title, "=:"));
}

/* "Index build times" may have as many words as the row below it has cells. */
static gboolean is_phrase(const FirstRow *row, int line, const GPtrArray *titles)
{
    const char *text = text_skip_spaces(text_at(row, line));
    guint usual = 0, capitals = 0, words = 0;
    ARRAY_FOREACH(const char, title, titles) {
        usual += is_usual_title(title);
        capitals += g_ascii_isupper(*title);
        words += *title != '\0';
    }
    /* "Time, ms" is one title. */
    if (row->delimiter == ',' && strstr(text, ", "))
        return (cells_read_as_prose(text) && 2 * usual < words) ||
               (titles->len == 2 && quantity_time_unit(titles->pdata[1]) > 0);
    if (!cells_are_spaced(row->delimiter))
        return FALSE;
    /* Lines of "Name: value" are a form, and neither is the other's header. */
    if (text_says(text, "^[\\w-]+: +\\S") && 2 * usual <= words)
        return TRUE;
    if (row->delimiter != ' ')
        return FALSE;
    if (2 * usual < words && 2 * cells_count_figures(row->cells, 0) < row->cells->len)
        return TRUE;
    if (strstr(text, "  ") || strchr(text, '\t'))
        return FALSE;
    gboolean is_sentence_case = g_ascii_isupper(*text) && capitals < words;
    gboolean is_thin = cells_count_figures(row->cells, 0) == 1 || *text == '#' ||
                       cells_is_blank(text_at(row, row->line - 1));
    return text_after(text, "##") || (is_sentence_case && 2 * usual < words) ||
           (is_thin && usual == 0);
}

static gboolean could_be_titles(const GPtrArray *titles)
{
    guint words = 0;
    ARRAY_FOREACH(const char, title, titles) {
        if (strlen(title) > LONGEST_TITLE || text_find_word(title, WORDS("=", ":", "-")) >= 0)
            return FALSE;
        words += *title && !cell_is_figure(title);
    }
    /* A first row of figures must not pass for a header, and so be lost. */
    return titles->len >= 2 && words > 0 &&
           (cells_count_figures(titles, 0) == 0 || header_counts_up(titles));
}

static gboolean is_unit_title(const char *title)
{
    return !*title || strchr("([", *title) || quantity_time_unit(title) > 0 ||
           text_equal(title, "-");
}

/* The side comes first, whichever row it is in. */
static const char *joined_title(const char *upper, const char *lower)
{
    if (!*upper || !*lower)
        return *upper ? upper : lower;
    if (cell_names_side(lower) && !cell_names_side(upper))
        return text_intern("%s %s", lower, upper);
    return text_intern("%s %s", upper, lower);
}

/* A stretch of titles that repeats, as "tps latency tps latency" does. */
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
        if (period && *(const char *)titles->pdata[start] && end - start >= 2 * period)
            return (Groups){.start = start, .period = period, .count = (end - start) / period};
    }
    return (Groups){0};
}

/* Spaces do not last in a mail, so the titles of UPPER go to the groups of LOWER by counting. */
static GPtrArray *span_groups(const GPtrArray *upper, const GPtrArray *lower, guint width)
{
    Groups groups = find_groups(lower);
    if (groups.count == 0 || upper->len < groups.count)
        return NULL;
    /* Any titles to spare are those of columns that have none below. */
    guint spare = upper->len - groups.count, before = 0;
    if (spare > 0 && lower->len + spare != width)
        return NULL;
    while (before < spare && !cell_names_side(upper->pdata[before]) &&
           !value_is_summary_word(upper->pdata[before + groups.count]))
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

static GPtrArray *spaced_titles_at(const FirstRow *row, int line)
{
    const char *text = line > row->floor ? text_at(row, line) : "";
    if (cells_is_rule(text) || (row->delimiter == ' ' && cells_read_as_prose(text)))
        return g_ptr_array_new();
    return row->delimiter == ' ' ? cells_split_titles(text) : cells_split(text, WIDE_GAP);
}

static GPtrArray *two_spaced_rows(const FirstRow *row, int *line)
{
    const char *text = text_at(row, *line);
    gboolean are_units = strchr("([", *text_skip_spaces(text)) != NULL;
    g_autoptr(GPtrArray) lower = are_units ? cells_split(text, ' ') : spaced_titles_at(row, *line);
    if (find_groups(lower).count == 0)
        return NULL;
    int above = *line - 1;
    above -= above > row->floor && cells_is_rule(text_at(row, above));
    if (above <= row->floor || cells_read_as_prose(text_at(row, above)))
        return NULL;
    g_autoptr(GPtrArray) wide = cells_split(text_at(row, above), WIDE_GAP);
    g_autoptr(GPtrArray) words = cells_split_titles(text_at(row, above));
    GPtrArray *titles = span_groups(wide->len > 1 ? wide : words, lower, row->cells->len);
    if (titles)
        *line = above;
    return titles;
}

/* A mailer wraps a long header. Failing one of the right length, one that is one short will do. */
static GPtrArray *wrapped_titles(const FirstRow *row, int *line)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) one_short = NULL;
    int last = *line;
    for (int number = last; number > row->floor && number > last - MOST_HEADER_LINES; number--) {
        const char *own = text_at(row, number);
        if (cells_is_blank(own) || cells_is_rule(own) || cells_read_as_prose(own))
            break;
        g_string_prepend(g_string_prepend_c(text, ' '), own);
        g_autoptr(GPtrArray) titles = cells_split_titles(text->str);
        if (titles->len == row->cells->len) {
            *line = number;
            return g_steal_pointer(&titles);
        }
        if (titles->len + 1 == row->cells->len && titles->len > 1 && !one_short) {
            one_short = g_steal_pointer(&titles);
            *line = number;
        }
        /* A line that is a whole header does not take a caption for its beginning. */
        if (number == last && (one_short ? one_short : titles)->len > 1 &&
            (is_key_title((one_short ? one_short : titles)->pdata[0]) ||
             (one_short && name_is_baseline(one_short->pdata[0]) && g_ascii_isspace(*own))))
            break;
    }
    return one_short ? g_steal_pointer(&one_short) : spaced_titles_at(row, last);
}

/* Whether the first title is that of the second column. */
static gboolean lacks_corner(const FirstRow *row, int line, const GPtrArray *titles)
{
    const char *text = text_at(row, line), *below = text_at(row, row->line);
    if (titles->len < 2 || titles->len + 1 != row->cells->len)
        return FALSE;
    if (row->delimiter == WIDE_GAP)
        return text_after(text, "  ") || *text == '\t';
    if (row->delimiter == '|' && cells_start_with_bar(text) && !cells_start_with_bar(below))
        return TRUE;
    /* R writes its tables so. */
    return row->delimiter == ' ' ||
           (!cell_is_figure(row->cells->pdata[0]) && *(const char *)titles->pdata[0] &&
            !is_key_title(titles->pdata[0]) && cell_is_figure(row->cells->pdata[1]));
}

/* Under "clients master patched", the cell too many may as well be the last. */
static SheetDoubt doubt_of_corner(const FirstRow *row, int line, const GPtrArray *titles)
{
    const char *text = text_at(row, line), *below = text_skip_spaces(text_at(row, row->line));
    size_t first_end = below - text_at(row, row->line) + strlen(row->cells->pdata[0]);
    gboolean is_indented = *text == '\t' || strspn(text, " ") >= first_end;
    gboolean starts_with_key =
        !cell_names_side(titles->pdata[0]) &&
        (is_key_title(titles->pdata[0]) || name_is_baseline(titles->pdata[1]));
    if (is_indented || !starts_with_key)
        return (SheetDoubt){0};
    return sheet_doubt_of_columns(
        row->line, text_intern("the row has %u cells under %u titles, and either its first or its "
                               "last could be the one without",
                               row->cells->len, titles->len));
}

static gboolean is_second_row(const GPtrArray *titles, gboolean *are_units)
{
    gboolean has_repeat = FALSE;
    *are_units = TRUE;
    ARRAY_FOREACH(const char, title, titles) {
        guint first = 0;
        g_ptr_array_find((GPtrArray *)titles, title, &first);
        has_repeat |= *title && first < title_index;
        *are_units = *are_units && is_unit_title(title);
    }
    return has_repeat || *are_units;
}

/* A spreadsheet may have units under its titles, or a title over several columns. */
static GPtrArray *delimited_titles(const FirstRow *row, int *line)
{
    g_autoptr(GPtrArray) lower = cells_split(text_at(row, *line), row->delimiter);
    gboolean are_units;
    int above = *line - 1;
    above -= above > row->floor && cells_is_rule(text_at(row, above));
    if (above <= row->floor || lower->len == 0 || !is_second_row(lower, &are_units))
        return g_steal_pointer(&lower);
    /* Tabs that only align do not say which title is over which. */
    if (row->delimiter == '\t' && !are_units && text_says(text_at(row, *line), "\\S\\t\\t+\\S"))
        return g_steal_pointer(&lower);
    g_autoptr(GPtrArray) upper = cells_split(text_at(row, above), row->delimiter);
    if (upper->len < 2)
        return g_steal_pointer(&lower);
    *line = above;
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    ARRAY_FOREACH(char, title, upper)
        if (*title)
            g_ptr_array_add(named, title);
    if (!are_units && named->len == find_groups(lower).count &&
        (!*(const char *)upper->pdata[0] || find_groups(lower).start == 0 ||
         cell_names_side(upper->pdata[0])))
        return span_groups(named, lower, lower->len);

    GPtrArray *joined = g_ptr_array_new();
    const char *spanning = "";
    for (guint i = 0; i < MAX(upper->len, lower->len); i++) {
        const char *own = array_at(lower, i), *over = array_at(upper, i);
        if (!text_is_empty(over) || are_units)
            spanning = over ? over : "";
        if (text_is_empty(own) || text_equal(own, "-"))
            g_ptr_array_add(joined, (gpointer)(over ? over : ""));
        else
            g_ptr_array_add(joined, (gpointer)joined_title(spanning, own));
    }
    return joined;
}

static GPtrArray *titles_at(const FirstRow *row, int *line)
{
    if (!cells_are_spaced(row->delimiter))
        return delimited_titles(row, line);
    GPtrArray *titles = two_spaced_rows(row, line);
    if (titles)
        return titles;
    return row->delimiter == ' ' ? wrapped_titles(row, line) : spaced_titles_at(row, *line);
}

Sheet *header_above(const FirstRow *first)
{
    int line = line_beside(first, -1);
    g_autoptr(GPtrArray) titles = line ? titles_at(first, &line) : NULL;
    if (!titles || !could_be_titles(titles) || is_row_like(titles, first->cells) ||
        is_phrase(first, line, titles))
        return NULL;
    g_autoptr(GPtrArray) cells = g_ptr_array_copy(first->cells, NULL, NULL);
    FirstRow row = *first;
    row.cells = cells;
    gboolean is_spaced = cells_are_spaced(row.delimiter);
    if (is_spaced && cells->len > titles->len) {
        /* A side's name stands over figures, so the words of the row come before its column. */
        g_autoptr(GPtrArray) widest = g_ptr_array_copy(titles, NULL, NULL);
        if (cell_names_side(titles->pdata[0]) || !is_key_title(titles->pdata[0]))
            g_ptr_array_insert(widest, 0, "");
        join_changes(widest, cells);
        if (row.delimiter == ' ')
            header_fit_row(name_is_baseline(titles->pdata[1]) && !cell_names_side(titles->pdata[0])
                               ? titles
                               : widest,
                           cells);
    }
    SheetDoubt doubt = {0};
    if (lacks_corner(&row, line, titles)) {
        doubt = doubt_of_corner(&row, line, titles);
        g_ptr_array_insert(titles, 0, "");
    }
    g_autoptr(GPtrArray) aligned =
        row.delimiter == WIDE_GAP
            ? cells_align(text_at(&row, row.line), text_at(&row, line), titles)
            : NULL;
    if (!aligned && (is_spaced ? titles->len != cells->len : titles->len < cells->len))
        return NULL;
    Sheet *sheet = sheet_new(line, row.delimiter, g_steal_pointer(&titles));
    sheet->doubt = doubt;
    return sheet;
}
