#include "reports/document/document.h"

#include "base/text.h"

#include <string.h>

static void block_free(gpointer data)
{
    Block *block = data;
    g_clear_pointer(&block->table, table_free);
    g_free(block->text);
    g_free(block->file);
    g_free(block->svg);
    g_clear_pointer(&block->links, g_array_unref);
    g_free(block->cell_links);
    g_free(block);
}

Document *document_new(const char *title)
{
    Document *document = g_new(Document, 1);
    *document =
        (Document){.title = g_strdup(title), .blocks = g_ptr_array_new_with_free_func(block_free)};
    return document;
}

void document_free(Document *document)
{
    g_ptr_array_unref(document->blocks);
    g_clear_pointer(&document->trail, block_free);
    g_free(document->title);
    g_free(document);
}

Block *document_add(Document *document, BlockKind kind, const char *format, ...)
{
    Block *block = g_new(Block, 1);
    *block = (Block){.kind = kind, .text = TEXT_FORMAT_ARGUMENTS(format)};
    g_ptr_array_add(document->blocks, block);
    return block;
}

void document_add_as_typed(Document *document, const char *text)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\r?\\n\\r?\\n", text ? text : "", G_REGEX_RAW, 0);
    for (char **part = parts; *part; part++) {
        /* A page lets prose flow, and keeps the layout of all else. */
        gboolean is_prose = !text_says(*part, "(?m)^(?:[ \\t|>$#`~=*+-]|\\d+[.)] )|  |\\t") &&
                            (!strchr(*part, '\n') || text_says(*part, "[.:?!]$"));
        document_add(document, is_prose ? BLOCK_PARAGRAPH : BLOCK_CODE, "%s", *part)->is_as_typed =
            TRUE;
    }
}

void document_add_table(Document *document, Table *table)
{
    document_add(document, BLOCK_TABLE, "%s", "")->table = table;
}

static void link_clear(gpointer link)
{
    g_free(((PhraseLink *)link)->phrase);
}

void block_link_phrase(Block *block, const char *phrase, const char *address)
{
    if (!block->links) {
        block->links = g_array_new(FALSE, FALSE, sizeof(PhraseLink));
        g_array_set_clear_func(block->links, link_clear);
    }
    g_array_append_vals(block->links, &(PhraseLink){g_strdup(phrase), address}, 1);
}

void block_link_cell(Block *block, guint row, guint column, const char *address)
{
    if (!address)
        return;
    if (!block->cell_links)
        block->cell_links = g_new0(const char *, block->table->cells->len);
    block->cell_links[row * block->table->columns->len + column] = address;
}

void document_add_to_trail(Document *document, const char *name, const char *address)
{
    if (!document->trail)
        document->trail = g_new0(Block, 1);
    g_autofree char *above = document->trail->text;
    document->trail->text = above ? g_strconcat(above, " / ", name, NULL) : g_strdup(name);
    block_link_phrase(document->trail, name, address);
}

void document_drop_empty_section(Document *document)
{
    const Block *last = array_at(document->blocks, document->blocks->len - 1);
    if (last && (last->kind == BLOCK_HEADING || last->kind == BLOCK_SUBHEADING))
        g_ptr_array_remove_index(document->blocks, document->blocks->len - 1);
}

static void redact_owned(char **text, Redactor *redactor)
{
    g_autofree char *before = *text;
    *text = before ? redact_text(redactor, before) : NULL;
}

static void redact_block(Block *block, Redactor *redactor)
{
    redact_owned(&block->text, redactor);
    for (guint i = 0; block->links && i < block->links->len; i++)
        redact_owned(&g_array_index(block->links, PhraseLink, i).phrase, redactor);
    if (block->table)
        redact_table(redactor, block->table);
}

void document_redact(Document *document, Redactor *redactor)
{
    redact_owned(&document->title, redactor);
    if (document->trail)
        redact_block(document->trail, redactor);
    ARRAY_FOREACH(Block, block, document->blocks)
        redact_block(block, redactor);
}
