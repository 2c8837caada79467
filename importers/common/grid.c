#include "importers/common/grid.h"

#include "base/limits.h"

#include <csv.h>
#include <string.h>

typedef struct {
    Grid *grid;
    GPtrArray *cells;
    int line, row_line;
} Splitter;

static void add_cell(void *data, size_t length, void *state)
{
    Splitter *splitter = state;
    const char *text = data ? data : "";
    for (; length > 0 && g_ascii_isspace(*text); length--)
        text++;
    while (length > 0 && g_ascii_isspace(text[length - 1]))
        length--;
    g_ptr_array_add(splitter->cells,
                    memcpy(arena_alloc(&splitter->grid->arena, length + 1), text, length));
}

static void end_row(int terminator G_GNUC_UNUSED, void *state)
{
    Splitter *splitter = state;
    guint count = splitter->cells->len;
    while (count > 0 && !*(const char *)splitter->cells->pdata[count - 1])
        count--;
    if (count > 0) {
        Row *row = arena_alloc(&splitter->grid->arena, sizeof(Row) + count * sizeof(char *));
        row->line = splitter->row_line;
        row->count = count;
        row->width = splitter->cells->len;
        memcpy(row->cells, splitter->cells->pdata, count * sizeof(char *));
        g_ptr_array_add(splitter->grid->rows, row);
    }
    g_ptr_array_set_size(splitter->cells, 0);
    splitter->row_line = splitter->line + 1;
}

static int is_space(unsigned char c)
{
    return c == ' ';
}

static int is_newline(unsigned char c)
{
    return c == '\n';
}

/* Takes rows off the start of REST, up to the first one that ends after ENOUGH bytes. */
static Grid *parse_rows(GridText *rest, gsize enough)
{
    const char *text = rest->text;
    gsize length = rest->length;
    char delimiter = rest->delimiter;
    int first_line = rest->line;
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){.rows = g_ptr_array_new(), .delimiter = delimiter};
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    Splitter splitter = {.grid = grid, .cells = cells, .line = first_line, .row_line = first_line};

    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, delimiter);
    csv_set_space_func(&parser, is_space);
    csv_set_term_func(&parser, is_newline);
    csv_set_blk_size(&parser, MIN(length + 2, 65536));
    /* libcsv does not count lines, so it is given one at a time. */
    for (const char *end = text + length, *next; text < end; text = next, splitter.line++) {
        if ((gsize)(text - rest->text) >= enough && splitter.row_line == splitter.line)
            break;
        next = memchr(text, '\n', end - text);
        next = next ? next + 1 : end;
        csv_parse(&parser, text, next - text, add_cell, end_row, &splitter);
    }
    if (length > 0 && text[-1] == '\n' && splitter.row_line < splitter.line)
        grid->open_quote_line = splitter.row_line;
    csv_fini(&parser, add_cell, end_row, &splitter);
    csv_free(&parser);
    rest->length -= text - rest->text;
    rest->text = text;
    rest->line = splitter.line;
    return grid;
}

Grid *grid_parse(const char *text, gsize length, char delimiter, int first_line)
{
    GridText all = {.text = text, .length = length, .line = first_line, .delimiter = delimiter};
    return parse_rows(&all, G_MAXSIZE);
}

Grid *grid_parse_some(GridText *rest)
{
    return parse_rows(rest, MEBIBYTE);
}

Grid *grid_read_some(Reader *reader, char delimiter)
{
    int first_line = reader_line_number(reader) + 1;
    for (gsize wanted = MEBIBYTE;; wanted *= 2) {
        const char *text = reader_peek(reader, wanted);
        gsize length = strnlen(text, wanted);
        gboolean may_grow = length == wanted && wanted < LIMIT_LINE_BYTES;
        if (length == wanted)
            length += strcspn(text + length - 1, "\n");
        Grid *grid = grid_parse(text, length, delimiter, first_line);
        int cut = grid->open_quote_line;
        if (!cut || (cut == first_line && !may_grow)) {
            reader_skip(reader, length);
            return grid;
        }
        if (cut > first_line) { /* the last row is incomplete, and is left for the next call */
            const Row *last = array_at(grid->rows, grid->rows->len - 1);
            if (last && last->line == cut)
                g_ptr_array_set_size(grid->rows, (int)grid->rows->len - 1);
            grid->open_quote_line = 0;
            while (reader_line_number(reader) + 1 < cut)
                reader_line(reader);
            return grid;
        }
        grid_free(grid);
    }
}

void grid_free(Grid *grid)
{
    g_ptr_array_unref(grid->rows);
    arena_clear(&grid->arena);
    g_free(grid);
}
