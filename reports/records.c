#include "reports/records.h"

#include "base/number.h"
#include "base/text.h"
#include "model/labels.h"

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
        gboolean is_c1 = *next == '\xc2' && (guchar)next[1] >= 0x80 && (guchar)next[1] < 0xa0;
        gboolean is_control = is_c1 || (g_ascii_iscntrl(*next) && !strchr("\n\t", *next));
        next += is_c1;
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
            /* Readers skip an empty line, and would lose the row. */
            if (columns == 1 && !*cell->text)
                g_string_append(out, "\"\"");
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
    gint64 whole;
    return g_ascii_string_to_signed(cell->text, 10, G_MININT64, G_MAXINT64, &whole, NULL)
               ? json_integer(whole)
               : json_from_number(number);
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

static void add_json_cell(Table *table, const json_t *value)
{
    if (json_is_number(value)) {
        table_add_number(table, json_number_value(value));
        return;
    }
    g_autoptr(GString) texts = g_string_new(NULL);
    JSON_FOREACH(text, value)
        g_string_append_printf(texts, "%s%s", text_index ? " " : "", json_string_value(text));
    table_add_text(table, json_is_array(value) ? texts->str : json_string_value(value));
}

Table *records_from_json(const json_t *rows)
{
    const Labels *all = NULL;
    JSON_FOREACH(row, rows)
        all = labels_merge(all, labels_from_json(json_object_get(row, "labels")));
    json_t *first = json_array_get(rows, 0), *value;
    const char *key;
    Table *table = table_new();
    LABELS_FOREACH(label, all)
        table_add_column(table, json_object_get(first, label.key)
                                    ? text_intern("label_%s", label.key)
                                    : label.key);
    json_object_foreach(first, key, value)
        if (!json_is_object(value))
            table_add_column(table, text_intern_string(key));
    JSON_FOREACH(row, rows) {
        LABELS_FOREACH(label, all)
            add_json_cell(table, json_object_get(json_object_get(row, "labels"), label.key));
        json_object_foreach(first, key, value)
            if (!json_is_object(value))
                add_json_cell(table, json_object_get(row, key));
    }
    return table;
}
