#include "reports/export/export.h"

#include "base/csv_output.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

/* Whether TEXT needs no guard and no quotes, as most names and numbers do not. */
static gboolean is_plain(const char *text)
{
    const char *next = text;
    while (*next > ',' && *next != ';' && *next < '\x7f')
        next++;
    return !*next && g_ascii_isalnum(*text);
}

static void write_field(GString *out, const char *text, gboolean is_number)
{
    if (!*text)
        return;
    if (is_plain(text)) {
        g_string_append(out, text);
        return;
    }
    const char *first = text + strspn(text, "'");
    double number;
    gboolean is_guarded = !is_number && *first && strchr("=+-@\t\r", *first) &&
                          !(*text == '-' && number_parse(text, &number));
    g_autoptr(GString) field = g_string_new(is_guarded ? "'" : "");
    for (const char *next = text; *next; next++) {
        /* An escape would reach the terminal, and no reader of CSV wants one. */
        gboolean is_c1 = *next == '\xc2' && (guchar)next[1] >= 0x80 && (guchar)next[1] < 0xa0;
        gboolean is_control = is_c1 || (g_ascii_iscntrl(*next) && !strchr("\n\t", *next));
        next += is_c1;
        g_string_append_c(field, is_control ? '?' : *next);
    }
    csv_output_field(out, field->str);
}

static void write_rows(GString *out, const Table *table)
{
    guint columns = table->columns->len;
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

void export_write_csv(GString *out, const Table *table)
{
    guint columns = table->columns->len;
    for (guint column = 0; column < columns; column++) {
        write_field(out, table_column(table, column)->title, FALSE);
        g_string_append_c(out, column + 1 < columns ? ',' : '\n');
    }
    write_rows(out, table);
}

void export_flush_csv(FILE *out, Table *table, gboolean with_header)
{
    g_autoptr(GString) text = g_string_sized_new(512);
    if (with_header)
        export_write_csv(text, table);
    else
        write_rows(text, table);
    fputs(text->str, out);
    table_drop_rows(table);
}

static json_t *cell_to_json(const Cell *cell)
{
    double number;
    if (cell->kind == CELL_NULL)
        return json_null();
    if (cell->kind == CELL_TEXT || !number_parse(cell->text, &number))
        return json_from_text(cell->text);
    gint64 whole;
    return !strchr(cell->text, '.') &&
                   g_ascii_string_to_signed(cell->text, 10, G_MININT64, G_MAXINT64, &whole, NULL)
               ? json_integer(whole)
               : json_from_number(number);
}

/* A query may give two columns one name, and neither may be lost. */
static GPtrArray *keys_of_columns(const Table *table)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint column = 0; column < table->columns->len; column++) {
        GString *key = g_string_new(table_column(table, column)->title);
        while (g_hash_table_contains(taken, key->str))
            g_string_append_c(key, '_');
        g_hash_table_add(taken, key->str);
        g_ptr_array_add(keys, g_string_free(key, FALSE));
    }
    return keys;
}

static json_t *row_to_json(const Table *table, guint row, const GPtrArray *keys)
{
    json_t *object = json_object();
    ARRAY_FOREACH(const char, key, keys)
        json_object_set_new(object, key, cell_to_json(table_cell(table, row, key_index)));
    return object;
}

json_t *export_to_json(const Table *table)
{
    g_autoptr(GPtrArray) keys = keys_of_columns(table);
    json_t *rows = json_array();
    for (guint row = 0; row < table_row_count(table); row++)
        json_array_append_new(rows, row_to_json(table, row, keys));
    return rows;
}

void export_print_json(FILE *out, const char *key, const Table *table)
{
    g_autoptr(GPtrArray) keys = keys_of_columns(table);
    JsonPrinter printer = {.out = out};
    json_print_list(&printer, key);
    for (guint row = 0; row < table_row_count(table); row++)
        json_print_item(&printer, row_to_json(table, row, keys));
    json_print_end(&printer);
}

static void add_json_cell(Table *table, const json_t *value)
{
    if (json_is_number(value)) {
        table_add_number(table, json_number_value(value));
    } else if (json_is_array(value)) {
        g_autoptr(GPtrArray) texts = g_ptr_array_new();
        for (size_t i = 0; i < json_array_size(value); i++)
            g_ptr_array_add(texts, (gpointer)json_string_value(json_array_get(value, i)));
        g_autofree char *joined = text_join(texts, " ");
        table_add_text(table, joined);
    } else if (json_is_boolean(value)) {
        table_add_text(table, json_is_true(value) ? "true" : "false");
    } else {
        table_add_text(table, json_string_value(value));
    }
}

/* Adds the titles of OBJECT's members, or else their values. Sides are spread over columns. */
static void add_members(Table *table, json_t *object, const char *prefix, gboolean titles)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (!prefix && text_equal(key, "labels"))
            continue;
        if (json_is_object(value))
            add_members(table, value, key, titles);
        else if (!titles)
            add_json_cell(table, value);
        else if (prefix && !text_equal(key, "variant"))
            table_add_column(table, text_intern("%s_%s", prefix, key));
        else
            table_add_column(table, prefix ? prefix : key);
    }
}

const Labels *export_merge_keys(const Labels *keys, const Labels *labels)
{
    LABELS_FOREACH(label, labels)
        keys = labels_get(keys, label.key) ? keys : labels_with(keys, label.key, "");
    return keys;
}

void export_add_row(Table *table, const Labels *keys, const Labels *labels, json_t *object)
{
    if (table->columns->len == 0) {
        LABELS_FOREACH(label, keys)
            table_add_column(table, json_object_get(object, label.key)
                                        ? text_intern("label_%s", label.key)
                                        : label.key);
        add_members(table, object, NULL, TRUE);
    }
    LABELS_FOREACH(label, keys)
        table_add_text(table, labels_get(labels, label.key));
    add_members(table, object, NULL, FALSE);
}
