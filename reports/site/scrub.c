#include "reports/site/scrub.h"

#include "base/secret_name.h"
#include "base/text.h"

Scrubber *scrubber_new(Redactor *redactor)
{
    Scrubber *scrubber = g_new(Scrubber, 1);
    *scrubber = (Scrubber){.redactor = redactor,
                           .mark = redactor_mark(redactor),
                           .clean = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                          (GDestroyNotify)g_hash_table_unref)};
    return scrubber;
}

void scrubber_free(Scrubber *scrubber)
{
    redactor_mark_clear(&scrubber->mark);
    g_hash_table_unref(scrubber->clean);
    g_free(scrubber);
}

void scrubber_start_page(Scrubber *scrubber)
{
    redactor_rewind(scrubber->redactor, &scrubber->mark);
}

static GHashTable *known_under(Scrubber *scrubber, const char *name)
{
    GHashTable *known = g_hash_table_lookup(scrubber->clean, name ? name : "");
    if (!known)
        g_hash_table_insert(scrubber->clean, g_strdup(name ? name : ""), known = text_table_new());
    return known;
}

static gboolean is_clean(Scrubber *scrubber, GHashTable *known, const char *name, const char *text)
{
    if (text_is_empty(text) || g_hash_table_contains(known, text))
        return TRUE;
    g_autofree char *clean = redact_value(scrubber->redactor, name, text);
    return text_equal(clean, text) && g_hash_table_add(known, g_steal_pointer(&clean));
}

static gboolean is_clean_text(Scrubber *scrubber, const char *text)
{
    return is_clean(scrubber, known_under(scrubber, NULL), NULL, text);
}

const char *scrub_text(Scrubber *scrubber, const char *text)
{
    if (is_clean_text(scrubber, text))
        return text;
    g_autofree char *clean = redact_text(scrubber->redactor, text);
    return text_intern_string(clean);
}

static gboolean is_clean_table(Scrubber *scrubber, const Table *table)
{
    for (guint i = 0; i < table->columns->len; i++) {
        const Column *column = table_column(table, i);
        GHashTable *known = known_under(scrubber, column->title);
        if (!is_clean_text(scrubber, column->title))
            return FALSE;
        for (guint row = 0, rows = table_row_count(table); row < rows; row++) {
            const Cell *cell = table_cell(table, row, i);
            if ((cell->kind == CELL_TEXT || column->is_key) &&
                !is_clean(scrubber, known, column->title, cell->text))
                return FALSE;
        }
    }
    return table->details->len == 0;
}

static gboolean is_clean_block(Scrubber *scrubber, const Block *block)
{
    return !block || (is_clean_text(scrubber, block->text) &&
                      (!block->table || is_clean_table(scrubber, block->table)));
}

void scrub_document(Scrubber *scrubber, Document *document)
{
    g_autoptr(GPtrArray) private = g_ptr_array_new();
    Document part = {.title = document->title,
                     .blocks = private,
                     .trail = is_clean_block(scrubber, document->trail) ? NULL : document->trail};
    ARRAY_FOREACH(Block, block, document->blocks)
        if (!is_clean_block(scrubber, block))
            g_ptr_array_add(private, block);
    if (part.trail || private->len || !is_clean_text(scrubber, document->title))
        document_redact(&part, scrubber->redactor);
    document->title = part.title;
}

static const char *without_number(const Redaction *redaction, gpointer data G_GNUC_UNUSED)
{
    return text_after(redaction->stand_in, SECRET_STAND_IN) ? SECRET_STAND_IN : redaction->stand_in;
}

char *scrub_for_name(Scrubber *scrubber, const char *name, const char *value)
{
    if (is_clean(scrubber, known_under(scrubber, name), name, value))
        return g_strdup(value);
    return redact_with(scrubber->redactor, name, value, without_number, NULL);
}
