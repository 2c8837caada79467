#include "reports/redact/json.h"

#include "base/text.h"
#include "model/run_cursor.h"
#include "model/stored_plan_json.h"
#include "reports/redact/hashes.h"
#include "reports/redact/redactor.h"

#include <string.h>

struct JsonRedactor {
    Redactor *redactor;
    GHashTable *by_key;  /* see stand_ins_under() */
    GHashTable *by_text; /* what each changed text became, under whichever key */
    GHashTable *taken;   /* the stand-ins given so far */
};

/* What each interned text under KEY has become. */
static GHashTable *stand_ins_under(JsonRedactor *names, const char *key)
{
    key = text_is_empty(key) ? NULL : text_intern_string(key);
    GHashTable *known = g_hash_table_lookup(names->by_key, key);
    if (!known) {
        known = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(names->by_key, (gpointer)key, known);
    }
    return known;
}

/* Fails if NAME is a stand-in already, or a name that the results use. */
static gboolean take_name(JsonRedactor *names, const char *name)
{
    return !g_hash_table_contains(names->redactor->taken, name) &&
           g_hash_table_add(names->taken, (gpointer)name);
}

/* KEY is NULL unless TEXT is the value of a label or a fact. */
static const char *stand_in_for(JsonRedactor *names, const char *key, const char *text)
{
    text = text_intern_string(text);
    GHashTable *known = stand_ins_under(names, key);
    const char *name = g_hash_table_lookup(known, text);
    if (name)
        return name;
    g_autofree char *clean =
        redact_value(names->redactor, key ? redact_plain_name(key) : NULL, text);
    name = text_intern_string(clean);
    /* Two texts can still come out alike, as those that differ only in a home folder do. */
    if (name != text && g_hash_table_contains(names->by_text, text)) {
        name = g_hash_table_lookup(names->by_text, text);
    } else if (name != text && !strchr(text, '\n')) {
        for (int n = 2; !take_name(names, name); n++)
            name = text_intern("%s-%d", clean, n);
        g_hash_table_insert(names->by_text, (gpointer)text, (gpointer)name);
    }
    g_hash_table_insert(known, (gpointer)text, (gpointer)name);
    return name;
}

/*
 * A machine's stand-in gets part of the id of its first run, so that two authors' machines stay
 * apart when their bundles are merged.
 */
static void name_machines(JsonRedactor *names, const Results *results)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    RUNS_FOREACH(run, results, RUNS_WITHOUT_FIGURES) {
        if (g_hash_table_size(seen) == results->machines->len)
            break;
        const char *name = run->machine ? run->machine->name : NULL, *uuid = run_details(run)->uuid;
        if (!name || !uuid || !g_hash_table_add(seen, (gpointer)name))
            continue;
        g_autofree char *clean = redact_text(names->redactor, name);
        if (!text_equal(clean, name))
            g_hash_table_insert(names->by_text, (gpointer)name,
                                (gpointer)text_intern("%s-%.6s", clean, uuid));
    }
}

/* Of "FILE:LINE" only the file can be private, and files are far fewer than their lines. */
static json_t *clean_title(JsonRedactor *names, const char *title)
{
    const char *line = strrchr(title, ':');
    if (!line || line[1 + strspn(line + 1, "0123456789")])
        line = title + strlen(title);
    g_autofree char *clean =
        g_strconcat(stand_in_for(names, NULL, text_intern_span(title, line - title)), line, NULL);
    return json_from_text(clean);
}

/*
 * Returns VALUE, which is under KEY, without its private text. It may change VALUE to spare a copy.
 * IS_FREE says that users chose the keys within it, which may then be private too.
 */
static json_t *cleaned(JsonRedactor *names, json_t *value, const char *key, gboolean is_free)
{
    if (json_is_string(value)) {
        if (!is_free &&
            text_find_word(key, WORDS("run_id", "date", "started", "better", "kind", "unit", "role",
                                      "setup_id", "instrument", "flavour")) >= 0)
            return json_incref(value);
        if (!is_free && text_equal(key, "title"))
            return clean_title(names, json_string_value(value));
        const char *clean = stand_in_for(names, is_free ? key : NULL, json_string_value(value));
        return text_equal(clean, json_string_value(value)) ? json_incref(value)
                                                           : json_from_text(clean);
    }
    if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++)
            json_array_set_new(value, i, cleaned(names, json_array_get(value, i), "", FALSE));
        return json_incref(value);
    }
    /* A spec holds only hashes and numbers. */
    if (!json_is_object(value) || (!is_free && text_equal(key, "spec")))
        return json_incref(value);
    is_free |= text_find_word(
                   key, WORDS("labels", "facts", "machines", "variables", "options", "files")) >= 0;
    json_t *clean = is_free ? json_object() : json_incref(value), *member;
    const char *name;
    json_object_foreach(value, name, member) {
        json_t *clean_member = cleaned(names, member, name, is_free);
        if (is_free)
            json_object_set_new(clean, stand_in_for(names, NULL, name), clean_member);
        else
            json_object_iter_set_new(clean, json_object_key_to_iter(name), clean_member);
    }
    return clean;
}

JsonRedactor *json_redactor_new(Redactor *redactor, const Results *results)
{
    JsonRedactor *names = g_new(JsonRedactor, 1);
    *names = (JsonRedactor){
        .redactor = redactor,
        .by_key = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
        .by_text = g_hash_table_new(NULL, NULL),
        .taken = g_hash_table_new(NULL, NULL)};
    name_machines(names, results);
    return names;
}

void json_redactor_free(JsonRedactor *names)
{
    g_hash_table_unref(names->by_key);
    g_hash_table_unref(names->by_text);
    g_hash_table_unref(names->taken);
    g_free(names);
}

/* Consumes HEAD. */
static json_t *marked_as_cleared(json_t *head)
{
    json_t *marked = json_pack("{sO sb}", INTERCHANGE_KEY, json_object_get(head, INTERCHANGE_KEY),
                               INTERCHANGE_CLEARED_KEY, TRUE);
    json_object_update_new(marked, head);
    return marked;
}

json_t *redact_piece(JsonRedactor *names, InterchangePiece piece, json_t *value)
{
    if (piece == PIECE_HEAD)
        return marked_as_cleared(cleaned(names, value, "", FALSE));
    if (piece != PIECE_REVISION)
        return cleaned(names, value, "", piece == PIECE_FACT_SET);
    /* A revision shares parts with its stored plan, and is still needed as it was. */
    g_autoptr(json_t) copy = json_deep_copy(value);
    json_t *clean = cleaned(names, copy, "", FALSE);
    g_autoptr(json_t) written = stored_plan_get_experiment_files(value), files = json_object();
    const char *name;
    json_t *text;
    json_object_foreach(written, name, text) {
        g_autofree char *cleared = redact_experiment_file(names->redactor, json_string_value(text));
        json_object_set_new(files, stand_in_for(names, NULL, name), json_from_text(cleared));
    }
    stored_plan_set_experiment_files(clean, files);
    hashes_drop_telling(value, clean);
    return clean;
}
