#include "reports/export/disguise.h"

#include "base/privacy.h"
#include "base/text.h"
#include "model/shelf.h"

#include <string.h>

/* Gives each private name one stand-in, and two names never the same one. */
struct Disguise {
    GHashTable *stand_ins, *taken;
};

static const char *scrubbed(const char *text)
{
    g_autofree char *clean = privacy_scrub(text);
    return text_intern_string(clean);
}

/* A value may be private only by its key, as that of "password" is. */
static gboolean is_private_pair(const char *key, const char *value)
{
    const char *probe = text_intern("%s=x", key);
    if (!*value || g_str_has_suffix(scrubbed(probe), "=x"))
        return FALSE;
    const char *pair = text_intern("%s=%s", key, value);
    return scrubbed(pair) != pair;
}

/* KEY is NULL unless TEXT is the value of a label or a fact. */
static const char *disguised(Disguise *disguise, const char *key, const char *text)
{
    text = text_intern_string(text);
    g_autofree char *pair = g_strconcat(key ? key : "", "\n", text, NULL);
    const char *id = text_intern_string(pair),
               *known = g_hash_table_lookup(disguise->stand_ins, id);
    if (known)
        return known;
    const char *plain = key && is_private_pair(key, text) ? "hidden" : scrubbed(text),
               *name = plain;
    if (plain != text && !strchr(text, '\n')) {
        const char *shared = text_intern("\n%s", text);
        name = g_hash_table_lookup(disguise->stand_ins, shared);
        if (!name || name == text) {
            name = plain;
            for (int n = 2; !g_hash_table_add(disguise->taken, (gpointer)name); n++)
                name = text_intern("%s-%d", plain, n);
        }
        if (!g_hash_table_contains(disguise->stand_ins, shared))
            g_hash_table_insert(disguise->stand_ins, (gpointer)shared, (gpointer)name);
    }
    g_hash_table_insert(disguise->stand_ins, (gpointer)id, (gpointer)name);
    return name;
}

/* Keeps stand-ins from names that are in use, and one author's "host" from another's. */
static void reserve_names(Disguise *disguise, const Results *results)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    EVERY_RUN(run, results)
    {
        g_hash_table_add(disguise->taken, (gpointer)run->variant->name);
        LABELS_FOREACH(label, run->labels)
            g_hash_table_add(disguise->taken, (gpointer)label.value);
        const char *name = run->machine ? run->machine->name : NULL, *uuid = run_details(run)->uuid;
        if (name && uuid && g_hash_table_add(seen, (gpointer)name) && scrubbed(name) != name)
            g_hash_table_insert(disguise->stand_ins, (gpointer)text_intern("\n%s", name),
                                (gpointer)text_intern("%s-%.6s", scrubbed(name), uuid));
    }
}

/* Of "FILE:LINE" only the file can be private, and files are far fewer than their lines. */
static json_t *disguised_title(Disguise *disguise, const char *title)
{
    const char *line = strrchr(title, ':');
    if (!line || line[1 + strspn(line + 1, "0123456789")])
        line = title + strlen(title);
    g_autofree char *clean =
        g_strconcat(disguised(disguise, NULL, text_intern_span(title, line - title)), line, NULL);
    return json_from_text(clean);
}

/* A clean copy of VALUE, which is under KEY. IS_FREE says that users chose the keys within it. */
static json_t *scrub_json(Disguise *disguise, json_t *value, const char *key, gboolean is_free)
{
    if (json_is_string(value)) {
        if (!is_free &&
            text_find_word(key, WORDS("run_id", "date", "started", "better", "kind", "unit")) >= 0)
            return json_incref(value);
        if (!is_free && text_equal(key, "title"))
            return disguised_title(disguise, json_string_value(value));
        return json_from_text(disguised(disguise, is_free ? key : NULL, json_string_value(value)));
    }
    if (json_is_array(value)) {
        json_t *copy = json_array();
        for (size_t i = 0; i < json_array_size(value); i++)
            json_array_append_new(copy, scrub_json(disguise, json_array_get(value, i), "", FALSE));
        return copy;
    }
    if (!json_is_object(value))
        return json_incref(value);
    is_free |= text_find_word(key, WORDS("labels", "facts", "machines")) >= 0;
    json_t *copy = json_object(), *member;
    const char *name;
    json_object_foreach(value, name, member)
        json_object_set_new(copy, is_free ? disguised(disguise, NULL, name) : name,
                            scrub_json(disguise, member, name, is_free));
    return copy;
}

Disguise *disguise_new(const Results *results)
{
    Disguise *disguise = g_new(Disguise, 1);
    *disguise = (Disguise){.stand_ins = g_hash_table_new(NULL, NULL),
                           .taken = g_hash_table_new(NULL, NULL)};
    reserve_names(disguise, results);
    return disguise;
}

void disguise_free(Disguise *disguise)
{
    g_hash_table_unref(disguise->stand_ins);
    g_hash_table_unref(disguise->taken);
    g_free(disguise);
}

json_t *disguise_piece(InterchangePiece piece, json_t *value, gpointer disguise)
{
    return scrub_json(disguise, value, "", piece == PIECE_FACT_SET);
}
