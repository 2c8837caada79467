#include "model/labels.h"

#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "model/names.h"

#include <math.h>
#include <string.h>

/* A set is one interned string: key, KEY_END, value, VALUE_END, ... */
#define KEY_END '\x1f'
#define VALUE_END '\x1e'

enum { USUAL_BYTES = 120 };

typedef struct {
    const char *start;
    gsize key_length, length;
} Pair;

static const char *encoded(const Labels *labels)
{
    return labels ? (const char *)labels : "";
}

static Pair pair_at(const char *text)
{
    if (!*text)
        return (Pair){.start = text};
    return (Pair){.start = text,
                  .key_length = strchr(text, KEY_END) - text,
                  .length = strchr(text, VALUE_END) + 1 - text};
}

static Pair pair_after(Pair pair)
{
    return pair_at(pair.start + pair.length);
}

/* The end of a set sorts after every key. */
static int compare_keys(Pair a, Pair b)
{
    if (a.length == 0 || b.length == 0)
        return (a.length == 0) - (b.length == 0);
    int order = memcmp(a.start, b.start, MIN(a.key_length, b.key_length));
    return order ? order : (a.key_length > b.key_length) - (a.key_length < b.key_length);
}

static gboolean pairs_equal(Pair a, Pair b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static char *copy_value(Pair pair)
{
    return g_strndup(pair.start + pair.key_length + 1, pair.length - pair.key_length - 2);
}

static const char *intern_value(Pair pair)
{
    return text_intern_span(pair.start + pair.key_length + 1, pair.length - pair.key_length - 2);
}

static const Labels *intern(const GString *text)
{
    return text->len ? (const Labels *)text_intern_string(text->str) : NULL;
}

static void append_part(GString *out, const char *text, char end)
{
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    gsize start = out->len;
    text_append(out, mended ? mended : text);
    for (char *c = out->str + start; *c; c++)
        if (*c == KEY_END || *c == VALUE_END)
            *c = ' ';
    g_string_append_c(out, end);
}

gboolean labels_next(Label *label)
{
    if (text_is_empty(label->rest))
        return FALSE;
    Pair pair = pair_at(label->rest);
    *label = (Label){.key = text_intern_span(pair.start, pair.key_length),
                     .value = intern_value(pair),
                     .rest = pair.start + pair.length};
    return TRUE;
}

/*
 * The keys are compared in place, since this is called many times for each run and most differ in
 * their first letter.
 */
const char *labels_get(const Labels *labels, const char *key)
{
    for (const char *pair = encoded(labels); *pair; pair = strchr(pair, VALUE_END) + 1) {
        gsize same = 0;
        while (pair[same] == key[same] && pair[same] != KEY_END)
            same++;
        if (pair[same] == KEY_END && !key[same])
            return intern_value(pair_at(pair));
    }
    return NULL;
}

double labels_get_number(const Labels *labels, const char *key)
{
    const char *text = labels_get(labels, key);
    double number;
    return text && number_parse(text, &number) ? number : NAN;
}

gboolean labels_have_point_zero(const Labels *labels)
{
    return strstr(encoded(labels), (const char[]){'.', '0', VALUE_END, '\0'}) != NULL;
}

guint labels_count(const Labels *labels)
{
    guint count = 0;
    for (Pair pair = pair_at(encoded(labels)); pair.length; pair = pair_after(pair))
        count++;
    return count;
}

const Labels *labels_with(const Labels *labels, const char *key, const char *value)
{
    g_autoptr(GString) out = g_string_sized_new(USUAL_BYTES);
    Pair added = {.start = key, .key_length = strlen(key), .length = 1},
         pair = pair_at(encoded(labels));
    for (; compare_keys(pair, added) < 0; pair = pair_after(pair))
        text_append_span(out, pair.start, pair.length);
    if (value) {
        append_part(out, key, KEY_END);
        append_part(out, value, VALUE_END);
    }
    text_append(out, pair.start + (compare_keys(pair, added) == 0 ? pair.length : 0));
    return intern(out);
}

typedef enum { KEEP_ALL, KEEP_COMMON, KEEP_ONLY_FIRST } Combination;

static const Labels *combine(const Labels *first, const Labels *second, Combination how)
{
    g_autoptr(GString) out = g_string_sized_new(USUAL_BYTES);
    Pair a = pair_at(encoded(first)), b = pair_at(encoded(second));
    while (a.length || b.length) {
        int order = compare_keys(a, b);
        gboolean common = order == 0 && pairs_equal(a, b);
        if (how == KEEP_ALL && order >= 0)
            text_append_span(out, b.start, b.length);
        else if (order <= 0 && (how == KEEP_ALL || common == (how == KEEP_COMMON)))
            text_append_span(out, a.start, a.length);
        if (order <= 0)
            a = pair_after(a);
        if (order >= 0)
            b = pair_after(b);
    }
    return intern(out);
}

const Labels *labels_merge_distinct(const Labels *labels, const Labels *overrides)
{
    return combine(labels, overrides, KEEP_ALL);
}

const Labels *labels_common(const Labels *a, const Labels *b)
{
    return !a || a == b ? a : combine(a, b, KEEP_COMMON);
}

const Labels *labels_except(const Labels *labels, const Labels *others)
{
    return !others ? labels : combine(labels, others, KEEP_ONLY_FIRST);
}

int labels_compare(const Labels *a, const Labels *b)
{
    if (a == b)
        return 0;
    Pair x = pair_at(encoded(a)), y = pair_at(encoded(b));
    while (pairs_equal(x, y)) {
        x = pair_after(x);
        y = pair_after(y);
    }
    int order = compare_keys(x, y);
    if (order != 0)
        return order;
    g_autofree char *x_value = copy_value(x), *y_value = copy_value(y);
    g_autofree char *key = g_strndup(x.start, x.key_length);
    return name_compare_values(key, x_value, y_value);
}

const char *labels_text(const Labels *labels)
{
    g_autoptr(GString) out = g_string_new(NULL);
    LABELS_FOREACH(label, labels)
        g_string_append_printf(out, "%s%s=%s", out->len ? ", " : "", label.key, label.value);
    return text_intern_string(out->str);
}

json_t *labels_to_json(const Labels *labels)
{
    json_t *object = json_object();
    LABELS_FOREACH(label, labels)
        json_object_set_new(object, label.key, json_string(label.value));
    return object;
}

const Labels *labels_from_json(const json_t *object)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object, key, value) {
        if (json_is_string(value))
            g_ptr_array_add(keys, (gpointer)key);
    }
    array_sort(keys, (GCompareFunc)strcmp);
    g_autoptr(GString) out = g_string_new(NULL);
    ARRAY_FOREACH(const char, sorted_key, keys) {
        append_part(out, sorted_key, KEY_END);
        append_part(out, json_string_value(json_object_get(object, sorted_key)), VALUE_END);
    }
    return intern(out);
}
