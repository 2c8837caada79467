#include "reports/document/html_table.h"

#include "base/json.h"
#include "base/text.h"
#include "reports/document/html_text.h"

enum { LONG_TABLE = 25 };

/* In characters. A column wider than WIDEST_UNBROKEN may wrap, but keeps at least that width. */
enum { WIDEST_UNBROKEN = 22, PADDING = 2, ROOM_FOR_OPENER = 2 };

gboolean html_table_has_tools(const Table *table)
{
    return table_row_count(table) >= LONG_TABLE || table->details->len > 0;
}

/* Its bars are the characters from U+2581. They are set closer than letters, and never broken. */
static gboolean is_sparkline(const Table *table, guint column)
{
    gunichar first = table_row_count(table)
                         ? g_utf8_get_char_validated(table_cell(table, 0, column)->text, -1)
                         : 0;
    return first >= 0x2581 && first <= 0x2588 && !table_column(table, column)->is_key;
}

static int column_width(const Table *table, guint column)
{
    int width = MIN(text_width(table_column(table, column)->title), WIDEST_UNBROKEN);
    for (guint row = 0; row < table_row_count(table); row++)
        width = MAX(width, text_width(table_cell(table, row, column)->text));
    return width;
}

/* The first of the columns that stay together, such as a change with its interval and verdict. */
static guint outcome_column(const Table *table)
{
    for (guint column = 1; column < table->columns->len; column++)
        if (table_column(table, column)->joins_previous)
            return column - 1;
    return table->columns->len;
}

typedef struct {
    int least, full;
} Widths;

/* One CSS rule for each column makes a much smaller page than a class on each cell. */
static Widths style_columns(GString *style, const Table *table, guint number)
{
    Widths widths = {ROOM_FOR_OPENER, ROOM_FOR_OPENER};
    for (guint column = 0; column < table->columns->len; column++) {
        gboolean aligns_right = table_column(table, column)->aligns_right;
        int width = column_width(table, column);
        if (is_sparkline(table, column)) {
            width -= width / 6;
            g_string_append_printf(
                style, "#table-%u td:nth-child(%u) { letter-spacing: -.25em; white-space: pre }\n",
                number, column + 1);
        }
        gboolean may_break = !aligns_right && width > WIDEST_UNBROKEN;
        widths.least += (may_break ? WIDEST_UNBROKEN : width) + PADDING;
        widths.full += width + PADDING;
        g_string_append_printf(
            style, "#table-%u tr > :nth-child(%u) { --letters: %d%s%s%s }\n", number, column + 1,
            width + (column == 0 && table->details->len ? ROOM_FOR_OPENER : 0),
            aligns_right ? "; --side: right" : "", may_break ? "; --spaces: pre-wrap" : "",
            column >= outcome_column(table) ? "; --basis: 0; order: 2" : "");
    }
    return widths;
}

/* Each text of the details is written once, and then named by its place. */
typedef struct {
    json_t *texts;
    GHashTable *places;
} Texts;

static json_t *place_of(const Texts *texts, const char *text)
{
    gpointer place;
    if (!g_hash_table_lookup_extended(texts->places, text, NULL, &place)) {
        place = GSIZE_TO_POINTER(json_array_size(texts->texts));
        g_hash_table_insert(texts->places, (gpointer)text, place);
        json_array_append_new(texts->texts, json_from_text(text));
    }
    return json_integer((json_int_t)GPOINTER_TO_SIZE(place));
}

/* Read by page_rows.js. A detail is three places in a row's list: its kind, title and text. */
static void write_details(GString *out, const Table *table)
{
    static const char *const kinds[] = {[DETAIL_LABEL] = "label",
                                        [DETAIL_FIGURES] = "figures",
                                        [DETAIL_SENTENCE] = "sentence",
                                        [DETAIL_CODE] = "code"};
    g_autoptr(json_t) all = json_object();
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    Texts texts = {.texts = json_ensure(all, "texts", JSON_ARRAY), .places = places};
    json_t *shared = json_ensure(all, "shared", JSON_ARRAY);
    json_t *rows = json_ensure(all, "rows", JSON_ARRAY);
    for (guint row = 0; row < table_row_count(table); row++)
        json_array_append_new(rows, json_array());
    for (guint i = 0; i < table->details->len; i++) {
        const Detail *detail = &g_array_index(table->details, Detail, i);
        json_t *list = detail->row == EVERY_ROW ? shared : json_array_get(rows, detail->row);
        json_array_append_new(list, place_of(&texts, kinds[detail->kind]));
        json_array_append_new(list, place_of(&texts, detail->title));
        json_array_append_new(list, place_of(&texts, detail->text));
    }
    g_autoptr(GString) json = g_string_new(NULL);
    json_append_compact(json, all);
    /* Every "<" is escaped, so that no text can close the script element. */
    g_string_append(out, "\n<script type=\"application/json\">");
    for (const char *next = json->str; *next; next++)
        if (*next == '<')
            g_string_append(out, "\\u003c");
        else
            g_string_append_c(out, *next);
    g_string_append(out, "</script>");
}

/* HTML lets the end tags of cells and rows be left out, and they would be a third of the table. */
static void write_row(GString *out, const Block *block, guint row, const char *page)
{
    const Table *table = block->table;
    static const char *const starts[] = {[TONE_PLAIN] = "<td>",
                                         [TONE_BAD] = "<td class=\"bad\">",
                                         [TONE_DOUBTFUL] = "<td class=\"doubtful\">",
                                         [TONE_GOOD] = "<td class=\"good\">"};
    g_string_append(out, "<tr>");
    for (guint column = 0; column < table->columns->len; column++) {
        const Cell *cell = table_cell(table, row, column);
        const char *address =
            block->cell_links ? block->cell_links[row * table->columns->len + column] : NULL;
        g_string_append(out, starts[cell->tone]);
        if (address)
            html_append_link(out, cell->text, address, page);
        else
            html_append_text(out, cell->text);
    }
}

int html_table_write(GString *out, GString *style, const Block *block, guint number,
                     const char *page)
{
    const Table *table = block->table;
    Widths widths = style_columns(style, table, number);
    const char *class = html_table_has_tools(table) ? " class=\"short\"" : "";
    if (table_row_count(table) >= LONG_TABLE)
        class = " class=\"long\"";
    g_string_append_printf(
        out, "<div class=\"table %s\" id=\"table-%u\" style=\"--least: %d\"><table%s>\n<thead><tr>",
        block->folds || outcome_column(table) < table->columns->len ? "folds" : "scrolls", number,
        widths.least, class);
    for (guint column = 0; column < table->columns->len; column++)
        html_append_element(out, "th", NULL, table_column(table, column)->title);
    g_string_append(out, "</tr></thead>\n<tbody>");
    for (guint row = 0; row < table_row_count(table); row++)
        write_row(out, block, row, page);
    g_string_append(out, "</tbody></table>");
    if (table->details->len)
        write_details(out, table);
    g_string_append(out, "</div>");
    return widths.full;
}
