#include "reports/records.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

static void write_field(GString *out, const char *text, gboolean is_number)
{
    const char *first = text + strspn(text, "'");
    double number;
    gboolean is_guarded = !is_number && *first && strchr("=+-@\t\r", *first) &&
                          !(*text == '-' && number_parse(text, &number));
    size_t length = strlen(text);
    gboolean is_quoted =
        strpbrk(text, ",;\"\n\r\t") || (length && (*text == ' ' || text[length - 1] == ' '));
    g_string_append(out, is_quoted ? "\"" : "");
    g_string_append(out, is_guarded ? "'" : "");
    for (const char *next = text; *next; next++) {
        if (*next == '"')
            g_string_append_c(out, '"');
        /* An escape would reach the terminal, and no reader of CSV wants one. */
        gboolean is_control = g_ascii_iscntrl(*next) && !strchr("\n\r\t", *next);
        g_string_append_c(out, is_control ? '?' : *next);
    }
    g_string_append(out, is_quoted ? "\"" : "");
}

void records_write_csv(GString *out, const Table *table)
{
    guint columns = table->columns->len;
    for (guint column = 0; column < columns; column++) {
        write_field(out, table_column(table, column)->title, FALSE);
        g_string_append_c(out, column + 1 < columns ? ',' : '\n');
    }
    for (guint row = 0; row < table_row_count(table); row++)
        for (guint column = 0; column < columns; column++) {
            const Cell *cell = table_cell(table, row, column);
            write_field(out, cell->text, cell->kind == CELL_NUMBER);
            g_string_append_c(out, column + 1 < columns ? ',' : '\n');
        }
}

static json_t *cell_to_json(const Cell *cell)
{
    double number;
    if (cell->kind == CELL_NULL)
        return json_null();
    if (cell->kind == CELL_TEXT || !number_parse(cell->text, &number))
        return json_from_text(cell->text);
    if (strpbrk(cell->text, ".eE") || fabs(number) >= 9e18)
        return json_from_number(number);
    return json_integer(g_ascii_strtoll(cell->text, NULL, 10));
}

json_t *records_to_json(const Table *table)
{
    json_t *rows = json_array();
    for (guint row = 0; row < table_row_count(table); row++) {
        json_t *object = json_object();
        for (guint column = 0; column < table->columns->len; column++) {
            g_autoptr(GString) key = g_string_new(table_column(table, column)->title);
            /* A query may give two columns one name, and neither may be lost. */
            while (json_object_get(object, key->str))
                g_string_append_c(key, '_');
            json_object_set_new(object, key->str, cell_to_json(table_cell(table, row, column)));
        }
        json_array_append_new(rows, object);
    }
    return rows;
}
