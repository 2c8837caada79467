#include "importers/text/blocks.h"

#include <string.h>

Blocks *blocks_new(const char *text)
{
    Blocks *blocks = g_new(Blocks, 1);
    *blocks = (Blocks){.lines = g_array_new(FALSE, FALSE, sizeof(BlockLine)),
                       .strings = g_string_chunk_new(BUFSIZ)};
    int paragraph = 0;
    while (*text) {
        size_t length = strcspn(text, "\n"), margin = strspn(text, " \t>");
        BlockLine line = {.text = g_string_chunk_insert_len(blocks->strings, text, (gssize)length),
                          .words = g_strchomp(g_string_chunk_insert_len(
                              blocks->strings, text + margin, (gssize)(length - margin)))};
        for (size_t i = 0; i < margin; i++)
            line.depth += text[i] == '>';
        const BlockLine *above = blocks_line(blocks, (int)blocks->lines->len);
        if (!*line.words)
            paragraph = 0;
        else if (!paragraph || above->depth != line.depth)
            paragraph = (int)blocks->lines->len + 1;
        line.paragraph = paragraph;
        g_array_append_val(blocks->lines, line);
        text += length + (text[length] == '\n');
    }
    return blocks;
}

void blocks_free(Blocks *blocks)
{
    g_array_unref(blocks->lines);
    g_string_chunk_free(blocks->strings);
    g_free(blocks);
}

int blocks_paragraph_end(const Blocks *blocks, int line)
{
    int paragraph = blocks_line(blocks, line)->paragraph;
    while (blocks_line(blocks, line + 1) && blocks_line(blocks, line + 1)->paragraph == paragraph)
        line++;
    return line;
}

char *blocks_text(const Blocks *blocks, int first, int last)
{
    GString *text = g_string_new(NULL);
    for (int line = first; line <= last && blocks_line(blocks, line); line++)
        g_string_append_c(g_string_append(text, blocks_line(blocks, line)->text), '\n');
    return g_string_free(text, FALSE);
}

void blocks_erase(Blocks *blocks, int first, int last)
{
    for (BlockLine *line; first <= last && (line = blocks_line(blocks, first)); first++) {
        *line->text = '\0';
        line->words = "";
    }
}

static int last_line(const Run *run)
{
    int last = run->origin.line;
    FIGURES_FOREACH(figure, run)
        last = MAX(last, figure->line);
    return last;
}

void blocks_mark_run(Blocks *blocks, const Run *run)
{
    g_assert(run->origin.line >= 1 && blocks_line(blocks, last_line(run)));
    blocks_line(blocks, run->origin.line)->is_printed = TRUE;
    FIGURES_FOREACH(figure, run)
        blocks_line(blocks, figure->line)->is_printed = TRUE;
    for (int line = last_line(run); line >= run->origin.line; line--)
        blocks_line(blocks, line)->is_in_run = TRUE;
}

void blocks_erase_run(Blocks *blocks, const Run *run)
{
    blocks_erase(blocks, run->origin.line, last_line(run));
}

const Figure *blocks_headline(const Run *run)
{
    FIGURES_FOREACH(figure, run)
        if (figure->metric->primary)
            return figure;
    return NULL;
}
