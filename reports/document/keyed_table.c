#include "reports/document/keyed_table.h"

#include "base/number.h"
#include "base/text.h"

KeyedTable keyed_table_start(const GPtrArray *identities, const char *const *titles)
{
    KeyedTable keyed = {.table = table_new(),
                        .shared = identities->pdata[0],
                        .keys = g_ptr_array_new(),
                        .notes = g_ptr_array_new()};
    const Labels *varying = NULL;
    for (guint i = 1; i < identities->len; i++)
        keyed.shared = labels_common(keyed.shared, identities->pdata[i]);
    for (guint i = 0; i < identities->len; i++)
        LABELS_FOREACH(label, labels_except(identities->pdata[i], keyed.shared))
            varying = labels_with(varying, label.key, "");
    for (const char *const *key = WORDS("metric", "node", "machine", "variant"); *key; key++)
        if (labels_get(varying, *key))
            g_ptr_array_add(keyed.keys, (gpointer)text_intern_string(*key));
    LABELS_FOREACH(label, varying)
        array_add_once(keyed.keys, label.key);
    ARRAY_FOREACH(const char, key, keyed.keys)
        table_add_column(keyed.table, key)->is_key = TRUE;
    for (; *titles; titles++)
        table_add_column(keyed.table, *titles)->is_key = g_str_has_suffix(*titles, "revision");
    return keyed;
}

void keyed_table_add_labels(Table *table, const GPtrArray *keys, const Labels *labels)
{
    ARRAY_FOREACH(const char, key, keys) {
        const char *value = labels_get(labels, key);
        double number;
        table_add_cell(table, value,
                       value && number_parse(value, &number) ? CELL_NUMBER : CELL_TEXT);
    }
}

void keyed_table_add_noted(const KeyedTable *keyed, const char *text, Tone tone, const char *note)
{
    g_autoptr(GString) cell = g_string_new(text);
    if (note)
        g_string_append_printf(cell, " (%u)", array_add_once(keyed->notes, note) + 1);
    table_add_text(keyed->table, cell->str)->tone = tone;
}

void keyed_table_finish(KeyedTable *keyed, Document *document)
{
    if (table_row_count(keyed->table))
        document_add_table(document, keyed->table);
    else
        table_free(keyed->table);
    ARRAY_FOREACH(const char, note, keyed->notes)
        document_add(document, BLOCK_NOTE, "(%u) %s", note_index + 1, note);
    g_ptr_array_unref(keyed->keys);
    g_ptr_array_unref(keyed->notes);
}
