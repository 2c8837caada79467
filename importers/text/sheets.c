#include "importers/text/sheets.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/values.h"
#include "importers/text/cells.h"
#include "model/names.h"

#include <string.h>

enum { MOST_HEADER_LINES = 4, LONGEST_ROW = 64 * 1024 };

/* The surest first: a comma may be a decimal mark, and any line has spaces. */
static const char delimiters[] = {'|', '\t', ';', ',', WIDE_GAP, ' '};

static void row_free(gpointer data)
{
    g_ptr_array_unref(((SheetRow *)data)->cells);
    g_free(data);
}

void sheet_free(gpointer data)
{
    Sheet *sheet = data;
    g_ptr_array_unref(sheet->titles);
    g_ptr_array_unref(sheet->rows);
    g_free(sheet);
}

static gboolean is_spaced(char delimiter)
{
    return delimiter == ' ' || delimiter == WIDE_GAP;
}

static GPtrArray *cells_at(const Page *page, int line, char delimiter)
{
    const char *text = page_line(page, line)->text;
    gboolean has_delimiter =
        is_spaced(delimiter) || strchr(text, delimiter) || (delimiter == '|' && strstr(text, "│"));
    return has_delimiter && strlen(text) < LONGEST_ROW ? cells_split(text, delimiter)
                                                       : g_ptr_array_new();
}

static guint count_figures(const GPtrArray *cells, guint from)
{
    guint count = 0;
    for (guint i = from; i < cells->len; i++)
        count += cell_is_figure(cells->pdata[i]);
    return count;
}

/* A sentence may have a number in it too, but it does not end with its figures. */
static gboolean is_row_of_figures(const GPtrArray *cells, char delimiter)
{
    if (cells->len < 2 || cells->len > LIMIT_TABLE_COLUMNS || count_figures(cells, 1) == 0)
        return FALSE;
    const char *last = cells->pdata[cells->len - 1];
    return delimiter != ' ' || cell_is_figure(last) || cell_is_change(last) ||
           value_is_missing(last);
}

/* "median ...", or after a label, "8 median ...". */
static gboolean is_summary(const GPtrArray *cells)
{
    for (guint i = 0; i < 2 && i + 1 < cells->len; i++)
        if (value_is_summary_word(cells->pdata[i]))
            return TRUE;
    return FALSE;
}

/* Where spaces divide the cells, "read only 12 13" under three titles starts with one of two words.
 */
static void join_leading_words(GPtrArray *cells, guint width)
{
    guint words = cells->len;
    while (words > 0 &&
           (cell_is_figure(cells->pdata[words - 1]) || cell_is_change(cells->pdata[words - 1])))
        words--;
    for (; cells->len > width && words > 1; words--) {
        cells->pdata[0] =
            (gpointer)text_intern("%s %s", (char *)cells->pdata[0], (char *)cells->pdata[1]);
        g_ptr_array_remove_index(cells, 1);
    }
}

/* "clients 1 2 4 8" over a row for each variant, or "variant 1 2 3" over its runs. */
static gboolean is_header_of_numbers(const GPtrArray *cells)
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

static gboolean could_be_titles(const GPtrArray *titles)
{
    guint words = 0;
    ARRAY_FOREACH(const char, title, titles) {
        if (strlen(title) > 60 || text_equal(title, "=") || text_equal(title, ":") ||
            text_equal(title, "-"))
            return FALSE;
        words += *title && !cell_is_figure(title);
    }
    /* A first row of figures must not pass for a header, and so be lost. */
    return words > 0 && (count_figures(titles, 0) == 0 || is_header_of_numbers(titles));
}

static gboolean reads_as_prose(const char *text)
{
    static GRegex *regex;
    text_regex(&regex,
               "(?i)[:.!?,]\\s*$|\\b(?:the|is|are|was|were|we|i|here|these|this|and|for|on|to)\\s");
    return g_regex_match(regex, text, 0, NULL);
}

static int line_above(const Page *page, int line, int floor)
{
    while (--line > floor)
        if (!cells_is_rule(page_line(page, line)->text) &&
            !cells_is_blank(page_line(page, line)->text))
            return line;
    return 0;
}

/* A mailer wraps a long header, and people leave out the title of the first column. */
static GPtrArray *spaced_titles(const Page *page, int *line, int floor, const GPtrArray *row)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) one_short = NULL;
    int one_short_line = 0;
    for (int number = *line; number > floor && number > *line - MOST_HEADER_LINES; number--) {
        const char *own = page_line(page, number)->text;
        if (cells_is_blank(own) || cells_is_rule(own) || reads_as_prose(own))
            break;
        g_string_prepend(g_string_prepend_c(text, ' '), own);
        g_autoptr(GPtrArray) titles = cells_split_titles(text->str);
        if (titles->len == row->len) {
            *line = number;
            return g_steal_pointer(&titles);
        }
        if (titles->len + 1 == row->len && titles->len > 1 && !one_short) {
            one_short = g_steal_pointer(&titles);
            one_short_line = number;
        }
    }
    if (one_short) {
        g_ptr_array_insert(one_short, 0, "");
        *line = one_short_line;
    }
    return g_steal_pointer(&one_short);
}

static gboolean is_second_header_row(const GPtrArray *titles, gboolean *are_units)
{
    gboolean has_repeat = FALSE;
    *are_units = TRUE;
    ARRAY_FOREACH(const char, title, titles) {
        g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(title), "()[]", ' '));
        guint first = 0;
        g_ptr_array_find((GPtrArray *)titles, title, &first);
        has_repeat |= *title && first < title_index;
        *are_units = *are_units && (!*title || strchr("([", *title) ||
                                    quantity_time_unit(bare) > 0 || text_equal(bare, "-"));
    }
    return has_repeat || *are_units;
}

/* A spreadsheet may have units under its titles, or a title over several columns. */
static GPtrArray *join_header_rows(const Page *page, GPtrArray *lower, int *line, int floor,
                                   char delimiter)
{
    gboolean are_units;
    if (*line - 1 <= floor || !is_second_header_row(lower, &are_units))
        return lower;
    g_autoptr(GPtrArray) upper = cells_at(page, *line - 1, delimiter);
    if (upper->len < 2)
        return lower;
    GPtrArray *joined = g_ptr_array_new();
    const char *above = "";
    for (guint i = 0; i < MAX(upper->len, lower->len); i++) {
        const char *own =
            i < lower->len && !text_equal(lower->pdata[i], "-") ? lower->pdata[i] : "";
        above = i < upper->len && *(char *)upper->pdata[i] ? upper->pdata[i]
                : are_units                                ? ""
                                                           : above;
        g_ptr_array_add(joined,
                        (gpointer)text_intern("%s%s%s", above, *above && *own ? " " : "", own));
    }
    g_ptr_array_unref(lower);
    --*line;
    return joined;
}

static GPtrArray *titles_above(const Page *page, int first_row, int floor, char delimiter,
                               GPtrArray *row, int *line)
{
    if (!(*line = line_above(page, first_row, floor)))
        return NULL;
    g_autoptr(GPtrArray) titles = NULL;
    if (delimiter == ' ') {
        if (!(titles = spaced_titles(page, line, floor, row)) &&
            !reads_as_prose(page_line(page, *line)->text)) {
            titles = cells_split_titles(page_line(page, *line)->text);
            join_leading_words(row, titles->len);
        }
    } else {
        titles = join_header_rows(page, cells_at(page, *line, delimiter), line, floor, delimiter);
        if (delimiter == WIDE_GAP && titles->len + 1 == row->len && titles->len > 1 &&
            text_after(page_line(page, *line)->text, "  "))
            g_ptr_array_insert(titles, 0, "");
    }
    gboolean fits = titles && titles->len >= 2 &&
                    (is_spaced(delimiter) ? titles->len == row->len : titles->len >= row->len);
    return fits && could_be_titles(titles) ? g_steal_pointer(&titles) : NULL;
}

/* "Test 2: load 2", where a row would be "Run 2: 10.5". */
static gboolean is_heading(const GPtrArray *cells)
{
    g_autofree char *text = text_join(cells, " ");
    const char *rest = text_after_first(text, ": ");
    return rest && g_ascii_isalpha(*rest) && count_figures(cells, 0) <= 2 && cells->len > 1 &&
           !cell_is_figure(cells->pdata[cells->len - 2]);
}

static gboolean belongs(const Sheet *sheet, const GPtrArray *cells, gboolean after_gap)
{
    if (cells->len >= 2 && is_summary(cells))
        return count_figures(cells, 1) > 0 || cell_is_change(cells->pdata[cells->len - 1]);
    if (after_gap && (!is_row_of_figures(cells, sheet->delimiter) ||
                      (is_spaced(sheet->delimiter) && is_heading(cells)) ||
                      cells->len > sheet->titles->len || is_header_of_numbers(cells)))
        return FALSE;
    if (!is_spaced(sheet->delimiter))
        return cells->len >= 1 &&
               (sheet->delimiter != ',' || !reads_as_prose(cells->pdata[cells->len - 1]) ||
                count_figures(cells, 0));
    /* One with a cell too few or too many is kept, to be refused by line, since no column can be
     * told. */
    guint figures = count_figures(cells, 0);
    return cells->len == sheet->titles->len
               ? figures > 0 &&
                     (2 * figures >= cells->len || is_row_of_figures(cells, sheet->delimiter))
               : !after_gap && figures >= 2 && figures + 1 >= cells->len;
}

static void add_rows(const Page *page, Sheet *sheet, int first_row)
{
    gboolean after_gap = FALSE;
    int depth = page_line(page, first_row)->depth;
    for (int line = first_row; page_line(page, line) && page_line(page, line)->depth == depth;
         line++) {
        const char *text = page_line(page, line)->text;
        if (cells_is_blank(text) || cells_is_rule(text)) {
            after_gap |= cells_is_blank(text);
            continue;
        }
        g_autoptr(GPtrArray) cells = cells_at(page, line, sheet->delimiter);
        if (sheet->delimiter == WIDE_GAP && cells->len != sheet->titles->len) {
            g_ptr_array_unref(cells);
            cells = cells_at(page, line, ' ');
        }
        if (is_spaced(sheet->delimiter) && cells->len && !is_summary(cells) &&
            !reads_as_prose(text) && !strchr("-*", *text_skip_spaces(text)))
            join_leading_words(cells, sheet->titles->len);
        if (cells->len && count_figures(cells, 0) == 0 &&
            cells->pdata[cells->len - 1] == sheet->titles->pdata[sheet->titles->len - 1] &&
            !after_gap)
            continue; /* the header again, where files were joined */
        if (!belongs(sheet, cells, after_gap))
            return;
        SheetRow row = {line, g_ptr_array_ref(cells), is_summary(cells)};
        g_ptr_array_add(sheet->rows, g_memdup2(&row, sizeof row));
        sheet->last_line = line;
        after_gap = FALSE;
    }
}

static Sheet *new_sheet(int line, char delimiter, GPtrArray *titles)
{
    return g_memdup2(
        &(Sheet){line, line, delimiter, titles, g_ptr_array_new_with_free_func(row_free)},
        sizeof(Sheet));
}

static Sheet *sheet_from(const Page *page, int line, int floor, gboolean *has_figures)
{
    for (size_t i = 0; i < G_N_ELEMENTS(delimiters); i++) {
        g_autoptr(GPtrArray) cells = cells_at(page, line, delimiters[i]);
        if (!is_row_of_figures(cells, delimiters[i]))
            continue;
        *has_figures |= count_figures(cells, 0) >= 2 &&
                        2 * count_figures(cells, 0) >= cells->len - (cells->len > 4) * 3;
        int header = line;
        GPtrArray *titles = titles_above(page, line, floor, delimiters[i], cells, &header);
        gboolean is_own_header =
            !titles && is_header_of_numbers(cells) && page_line(page, line + 1);
        if (!titles && !is_own_header)
            continue;
        Sheet *sheet = new_sheet(titles ? header : line, delimiters[i],
                                 titles ? titles : g_ptr_array_ref(cells));
        add_rows(page, sheet, line + is_own_header);
        if (sheet->rows->len)
            return sheet;
        sheet_free(sheet);
    }
    return NULL;
}

void sheets_find(Page *page)
{
    int floor = 0, untitled_rows = 0;
    for (int line = 1; page_line(page, line); line++) {
        gboolean has_figures = FALSE;
        Sheet *sheet = strpbrk(page_line(page, line)->text, G_CSET_DIGITS) && untitled_rows < 2
                           ? sheet_from(page, line, floor, &has_figures)
                           : NULL;
        /* The rest of a block without a header has none either. */
        has_figures |= untitled_rows >= 2 && strpbrk(page_line(page, line)->text, G_CSET_DIGITS);
        untitled_rows = has_figures && !sheet ? untitled_rows + 1 : 0;
        if (untitled_rows == 2)
            g_array_append_vals(page->untitled, &(int){line - 1}, 1);
        if (sheet) {
            g_ptr_array_add(page->sheets, sheet);
            floor = line = sheet->last_line;
        }
    }
}

/* The delimiter that gives the most lines of as many cells as there are titles. */
static char best_delimiter(const Page *page, guint width)
{
    char best = ' ';
    guint most = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(delimiters); i++) {
        guint fitting = 0;
        for (int line = 1; line <= 200 && page_line(page, line); line++) {
            g_autoptr(GPtrArray) cells = cells_at(page, line, delimiters[i]);
            fitting += cells->len == width;
        }
        if (fitting > most) {
            best = delimiters[i];
            most = fitting;
        }
    }
    return best;
}

void sheets_take_whole(Page *page, const GPtrArray *titles)
{
    Sheet *sheet = new_sheet(1, best_delimiter(page, titles->len),
                             g_ptr_array_copy((GPtrArray *)titles, NULL, NULL));
    for (int line = 1; page_line(page, line); line++) {
        const char *text = text_skip_spaces(page_line(page, line)->text);
        g_autoptr(GPtrArray) cells = cells_split(page_line(page, line)->text, sheet->delimiter);
        if (cells->len == 0 || cells_is_rule(text) || *text == '#' ||
            (sheet->rows->len == 0 && count_figures(cells, 0) == 0) ||
            text_says(text, "^\\(\\d+ rows?\\)$"))
            continue;
        SheetRow row = {line, g_ptr_array_ref(cells), is_summary(cells)};
        g_ptr_array_add(sheet->rows, g_memdup2(&row, sizeof row));
        sheet->last_line = line;
    }
    if (sheet->rows->len)
        g_ptr_array_add(page->sheets, sheet);
    else
        sheet_free(sheet);
}
