#include "reports/document/plain_table.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

enum { CUT_WIDTH = 24 };

typedef struct {
    const char *text;
    int width;
} Written;

/* The table as it will be written: row 0 is the header. */
typedef struct {
    const Table *table;
    PlainStyle style;
    guint rows, columns;
    Written *cells;
    int *widths;
    int padding; /* the spaces at each end of a Markdown cell */
    GStringChunk *chunk;
    GPtrArray *cut; /* the whole texts of the cells that were cut */
} Layout;

static Written *written_at(const Layout *layout, guint row, guint column)
{
    return &layout->cells[row * layout->columns + column];
}

static const char *raw_text(const Layout *layout, guint row, guint column)
{
    return row ? table_cell(layout->table, row - 1, column)->text
               : table_column(layout->table, column)->title;
}

/* The rows of a column must be set in order, since the first starts its width anew. */
static void set_text(Layout *layout, guint row, guint column, const char *text)
{
    int width = text_width(text), least = layout->style.markdown ? 2 : 1;
    *written_at(layout, row, column) = (Written){.text = text, .width = width};
    layout->widths[column] = MAX(row ? layout->widths[column] : least, width);
}

static void lay_out(Layout *layout)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint row = 0; row < layout->rows; row++)
        for (guint column = 0; column < layout->columns; column++) {
            const char *raw = raw_text(layout, row, column);
            plain_append_text(g_string_truncate(text, 0), raw, layout->style);
            set_text(layout, row, column,
                     strcmp(text->str, raw) == 0 ? raw
                                                 : g_string_chunk_insert(layout->chunk, text->str));
        }
}

/* Cuts the long cells of a column to WIDTH, tagging each so that it can be spelled out below. */
static void cut_column(Layout *layout, guint column, int width)
{
    for (guint row = 0; row < layout->rows; row++) {
        const Written *cell = written_at(layout, row, column);
        const char *whole = raw_text(layout, row, column);
        if (cell->width <= width ||
            (row && table_cell(layout->table, row - 1, column)->kind == CELL_NUMBER)) {
            set_text(layout, row, column, cell->text);
            continue;
        }
        g_autofree char *tag =
            g_strdup_printf("..#%u", 1 + array_add_once(layout->cut, text_intern_string(whole)));
        g_autoptr(GString) start = g_string_new(NULL);
        plain_append_text(start, text_excerpt(whole).text, layout->style);
        while (start->len > 0 && (text_width(start->str) + (int)strlen(tag) > width ||
                                  start->str[start->len - 1] == '\\'))
            g_string_truncate(start, g_utf8_find_prev_char(start->str, start->str + start->len) -
                                         start->str);
        set_text(layout, row, column,
                 g_string_chunk_insert(layout->chunk, g_string_append(start, tag)->str));
    }
}

static gboolean is_key(const Layout *layout, guint column)
{
    return table_column(layout->table, column)->is_key;
}

static int room_for(const Layout *layout, guint column)
{
    return layout->widths[column] + 2 * layout->padding + 1;
}

/* The width of COLUMN and of those that must stay beside it. Sets *NEXT to the one after them. */
static int room_for_group(const Layout *layout, guint column, guint *next)
{
    int room = room_for(layout, column);
    for (*next = column + 1;
         *next < layout->columns && table_column(layout->table, *next)->joins_previous; ++*next)
        room += room_for(layout, *next);
    return room;
}

static int room_for_keys(const Layout *layout)
{
    int room = 1;
    for (guint column = 0; column < layout->columns; column++)
        room += is_key(layout, column) ? room_for(layout, column) : 0;
    return room;
}

/* One table without spaces round its cells is easier to read than two with them. */
static void squeeze_if_that_is_enough(Layout *layout)
{
    int excess = 1 - layout->style.width;
    for (guint column = 0; column < layout->columns; column++)
        excess += room_for(layout, column);
    if (excess > 0 && excess <= 2 * (int)layout->columns)
        layout->padding = 0;
}

/* By how much the keys and the widest group of other columns miss fitting side by side. */
static int excess_of_widest_part(const Layout *layout)
{
    int widest = 0;
    for (guint column = 0, next; column < layout->columns; column++)
        if (!is_key(layout, column))
            widest = MAX(widest, room_for_group(layout, column, &next));
    return room_for_keys(layout) + widest - layout->style.width;
}

/* The last resort, for texts that would not fit even alone on a line. */
static void cut_what_cannot_fit(Layout *layout)
{
    for (guint column = 0; column < layout->columns; column++)
        if (!is_key(layout, column) &&
            room_for_keys(layout) + room_for(layout, column) > layout->style.width)
            cut_column(layout, column, CUT_WIDTH);
}

/* TABLE with numbers for keys, so that its own can be split over parts like any other columns. */
static Table *with_row_numbers(const Table *table)
{
    Table *numbered = table_new();
    table_add_column(numbered, "#")->is_key = TRUE;
    for (guint column = 0; column < table->columns->len; column++)
        table_add_column(numbered, table_column(table, column)->title)->joins_previous =
            table_column(table, column)->joins_previous;
    for (guint row = 0; row < table_row_count(table); row++) {
        table_add_number(numbered, row + 1);
        for (guint column = 0; column < table->columns->len; column++) {
            const Cell *cell = table_cell(table, row, column);
            table_add_cell(numbered, cell->text, cell->kind)->tone = cell->tone;
        }
    }
    return numbered;
}

static void write_cell(GString *out, const Layout *layout, guint row, guint column)
{
    static const char *const colours[] = {
        [TONE_BAD] = "\x1b[1;31m", [TONE_DOUBTFUL] = "\x1b[33m", [TONE_GOOD] = "\x1b[32m"};
    const char *text = written_at(layout, row, column)->text, *colour = NULL;
    if (layout->style.colour)
        colour = row ? colours[table_cell(layout->table, row - 1, column)->tone] : "\x1b[1m";
    int padding = layout->widths[column] - written_at(layout, row, column)->width;
    gboolean right = table_column(layout->table, column)->aligns_right;
    text_append_repeated(out, ' ', right ? padding : 0);
    if (colour)
        g_string_append_printf(out, "%s%s\x1b[0m", colour, text);
    else
        text_append(out, text);
    text_append_repeated(out, ' ', right ? 0 : padding);
}

static void write_rule(GString *out, const Layout *layout, const gboolean *shown)
{
    for (guint column = 0; column < layout->columns; column++)
        if (shown[column]) {
            gboolean right = table_column(layout->table, column)->aligns_right;
            g_string_append(out, right ? "|" : "|:");
            text_append_repeated(out, '-', layout->widths[column] + 2 * layout->padding - 1);
            g_string_append(out, right ? ":" : "");
        }
    g_string_append(out, "|\n");
}

static void write_part(GString *out, const Layout *layout, const gboolean *shown)
{
    gboolean markdown = layout->style.markdown;
    for (guint row = 0; row < layout->rows; row++) {
        gsize start = out->len;
        for (guint column = 0; column < layout->columns; column++)
            if (shown[column]) {
                if (markdown)
                    g_string_append(out, layout->padding ? "| " : "|");
                else if (column)
                    g_string_append_c(out, ' ');
                write_cell(out, layout, row, column);
                text_append_repeated(out, ' ', layout->padding);
            }
        while (!markdown && out->len > start && out->str[out->len - 1] == ' ')
            out->len--;
        text_append(out, markdown ? "|\n" : "\n");
        if (row == 0 && markdown)
            write_rule(out, layout, shown);
    }
}

/* Shows the keys, and as many other columns from FIRST on as fit in ROOM. Returns the next. */
static guint choose_part(const Layout *layout, guint first, int room, gboolean *shown)
{
    for (guint column = 0; column < layout->columns; column++)
        shown[column] = is_key(layout, column);
    guint column = first, next = 0;
    for (gboolean is_empty = TRUE; column < layout->columns; column = next) {
        int needed = room_for_group(layout, column, &next);
        if (is_key(layout, column))
            continue;
        room -= needed;
        if (room < 0 && !is_empty)
            break;
        for (guint joined = column; joined < next; joined++)
            shown[joined] = TRUE;
        is_empty = FALSE;
    }
    return column;
}

static guint count_parts(const Layout *layout, int room, gboolean *shown)
{
    guint parts = 0;
    for (guint next = 0; next < layout->columns; parts++)
        next = choose_part(layout, next, room, shown);
    return parts;
}

void plain_write_table(GString *out, const Table *table, PlainStyle style, GPtrArray *cut)
{
    guint rows = table_row_count(table) + 1, columns = table->columns->len;
    g_autofree Written *cells = g_new0(Written, (gsize)rows * columns);
    g_autofree int *widths = g_new0(int, columns);
    g_autofree gboolean *shown = g_new0(gboolean, columns);
    g_autoptr(GStringChunk) chunk = g_string_chunk_new(1024);
    Layout layout = {.table = table,
                     .style = style,
                     .rows = rows,
                     .columns = columns,
                     .cells = cells,
                     .widths = widths,
                     .padding = 1,
                     .chunk = chunk,
                     .cut = cut};
    if (columns == 0)
        return;
    lay_out(&layout);

    int room = G_MAXINT;
    if (style.markdown) {
        squeeze_if_that_is_enough(&layout);
        if (excess_of_widest_part(&layout) > 0)
            layout.padding = 0;
        if (excess_of_widest_part(&layout) > 0 && !text_equal(table_column(table, 0)->title, "#")) {
            g_autoptr(Table) numbered = with_row_numbers(table);
            plain_write_table(out, numbered, style, cut);
            return;
        }
        cut_what_cannot_fit(&layout);
        /*
         * Uses the least width that needs no more parts, so that the last part is not left with one
         * column.
         */
        room = style.width - room_for_keys(&layout);
        guint parts = count_parts(&layout, room, shown);
        while (parts > 1 && room > 0 && count_parts(&layout, room - 1, shown) == parts)
            room--;
    }
    for (guint next = 0; next < columns;) {
        g_string_append(out, next ? "\n" : "");
        next = choose_part(&layout, next, room, shown);
        write_part(out, &layout, shown);
    }
}

gboolean plain_table_fits(const Table *table, int width)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GPtrArray) cut = g_ptr_array_new();
    plain_write_table(out, table, (PlainStyle){.markdown = TRUE, .width = width}, cut);
    return strstr(out->str, "\n\n") == NULL;
}
