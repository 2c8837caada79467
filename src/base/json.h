/* Making, reading and printing Jansson's values, where its own calls would fail or surprise. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Runs the statement with ITEM set to each element of ARRAY; anything else counts as empty. */
#define JSON_FOREACH(item, array)                                                                  \
    for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                   \
        for (const json_t *item /* NOLINT(bugprone-macro-parentheses) */;                          \
             ((item) = json_array_get(array, item##_index)); item##_index++)

/* Call this before any other use of Jansson. It lets json_parse() count what is allocated. */
void json_init(void);

/* As json_loadb(), but fails on text that would take too much memory. FAILURE may be NULL. */
json_t *json_parse(const char *text, gsize length, size_t flags, json_error_t *failure);

/* null for NULL; invalid UTF-8 is replaced. */
json_t *json_from_text(const char *text);

/* null for NaN and the infinities. */
json_t *json_from_number(double value);

/* An array of the strings in TEXTS, which may be NULL. */
json_t *json_from_texts(const GPtrArray *texts);

/* The object or array, by TYPE, under KEY of OBJECT, where a new one is put if there is none. */
json_t *json_ensure(json_t *object, const char *key, json_type type);

/* Does nothing if TEXT is NULL. */
void json_set_text(json_t *object, const char *key, const char *text);

/* The string under KEY, interned, or NULL. */
const char *json_get_text(const json_t *object, const char *key);

/* The number under KEY, or NaN. */
double json_get_number(const json_t *object, const char *key);

/* Appends VALUE and a newline, indented, with the shortest digits that lose nothing. */
void json_append(GString *out, const json_t *value);

/* The same on one line, without the newline. */
void json_append_compact(GString *out, const json_t *value);

/* Prints an object that is too large to hold, as json_append() would. Values are consumed. */
typedef struct {
    FILE *out;
    guint members, items;
    gboolean is_in_list;
} JsonPrinter;

void json_print_member(JsonPrinter *printer, const char *key, json_t *value);

/* Prints each member of OBJECT. */
void json_print_members(JsonPrinter *printer, json_t *object);

/* Starts a member that is an array. json_print_item() prints its items. */
void json_print_list(JsonPrinter *printer, const char *key);
void json_print_item(JsonPrinter *printer, json_t *value);

void json_print_end(JsonPrinter *printer);
