#include "importers/text/layouts.h"

#include "base/limits.h"
#include "base/text.h"
#include "importers/common/values.h"
#include "importers/text/cells.h"
#include "importers/text/headers.h"
#include "importers/text/listings.h"
#include "importers/text/plain_sheet.h"
#include "model/names.h"

#include <string.h>

/* The surest first: a comma may be a decimal mark, and any line has spaces. */
static const char delimiters[] = {'|', '\t', ';', ',', WIDE_GAP, ' '};

/* A sentence may have a number in it too, but it does not end with its figures. */
static gboolean is_row_of_figures(const GPtrArray *cells, char delimiter)
{
    if (cells->len < 2 || cells->len > LIMIT_TABLE_COLUMNS || cells_count_figures(cells, 1) == 0)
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

/* "Test 2: load 2", where a row would be "Run 2: 10.5". */
static gboolean is_heading(const GPtrArray *cells)
{
    g_autofree char *text = text_join(cells, " ");
    const char *rest = text_after_first(text, ": ");
    return rest && g_ascii_isalpha(*rest) && cells_count_figures(cells, 0) <= 2 && cells->len > 1 &&
           !cell_is_figure(cells->pdata[cells->len - 2]);
}

static gboolean is_number(const char *cell)
{
    return cell_is_figure(cell) || cell_is_change(cell) || value_is_missing(cell);
}

/* Whether CELLS have numbers just where the row above has, as far as both go. */
static gboolean starts_like_last_row(const Sheet *sheet, const GPtrArray *cells)
{
    const SheetRow *last = array_at(sheet->rows, sheet->rows->len - 1);
    guint figures = 0;
    for (guint i = 0; last && !last->is_summary && i < MIN(cells->len, last->cells->len); i++) {
        if (is_number(cells->pdata[i]) != is_number(last->cells->pdata[i]))
            return FALSE;
        figures += is_number(cells->pdata[i]);
    }
    return figures >= 2 || (figures == 1 && cells->len == 2);
}

/* "See patch 2" has a word where the row above has a figure. */
static gboolean has_words_for_figures(const Sheet *sheet, const GPtrArray *cells)
{
    const SheetRow *last = array_at(sheet->rows, sheet->rows->len - 1);
    for (guint i = 1; last && i < MIN(cells->len, last->cells->len); i++)
        if (cell_is_figure(last->cells->pdata[i]) && !is_number(cells->pdata[i]) &&
            !strpbrk(cells->pdata[i], G_CSET_DIGITS))
            return TRUE;
    return FALSE;
}

/* Whether a line after a blank one is still a row. */
static gboolean resumes(const Sheet *sheet, const GPtrArray *cells, const char *text)
{
    if (!is_row_of_figures(cells, sheet->delimiter) || cells->len > sheet->titles->len ||
        header_counts_up(cells))
        return FALSE;
    if (!cells_are_spaced(sheet->delimiter))
        return TRUE;
    gboolean is_aligned = strstr(text_skip_spaces(text), "  ") || strchr(text, '\t');
    return !is_heading(cells) && (is_aligned || !has_words_for_figures(sheet, cells));
}

/* One with a cell too few or too many is kept, to be refused by line: no column can be told. */
static gboolean has_figures_of_row(const Sheet *sheet, const GPtrArray *cells, gboolean after_gap)
{
    guint figures = cells_count_figures(cells, 0);
    if (figures == 0)
        return FALSE;
    if (cells->len == sheet->titles->len)
        return 2 * figures >= cells->len || is_row_of_figures(cells, sheet->delimiter);
    return !after_gap &&
           ((figures >= 2 && figures + 1 >= cells->len) || starts_like_last_row(sheet, cells));
}

static gboolean belongs(const Sheet *sheet, const GPtrArray *cells, const char *text,
                        gboolean after_gap)
{
    if (after_gap && !resumes(sheet, cells, text))
        return FALSE;
    if (!cells_are_spaced(sheet->delimiter))
        return cells->len >= 1 &&
               (sheet->delimiter != ',' || !cells_read_as_prose(cells->pdata[cells->len - 1]) ||
                cells_count_figures(cells, 0));
    return has_figures_of_row(sheet, cells, after_gap) || cells_all_failed(text);
}

static gboolean summary_belongs(const GPtrArray *cells)
{
    return cells_count_figures(cells, 1) > 0 || cell_is_change(cells->pdata[cells->len - 1]);
}

static guint count_spaces(const char *text)
{
    guint count = 0;
    for (; *text; text++)
        count += *text == ' ';
    return count;
}

/* A long cell may leave only one space. But "query 2" below "query 1" is one cell, and no figure.
 */
static gboolean has_narrow_gaps(const Sheet *sheet, const GPtrArray *cells)
{
    const SheetRow *last = array_at(sheet->rows, sheet->rows->len - 1);
    if (cells->len == sheet->titles->len)
        return FALSE;
    if (!last || cells->len < 2 || cells->len > sheet->titles->len)
        return TRUE;
    guint spaces = count_spaces(cells->pdata[0]);
    return spaces == 0 || spaces != count_spaces(last->cells->pdata[0]);
}

static GPtrArray *cells_of_row(const Page *page, const Sheet *sheet, const char *text)
{
    GPtrArray *cells = cells_split(text, sheet->delimiter);
    gboolean is_split_at_spaces = sheet->delimiter == ' ';
    if (sheet->delimiter == WIDE_GAP && cells->len < sheet->titles->len && !is_summary(cells)) {
        GPtrArray *aligned = cells_align(text, page_line(page, sheet->line)->text, sheet->titles);
        if (aligned) {
            g_ptr_array_unref(cells);
            return aligned;
        }
    }
    if (sheet->delimiter == WIDE_GAP && has_narrow_gaps(sheet, cells)) {
        g_ptr_array_unref(cells);
        cells = cells_split(text, ' ');
        is_split_at_spaces = TRUE;
    }
    if (is_split_at_spaces && header_may_join_cells(sheet->titles, cells) && !is_summary(cells) &&
        !cells_read_as_prose(text) && !strchr("-*", *text_skip_spaces(text)))
        header_fit_row(sheet->titles, cells);
    /* In a table without a border, such as psql's, a bar at the start follows an empty cell. */
    if (sheet->delimiter == '|' && cells->len && cells->len < sheet->titles->len &&
        cells_start_with_bar(text) && !cells_start_with_bar(page_line(page, sheet->line)->text))
        g_ptr_array_insert(cells, 0, "");
    return cells;
}

/* A listing's line may have as many cells as the table above it has columns. */
static gboolean starts_listing(const Page *page, const Sheet *sheet, int line)
{
    const SheetRow *first = array_at(sheet->rows, 0);
    Sheet *listing = listing_of_pairs(page, line);
    if (!listing && first && !cell_names_side(first->cells->pdata[0]))
        listing = listing_of_runs(page, line);
    gboolean starts = listing != NULL;
    g_clear_pointer(&listing, sheet_free);
    return starts;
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
        g_autoptr(GPtrArray) cells = cells_of_row(page, sheet, text);
        if (cells->len && !after_gap &&
            cells->pdata[cells->len - 1] == sheet->titles->pdata[sheet->titles->len - 1] &&
            cells_count_figures(cells, 0) == 0)
            continue; /* the header again, where files were joined */
        gboolean sums_up = is_summary(cells);
        if (!(sums_up ? summary_belongs(cells) : belongs(sheet, cells, text, after_gap)) ||
            (after_gap && starts_listing(page, sheet, line)))
            return;
        sheet_add_row(sheet, line, cells, sums_up);
        after_gap = FALSE;
    }
}

/* The table that starts with ROW, as its delimiter reads it, or NULL. */
static Sheet *read_table(const FirstRow *row)
{
    Sheet *above = header_above(row), *sheet = above ? above : header_of_numbers(row);
    if (sheet)
        add_rows(row->page, sheet, row->line + !above);
    if (sheet && sheet->rows->len == 0)
        g_clear_pointer(&sheet, sheet_free);
    return sheet;
}

/* The first row with a figure between titles that has none itself. */
static const SheetRow *untitled_figure(const Sheet *sheet)
{
    for (guint i = 1; i + 1 < sheet->titles->len; i++)
        ARRAY_FOREACH(const SheetRow, row, *(char *)sheet->titles->pdata[i] ? NULL : sheet->rows)
            if (!row->is_summary && i < row->cells->len && cell_is_figure(row->cells->pdata[i]))
                return row;
    return NULL;
}

static gboolean fits(const Sheet *sheet)
{
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        if (!row->is_summary &&
            (row->cells->len > sheet->titles->len ||
             (cells_are_spaced(sheet->delimiter) && row->cells->len < sheet->titles->len)))
            return FALSE;
    /* A run of tabs between titles is likelier to align them than to leave a column empty. */
    for (guint i = 1; sheet->delimiter == '\t' && i < sheet->titles->len; i++)
        if (!*(const char *)sheet->titles->pdata[i])
            return FALSE;
    return !untitled_figure(sheet);
}

/* "100 110" is one figure between wide gaps, and two between spaces. */
static gboolean could_be_several(const char *cell)
{
    return strchr(cell, ' ') && text_says(cell, "^[\\d.,]+( [\\d.,]+)+$") && cell_is_figure(cell);
}

static SheetDoubt compare_readings(const Sheet *sheet, const Sheet *rival)
{
    for (guint i = 0; i < MIN(sheet->rows->len, rival->rows->len); i++) {
        const SheetRow *row = sheet->rows->pdata[i], *other = rival->rows->pdata[i];
        ARRAY_FOREACH(const char, cell, row->is_summary ? NULL : row->cells)
            if (could_be_several(cell) && !g_ptr_array_find(other->cells, cell, NULL))
                return sheet_doubt_of_columns(
                    row->line,
                    text_intern("\"%s\" could be one figure or several", text_excerpt(cell).text));
    }
    return sheet->doubt;
}

/* "10,5" under "time, warm" may be one figure under one title. */
static gboolean could_have_decimal_commas(const Page *page, const Sheet *sheet)
{
    if (sheet->delimiter != ',' || sheet->titles->len != 2 ||
        !strstr(page_line(page, sheet->line)->text, ", ") ||
        name_is_parameter(sheet->titles->pdata[0]) || name_is_reserved(sheet->titles->pdata[0]) ||
        cell_names_side(sheet->titles->pdata[0]))
        return FALSE;
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        if (!text_says(page_line(page, row->line)->text, "^\\d+,\\d+$"))
            return FALSE;
    return TRUE;
}

static void find_doubt(const Page *page, Sheet *sheet)
{
    const SheetRow *untitled = untitled_figure(sheet);
    if (untitled)
        sheet->doubt = sheet_doubt_of_columns(untitled->line, "a figure stands under no title");
    else if (could_have_decimal_commas(page, sheet))
        sheet->doubt =
            (SheetDoubt){.line = sheet->last_line,
                         .cause = "the comma could divide two columns or be a decimal mark",
                         .hint = "Name two columns with --columns, or say --input-format numbers."};
}

/* Of two readings of the same lines, returns the one to keep. */
static Sheet *choose(Sheet *surer, Sheet *other)
{
    if (!surer || !other)
        return surer ? surer : other;
    gboolean other_fits = other->last_line >= surer->last_line && fits(other);
    if (other_fits && !fits(surer)) {
        sheet_free(surer);
        return other;
    }
    if (other_fits && surer->delimiter == WIDE_GAP && !other->doubt.cause)
        surer->doubt = compare_readings(surer, other);
    sheet_free(other);
    return surer;
}

/* Tabs and wide gaps may only align, so they have rivals. Any other delimiter is meant as one. */
static gboolean is_settled(const Sheet *sheet)
{
    if (!sheet)
        return FALSE;
    ARRAY_FOREACH(const SheetRow, row, sheet->delimiter == WIDE_GAP ? sheet->rows : NULL)
        ARRAY_FOREACH(const char, cell, row->cells)
            if (could_be_several(cell))
                return FALSE;
    return (sheet->delimiter != '\t' && sheet->delimiter != WIDE_GAP) || fits(sheet);
}

/* A long list of numbers is no table, unless the line above has as many cells. */
static gboolean is_too_wide(const Page *page, int line, const GPtrArray *cells, char delimiter)
{
    if (cells->len <= LIMIT_TABLE_COLUMNS || 2 * cells_count_figures(cells, 0) < cells->len)
        return FALSE;
    int above = line - 1;
    if (above > 1 && cells_is_rule(page_line(page, above)->text))
        above--;
    g_autoptr(GPtrArray) titles = cells_split(above ? page_line(page, above)->text : "", delimiter);
    return titles->len == cells->len;
}

/* Stands for such a table by the first two CELLS of a row, so that it is refused. */
static Sheet *too_wide_table(int line, GPtrArray *cells, char delimiter)
{
    g_ptr_array_set_size(cells, 2);
    Sheet *sheet = sheet_new(line, delimiter, g_ptr_array_copy(cells, NULL, NULL));
    sheet_add_row(sheet, line, cells, FALSE);
    sheet->doubt = (SheetDoubt){
        .line = line,
        .cause = text_intern("a table may have at most %d columns", LIMIT_TABLE_COLUMNS),
        .hint = "Write one row for each figure, with a column called value."};
    return sheet;
}

static Sheet *table_from(const Page *page, int line, int floor, gboolean *has_figures)
{
    Sheet *sheet = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(delimiters) && !is_settled(sheet); i++) {
        g_autoptr(GPtrArray) cells = cells_split(page_line(page, line)->text, delimiters[i]);
        if (!sheet && is_too_wide(page, line, cells, delimiters[i]))
            return too_wide_table(line, cells, delimiters[i]);
        if (!is_row_of_figures(cells, delimiters[i]))
            continue;
        guint figures = cells_count_figures(cells, 0);
        *has_figures |= figures >= 2 && 2 * figures >= cells->len - (cells->len > 4) * 3;
        sheet = choose(sheet, read_table(&(FirstRow){.page = page,
                                                     .line = line,
                                                     .floor = floor,
                                                     .delimiter = delimiters[i],
                                                     .cells = cells}));
    }
    if (sheet)
        find_doubt(page, sheet);
    return sheet;
}

void sheets_find(Page *page)
{
    int floor = 0, untitled_rows = 0;
    for (int line = 1; page_line(page, line); line++) {
        gboolean has_digits = strpbrk(page_line(page, line)->text, G_CSET_DIGITS) != NULL;
        /* The rest of a block without a header has none either. */
        gboolean has_figures = has_digits && untitled_rows >= 2;
        Sheet *sheet = listing_of_pairs(page, line);
        if (!sheet && has_digits && !has_figures)
            sheet = table_from(page, line, floor, &has_figures);
        if (!sheet && untitled_rows == 0)
            sheet = listing_of_runs(page, line);
        untitled_rows = has_figures && !sheet ? untitled_rows + 1 : 0;
        if (untitled_rows == 2)
            g_array_append_vals(page->untitled, &(int){line - 1}, 1);
        if (sheet) {
            sheet_make_plain(sheet);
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
            g_autoptr(GPtrArray) cells = cells_split(page_line(page, line)->text, delimiters[i]);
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
    Sheet *sheet = sheet_new(1, best_delimiter(page, titles->len),
                             g_ptr_array_copy((GPtrArray *)titles, NULL, NULL));
    for (int line = 1; page_line(page, line); line++) {
        const char *text = text_skip_spaces(page_line(page, line)->text);
        g_autoptr(GPtrArray) cells = cells_split(page_line(page, line)->text, sheet->delimiter);
        if (cells->len == 0 && !cells_is_blank(text))
            g_ptr_array_add(cells, (gpointer)text_intern_string(text));
        if (cells->len == 0 || cells_is_rule(text) || *text == '#' ||
            (sheet->rows->len == 0 && cells_count_figures(cells, 0) == 0) ||
            text_says(text, "^\\(\\d+ rows?\\)$"))
            continue;
        sheet_add_row(sheet, line, cells, is_summary(cells));
    }
    sheet_make_plain(sheet);
    if (sheet->rows->len)
        g_ptr_array_add(page->sheets, sheet);
    else
        sheet_free(sheet);
}
