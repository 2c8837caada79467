/*
 * A table is a header, and rows that each have its number of cells. The header's own separator
 * divides them: bars, tabs or spaces. Commas and semicolons do so only in a delimited part, which
 * is a file, an attachment or a fenced block with nothing else in it but a title and notes.
 *
 * Between spaces a row is divided at its wide gaps, or else at every space, and then the words that
 * it starts with may be one cell. It may leave cells out only if the others stand exactly under
 * their titles. A header may leave out its first title, where no other column could be meant.
 *
 * A line directly under a row is a row too, if it has figures and is no sentence, or if another row
 * follows it. If it does not fit, the table is refused. After a blank line the table goes on only
 * with a row that has figures just where the last one has.
 */
#include "importers/text/tables.h"

#include "base/limits.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/values.h"
#include "importers/text/cells.h"
#include "importers/text/headers.h"
#include "importers/text/titles.h"

#include <string.h>

static guint count_final_numbers(const GPtrArray *cells)
{
    guint count = 0;
    while (count < cells->len && cell_is_number(cells->pdata[cells->len - 1 - count]))
        count++;
    return count;
}

/* After a name and its colon, commas or strokes may stand between the figures. */
static GPtrArray *split_words(const char *text)
{
    g_autofree char *plain =
        strchr(text, ':') ? g_regex_replace_literal(
                                text_caseless_regex("(?:,| /)(?= +\\d)|(?<=[^\\d\\s]:)(?=\\d)"),
                                text, -1, 0, " ", 0, NULL)
                          : NULL;
    return cells_split(plain ? plain : text, ' ');
}

GPtrArray *table_loose_cells(const char *text)
{
    GPtrArray *cells = split_words(text);
    guint words = cells->len - count_final_numbers(cells);
    if (words > 1 && words < cells->len)
        cells_join(cells, 0, words);
    return cells;
}

static gboolean is_sentence(const char *text)
{
    g_autoptr(GPtrArray) cells = cells_read_as_prose(text) ? cells_split(text, ' ') : NULL;
    return cells && count_final_numbers(cells) < 2;
}

/* "median ...", after a label "8 median ...", or in a column of runs "average TPS ...". "sum(v)" is
 * a query. */
static gboolean is_summary(const Sheet *sheet, const GPtrArray *cells)
{
    for (guint i = 0; i < 2 && i + 1 < cells->len; i++)
        if (value_is_summary_word(cells->pdata[i]) &&
            !text_says(cells->pdata[i], "^(?:sum|min|max|avg)\\("))
            return cells_count_figures(cells, i) > 0 ||
                   cell_is_change(cells->pdata[cells->len - 1]);
    return cells->len > 1 && !strpbrk(cells->pdata[0], G_CSET_DIGITS) &&
           text_says(cells->pdata[0], "\\b(?:median|mean|average|avg)\\b") &&
           title_is_run(sheet->titles->pdata[0]);
}

/* Whether the first two WORDS are one name, as "query 7" is under "query" or under "query 6". */
static gboolean starts_with_numbered_name(const Sheet *sheet, const GPtrArray *words)
{
    const SheetRow *last = array_at(sheet->rows, sheet->rows->len - 1);
    if (words->len < 2)
        return FALSE;
    const char *rest = last ? text_after(sheet_cell(last, 0), words->pdata[0]) : NULL;
    return (g_ascii_strcasecmp(words->pdata[0], sheet->titles->pdata[0]) == 0 ||
            (rest && *rest == ' ' && g_ascii_isdigit(rest[1]))) &&
           text_says(words->pdata[1], "^\\d+:?$") && !cell_is_figure(words->pdata[0]);
}

/* Where no title is that of a change, "1210 -20%" is one cell. */
static void join_changes(const Sheet *sheet, GPtrArray *cells)
{
    guint sides = 0, figures = cells_count_figures(cells, 0);
    ARRAY_FOREACH(const char, title, sheet->titles)
        if (title_is_summary(title) || (sides += title_is_side(title)) > figures)
            return;
    for (guint i = cells->len; i-- > 1;)
        if (cell_is_change(cells->pdata[i]) && cell_is_figure(cells->pdata[i - 1]))
            cells_join(cells, i - 1, 2);
}

/* "10.5 11.5" is no cell, though "100 110" may be one. */
static gboolean has_cell_of_figures(const GPtrArray *cells)
{
    ARRAY_FOREACH(const char, cell, cells)
        if (strchr(cell, ' ') && !cell_is_number(cell)) {
            g_autoptr(GPtrArray) words = cells_split(cell, ' ');
            if (count_final_numbers(words) > 1)
                return TRUE;
        }
    return FALSE;
}

static GPtrArray *spaced_cells(const Page *page, const Sheet *sheet, const char *text)
{
    guint width = sheet->titles->len;
    g_autoptr(GPtrArray) wide = cells_split(text, WIDE_GAP);
    if (wide->len > width)
        join_changes(sheet, wide);
    if (wide->len == width && !has_cell_of_figures(wide))
        return g_steal_pointer(&wide);
    GPtrArray *cells = split_words(text);
    if (is_summary(sheet, cells))
        return cells;
    if (starts_with_numbered_name(sheet, cells))
        cells_join(cells, 0, 2);
    if (cells->len > width)
        join_changes(sheet, cells);
    guint words = cells->len - count_final_numbers(cells);
    if (cells->len > width && words > 1 && words < cells->len)
        cells_join(cells, 0, words);
    GPtrArray *aligned = !has_cell_of_figures(wide)
                             ? cells_align(text, page_text(page, sheet->line), sheet->titles)
                             : NULL;
    /* "hash 2" before a gap may be a name, where "256k: 164.8" is a name and a figure. */
    if (!aligned || (cells->len == width && !text_says(aligned->pdata[0], " \\d+$"))) {
        g_clear_pointer(&aligned, g_ptr_array_unref);
        return cells;
    }
    gboolean reads_two_ways = cells->len == width;
    g_ptr_array_unref(cells);
    if (!reads_two_ways)
        return aligned;
    g_ptr_array_unref(aligned);
    return g_steal_pointer(&wide);
}

static GPtrArray *row_cells(const Page *page, const Sheet *sheet, int line)
{
    const char *text = page_text(page, line);
    if (cells_are_spaced(sheet->delimiter))
        return spaced_cells(page, sheet, text);
    GPtrArray *cells = cells_split(text, sheet->delimiter);
    /* In a table without a border, such as psql's, a bar at the start follows an empty cell. */
    if (sheet->delimiter == '|' && cells->len && cells->len < sheet->titles->len &&
        cells_start_with_bar(text) && !g_str_has_suffix(text, "|"))
        g_ptr_array_insert(cells, 0, (gpointer)text_intern_string(""));
    /* Cells at the end may be empty, but their marks must be there. */
    guint marks = cells->len && cells->len < sheet->titles->len
                      ? cells_count_gaps(text, sheet->delimiter)
                      : 0;
    while (marks + 1 >= sheet->titles->len && cells->len < sheet->titles->len)
        g_ptr_array_add(cells, (gpointer)text_intern_string(""));
    return cells;
}

static gboolean is_row(const Page *page, const Sheet *sheet, int line, const GPtrArray *cells)
{
    return cells->len == sheet->titles->len && cells_count_figures(cells, 0) > 0 &&
           !(cells_are_spaced(sheet->delimiter) && count_final_numbers(cells) < 2 &&
             is_sentence(page_text(page, line)));
}

static gboolean is_followed_by_row(const Page *page, const Sheet *sheet, int line)
{
    int below = page_line_below(page, line);
    g_autoptr(GPtrArray) cells = below ? row_cells(page, sheet, below) : NULL;
    return below && !page_has_gap(page, line, below) && is_row(page, sheet, below, cells);
}

static gboolean is_like_last_row(const Sheet *sheet, const GPtrArray *cells)
{
    const SheetRow *last = sheet->rows->pdata[sheet->rows->len - 1];
    for (guint i = sheet->rows->len; last->is_summary && i > 0; i--)
        last = sheet->rows->pdata[i - 1];
    ARRAY_FOREACH(const char, cell, cells)
        if (cell_is_number(cell) != cell_is_number(sheet_cell(last, cell_index)) ||
            g_str_has_suffix(cell, ":") != g_str_has_suffix(sheet_cell(last, cell_index), ":"))
            return FALSE;
    return TRUE;
}

/* Whether LINE, which is no row that fits, was meant as one. */
static gboolean is_meant_as_row(const Page *page, const Sheet *sheet, int line,
                                const GPtrArray *cells)
{
    if (!cells_are_spaced(sheet->delimiter) && cells->len > 0)
        return TRUE;
    g_autoptr(GPtrArray) words = cells_split(page_text(page, line), ' ');
    gboolean has_figures = cells_count_figures(words, 0) > (count_final_numbers(words) ? 0 : 1);
    return (has_figures && !is_sentence(page_text(page, line))) ||
           is_followed_by_row(page, sheet, line);
}

static void refuse_row(const Page *page, Sheet *sheet, int line, const GPtrArray *cells)
{
    const char *mend = cells_are_spaced(sheet->delimiter) || cells->len < sheet->titles->len
                           ? "Write - for a figure that is missing"
                           : "Put a cell with the delimiter in it in double quotes";
    if (!sheet->doubt.cause)
        sheet_doubt(sheet, line,
                    text_intern("the row has %u cell%s, but the table has %u columns",
                                MAX(1, cells->len), text_plural(MAX(1, cells->len)),
                                sheet->titles->len),
                    text_intern("%s, or read the rows above it with %s.", mend,
                                page_lines_option(page, sheet->line, sheet->last_line)));
}

static void add_rows(const Page *page, Sheet *sheet, int line)
{
    const char *header = line > sheet->line ? page_text(page, sheet->line) : NULL;
    for (int above = line; line; above = line, line = page_line_below(page, line)) {
        gboolean is_after_gap = page_has_gap(page, above, line);
        gboolean is_header =
            text_equal(page_text(page, line), header); /* where files were joined */
        if ((is_header && is_after_gap) ||
            (!header && g_str_has_suffix(page_text(page, line), ":")))
            return;
        if (is_header ||
            (strchr(",;", sheet->delimiter) && text_after(page_text(page, line), "# ")))
            continue;
        g_autoptr(GPtrArray) cells = row_cells(page, sheet, line);
        gboolean sums_up = is_summary(sheet, cells);
        gboolean fits = sums_up || is_row(page, sheet, line, cells);
        if (is_after_gap && !sums_up &&
            !(fits && (!cells_are_spaced(sheet->delimiter) || is_like_last_row(sheet, cells))))
            return;
        if (!fits && !is_meant_as_row(page, sheet, line, cells))
            return;
        if (!sums_up && cells->len != sheet->titles->len)
            refuse_row(page, sheet, line, cells);
        if (cells->len > 0)
            sheet_add_row(sheet, line, cells, sums_up);
    }
}

/* Whether the first of CELLS is the one that the header has no title for. */
static gboolean lacks_first_title(const Page *page, const Sheet *sheet, int line,
                                  const GPtrArray *cells)
{
    const char *title = sheet->titles->pdata[1], *first = cells->pdata[0];
    const char *row = page_text(page, line), *header = page_text(page, sheet->last_line);
    gboolean is_indented =
        *header == '\t' || strspn(header, " ") >= strspn(row, " ") + strlen(first) ||
        (sheet->delimiter == '|' && cells_start_with_bar(header) && !cells_start_with_bar(row));
    if (title_is_label(title) || !cell_is_number(cells->pdata[1]))
        return FALSE;
    if (is_indented)
        return TRUE;
    if (!title_is_known(title) && !cell_is_figure(title))
        return FALSE;
    /*
     * A first number is a label only if it is unlike the next two. In "100 110 1.1" under two
     * sides, it is the last cell that lacks a title.
     */
    return !cell_is_plain_number(first) ||
           (!cells_are_alike(cell_size(first), cell_size(cells->pdata[1])) &&
            cells_are_alike(cell_size(cells->pdata[1]), cell_size(cells->pdata[2])));
}

/* Whether the row at LINE fits the header of SHEET, which may gain an empty first title by that. */
static gboolean fit_first_row(const Page *page, Sheet *sheet, int line)
{
    g_autoptr(GPtrArray) cells = row_cells(page, sheet, line);
    /* The last titles may be empty. */
    while (sheet->delimiter == '|' && sheet->titles->len < cells->len &&
           cells_start_with_bar(page_text(page, line)) ==
               cells_start_with_bar(page_text(page, sheet->line)) &&
           cells_count_gaps(page_text(page, line), '|') ==
               cells_count_gaps(page_text(page, sheet->line), '|'))
        g_ptr_array_add(sheet->titles, (gpointer)text_intern_string(""));
    gboolean has_side = FALSE;
    ARRAY_FOREACH(const char, title, sheet->titles) {
        /* A run of tabs between titles aligns them, and leaves no column empty. */
        if (sheet->delimiter == '\t' && title_index > 0 && !*title)
            return FALSE;
        has_side |= title_is_side(title);
    }
    gboolean fits = is_row(page, sheet, line, cells) ||
                    (cells->len == sheet->titles->len && has_side && sheet->delimiter != ' ' &&
                     is_followed_by_row(page, sheet, line));
    /* Under "master patched", "query 7 15" would put a word under a side. */
    if (fits && (cell_is_number(cells->pdata[0]) || !title_is_side(sheet->titles->pdata[0])))
        return TRUE;
    g_ptr_array_insert(sheet->titles, 0, (gpointer)text_intern_string(""));
    g_autoptr(GPtrArray) wider = row_cells(page, sheet, line);
    if (is_row(page, sheet, line, wider) && lacks_first_title(page, sheet, line, wider))
        return TRUE;
    g_ptr_array_remove_index(sheet->titles, 0);
    return fits && (!cells_are_spaced(sheet->delimiter) || !title_is_side(sheet->titles->pdata[1]));
}

/* Without a header, a row shows itself by having figures under the titles of results. */
static Sheet *table_under_titles(const Page *page, int line, char delimiter,
                                 const GPtrArray *titles)
{
    g_autoptr(Sheet) sheet =
        sheet_new(line, delimiter, g_ptr_array_copy((GPtrArray *)titles, NULL, NULL));
    g_autoptr(GPtrArray) cells = row_cells(page, sheet, line);
    if (!is_row(page, sheet, line, cells))
        return NULL;
    ARRAY_FOREACH(const char, title, titles)
        if (text_equal(cells->pdata[title_index], "=") ||
            (title_is_known(title) && !title_is_label(title) &&
             !cell_is_number(cells->pdata[title_index])))
            return NULL;
    add_rows(page, sheet, line);
    return sheet->rows->len ? g_steal_pointer(&sheet) : NULL;
}

static void doubt_titles(const Page *page, Sheet *sheet, const SheetRow *row, const char *cause)
{
    const SheetRow *first = sheet->rows->pdata[0];
    g_autoptr(GPtrArray) cells = cells_are_spaced(sheet->delimiter)
                                     ? table_loose_cells(page_text(page, row->line))
                                     : g_ptr_array_ref(row->cells);
    sheet_doubt(sheet, row->line, cause,
                page_columns_hint(page, first->line, sheet->last_line, cells));
}

/* HAS_RIVAL says that the header also reads as more titles, between single spaces. */
static void find_doubts(const Page *page, Sheet *sheet, gboolean has_rival)
{
    ARRAY_FOREACH(const char, title, sheet->titles)
        ARRAY_FOREACH(const SheetRow, row,
                      has_rival || (title_index && !*title) ? sheet->rows : NULL) {
            const char *cell = sheet_cell(row, title_index);
            if (sheet->doubt.cause || row->is_summary || !cell_is_figure(cell))
                continue;
            if (title_index && !*title)
                doubt_titles(page, sheet, row, "a figure stands under no title");
            else if (strchr(title, ' ') && text_says(cell, "^[\\d.,]+( [\\d.,]+)+$"))
                doubt_titles(
                    page, sheet, row,
                    text_intern("\"%s\" could be one figure or several", text_excerpt(cell).text));
        }
}

static Sheet *table_between(const Page *page, int line, char delimiter, const GPtrArray *titles)
{
    if (delimiter != ' ' && !strchr(page_text(page, line), delimiter) &&
        !(delimiter == '|' && strstr(page_text(page, line), "│")))
        return NULL;
    if (titles)
        return table_under_titles(page, line, delimiter, titles);
    g_autoptr(GPtrArray) headers = headers_at(page, line, delimiter);
    ARRAY_FOREACH(Sheet, sheet, headers) {
        int first = page_line_below(page, sheet->last_line);
        if (!first || (delimiter == ' ' && strchr(page_text(page, first), '|')) ||
            !fit_first_row(page, sheet, first))
            continue;
        add_rows(page, sheet, first);
        if (sheet->rows->len == 0)
            continue;
        find_doubts(page, sheet, sheet->delimiter == WIDE_GAP && sheet_index + 1 < headers->len);
        return g_ptr_array_steal_index(headers, sheet_index);
    }
    return NULL;
}

Sheet *table_at(const Page *page, int line, const GPtrArray *titles)
{
    Sheet *marked = table_between(page, line, '|', titles);
    if (marked)
        return marked;
    marked = table_between(page, line, '\t', titles);
    if (marked && !marked->doubt.cause)
        return marked;
    /* Tabs may only align, so the table is then tried between spaces. */
    Sheet *spaced =
        strchr(page_text(page, line), '|') ? NULL : table_between(page, line, ' ', titles);
    if (spaced)
        g_clear_pointer(&marked, sheet_free);
    return spaced ? spaced : marked;
}

/* A title or a note is a comment, or one cell that is no row and does not end as a result does. */
static gboolean is_note(const char *text, char delimiter)
{
    g_autoptr(GPtrArray) cells = cells_split(text, delimiter), words = cells_split(text, ' ');
    guint named = 0, numbers = count_final_numbers(words);
    ARRAY_FOREACH(const char, cell, cells)
        named += *cell != '\0';
    return text_after(text, "# ") || (named < 2 && !strchr(text, '|') && numbers < 2 &&
                                      !(numbers && cell_is_measured(words->pdata[words->len - 1])));
}

/*
 * Under "Time, ms" or "Hi, all", the comma of "10,5" or of "master: 1,234" divides no columns.
 * Returns FALSE for those, and refuses a SHEET in which it may or may not.
 */
static gboolean settle_commas(const Page *page, Sheet *sheet)
{
    const SheetRow *first = sheet->rows->pdata[0];
    const char *row = page_text(page, first->line), *title = sheet->titles->pdata[0];
    if (sheet->delimiter != ',' || sheet->line == first->line ||
        !strstr(page_text(page, sheet->line), ", ") || title_is_label(title) ||
        title_is_side(title))
        return TRUE;
    if (!text_says(row, "^\\d+,\\d+$") || quantity_time_unit(sheet->titles->pdata[1]) > 0)
        return !text_says(row, "^(?:[^,]*[\\pL ]\\d+|\\d+),\\d+(?: ?\\pL+)?$|"
                               "(?:=|(?<!\\d):|:(?= )) *\\d[^:]*$");
    sheet_doubt(sheet, first->line, "the comma could divide two columns or be a decimal mark",
                "Say --columns head,patched for two columns, or --input-format numbers for one.");
    return TRUE;
}

/* A spreadsheet may have words of its own over groups of columns, as in "Details,Results,,". */
static gboolean is_banner(const char *text, char delimiter)
{
    g_autoptr(GPtrArray) cells = cells_split(text, delimiter);
    guint named = 0;
    ARRAY_FOREACH(const char, cell, cells) {
        if (cell_names_side(cell) || title_is_known(cell) || strpbrk(cell, G_CSET_DIGITS))
            return FALSE;
        named += *cell != '\0';
    }
    return named > 0 && named <= cells_count_gaps(text, delimiter);
}

static int add_delimited(Page *page, int line, char delimiter, const GPtrArray *titles)
{
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func(sheet_free);
    for (int first = line;
         page_line(page, line) && (line == first || !page_line(page, line)->starts_part); line++) {
        const char *text = page_text(page, line);
        if (cells_is_blank(text) || cells_is_rule(text) || text_after(text, "## "))
            continue;
        Sheet *sheet = table_between(page, line, delimiter, titles);
        /* --columns gives the titles, so the file's own header is skipped. */
        gboolean is_replaced = !sheet && titles && sheets->len == 0 && !cells_read_as_prose(text);
        if (sheet) {
            g_ptr_array_add(sheets, sheet);
            line = sheet->last_line;
        }
        gboolean is_passed_over = is_replaced || (sheets->len == 0 && is_banner(text, delimiter));
        if (sheet ? !settle_commas(page, sheet) : !is_passed_over && !is_note(text, delimiter))
            return 0;
    }
    if (sheets->len == 0)
        return 0;
    g_ptr_array_set_free_func(sheets, NULL);
    ARRAY_FOREACH(Sheet, sheet, sheets)
        page_add_sheet(page, sheet);
    return line - 1;
}

int tables_add_delimited(Page *page, int line, const GPtrArray *titles)
{
    int last = add_delimited(page, line, ';', titles);
    return last ? last : add_delimited(page, line, ',', titles);
}
