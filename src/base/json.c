#include "base/json.h"

#include "base/array.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What malloc() keeps beside each block. It counts, since most of Jansson's blocks are tiny. */
enum { BLOCK_OVERHEAD_BYTES = 16 };

/* All that Jansson has ever allocated in this thread. */
static _Thread_local guint64 allocated_bytes;

/*
 * If an allocation failed, Jansson would write a document with a value missing, so g_malloc() is
 * left to end the program. It is only the fallback, since calling it for every block slows a large
 * export.
 */
static void *allocate(size_t size)
{
    allocated_bytes += size + BLOCK_OVERHEAD_BYTES;
    void *block = malloc(size);
    return block ? block : g_malloc(MAX(size, 1));
}

void json_init(void)
{
    json_set_alloc_funcs(allocate, free);
}

typedef struct {
    const char *next, *end;
    guint64 most_bytes; /* the parser gets no more text once allocated_bytes is past this */
} Input;

static size_t give_text(void *buffer, size_t size, void *data)
{
    Input *input = data;
    size = allocated_bytes > input->most_bytes ? 0 : MIN(size, (size_t)(input->end - input->next));
    memcpy(buffer, input->next, size);
    input->next += size;
    return size;
}

json_t *json_parse(const char *text, gsize length, size_t flags, json_error_t *failure)
{
    Input input = {text, text + length, allocated_bytes + LIMIT_PARSED_JSON_BYTES};
    json_t *value = json_load_callback(give_text, &input, flags, failure);
    if (allocated_bytes <= input.most_bytes)
        return value;
    json_decref(value);
    if (failure) {
        *failure = (json_error_t){0};
        g_snprintf(failure->text, sizeof failure->text, "its values would take more than %d MiB",
                   LIMIT_PARSED_JSON_BYTES / MEBIBYTE);
    }
    return NULL;
}

json_t *json_from_text(const char *text)
{
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    if (string)
        return string;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *json_from_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_from_texts(const GPtrArray *texts)
{
    json_t *array = json_array();
    ARRAY_FOREACH(const char, text, texts)
        json_array_append_new(array, json_from_text(text));
    return array;
}

json_t *json_ensure(json_t *object, const char *key, json_type type)
{
    json_t *member = json_object_get(object, key);
    if (member && json_typeof(member) == type)
        return member;
    json_object_set_new(object, key, type == JSON_ARRAY ? json_array() : json_object());
    return json_object_get(object, key);
}

void json_set_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, json_from_text(text));
}

const char *json_get_text(const json_t *object, const char *key)
{
    return text_intern_string(json_string_value(json_object_get(object, key)));
}

double json_get_number(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

/*
 * Values are not printed by Jansson. It gives a number 17 digits, leaves DEL and the C1 controls
 * for a terminal to act on, and takes as long as all the rest of a large export.
 */
static void append_string(GString *out, const char *text, size_t length)
{
    static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *unwritten = text, *end = text + length;
    g_string_append_c(out, '"');
    for (const char *next = text; next < end; next++) {
        guchar byte = *next;
        gboolean is_c1 = byte == 0xc2 && next + 1 < end && (guchar)next[1] < 0xa0;
        if (byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7f && !is_c1)
            continue;
        text_append_span(out, unwritten, next - unwritten);
        next += is_c1;
        unwritten = next + 1;
        const char *found = byte ? strchr(special, byte) : NULL;
        if (found)
            g_string_append_printf(out, "\\%c", letters[found - special]);
        else
            g_string_append_printf(out, "\\u%04X", (guchar)*next);
    }
    text_append_span(out, unwritten, end - unwritten);
    g_string_append_c(out, '"');
}

static void append_real(GString *out, double value)
{
    NumberText number = number_exact(value);
    text_append(out, number.text);
    if (!strpbrk(number.text, ".e"))
        text_append(out, ".0");
}

static void break_line(GString *out, gboolean is_indented, int depth)
{
    if (!is_indented)
        return;
    g_string_append_c(out, '\n');
    text_append_repeated(out, ' ', 2 * depth);
}

static void append_value(GString *out, const json_t *value, gboolean is_indented, int depth);

/* VALUE is an object or an array. */
static void append_members(GString *out, const json_t *value, gboolean is_indented, int depth)
{
    gboolean is_object = json_is_object(value);
    size_t count = is_object ? json_object_size(value) : json_array_size(value);
    void *member = is_object ? json_object_iter((json_t *)value) : NULL;
    g_string_append_c(out, is_object ? '{' : '[');
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(out, ',');
        break_line(out, is_indented, depth + 1);
        if (!is_object) {
            append_value(out, json_array_get(value, i), is_indented, depth + 1);
            continue;
        }
        const char *key = json_object_iter_key(member);
        append_string(out, key, strlen(key));
        g_string_append_c(out, ':');
        if (is_indented)
            g_string_append_c(out, ' ');
        append_value(out, json_object_iter_value(member), is_indented, depth + 1);
        member = json_object_iter_next((json_t *)value, member);
    }
    break_line(out, is_indented && count > 0, depth);
    g_string_append_c(out, is_object ? '}' : ']');
}

static void append_value(GString *out, const json_t *value, gboolean is_indented, int depth)
{
    if (json_is_string(value))
        append_string(out, json_string_value(value), json_string_length(value));
    else if (json_is_object(value) || json_is_array(value))
        append_members(out, value, is_indented, depth);
    else if (json_is_real(value))
        append_real(out, json_real_value(value));
    else if (json_is_integer(value))
        text_append(out, number_whole(json_integer_value(value)).text);
    else if (json_is_boolean(value))
        text_append(out, json_is_true(value) ? "true" : "false");
    else
        text_append(out, "null");
}

void json_append(GString *out, const json_t *value)
{
    append_value(out, value, TRUE, 0);
    g_string_append_c(out, '\n');
}

void json_append_compact(GString *out, const json_t *value)
{
    append_value(out, value, FALSE, 0);
}

static void print_value(const JsonPrinter *printer, json_t *value, int depth)
{
    g_autoptr(GString) text = g_string_sized_new(1000);
    append_value(text, value, TRUE, depth);
    json_decref(value);
    fwrite(text->str, 1, text->len, printer->out);
}

static void end_list(JsonPrinter *printer)
{
    if (printer->is_in_list)
        fputs(printer->items ? "\n  ]" : "]", printer->out);
    printer->is_in_list = FALSE;
    printer->items = 0;
}

static void print_key(JsonPrinter *printer, const char *key)
{
    end_list(printer);
    fprintf(printer->out, "%c\n  \"%s\": ", printer->members++ ? ',' : '{', key);
}

void json_print_member(JsonPrinter *printer, const char *key, json_t *value)
{
    print_key(printer, key);
    print_value(printer, value, 1);
}

void json_print_members(JsonPrinter *printer, json_t *object)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
        json_print_member(printer, key, json_incref(value));
    json_decref(object);
}

void json_print_list(JsonPrinter *printer, const char *key)
{
    print_key(printer, key);
    fputc('[', printer->out);
    printer->is_in_list = TRUE;
}

void json_print_item(JsonPrinter *printer, json_t *value)
{
    g_assert(printer->is_in_list);
    fputs(printer->items++ ? ",\n    " : "\n    ", printer->out);
    print_value(printer, value, 2);
}

void json_print_end(JsonPrinter *printer)
{
    g_assert(printer->members > 0);
    end_list(printer);
    fputs("\n}\n", printer->out);
}
