#include "reports/document/plain.h"

#include "base/text.h"
#include "reports/document/plain_table.h"

#include <string.h>

/* Where in LINE a backslash keeps it from starting a list, a heading or a quotation, or NULL. */
static const char *block_marker(const char *line)
{
    size_t digits = strspn(line, G_CSET_DIGITS), run = strspn(line, "-="),
           hashes = strspn(line, "#");
    if (digits > 0 && digits < 10 && line[digits] && strchr(".)", line[digits]) &&
        strchr(" \n", line[digits + 1]))
        return line + digits;
    gboolean is_marker = *line == '>' ||
                         (run > 0 && strchr(" \n", line[run]) && (run == 1 || line[run] != ' ')) ||
                         (strchr("+*", *line) && *line && strchr(" \n", line[1])) ||
                         (hashes > 0 && strchr(" \n", line[hashes]));
    return is_marker ? line : NULL;
}

/* Returns whether every line still fits once its start is guarded. */
static gboolean guard_line_starts(GString *text, gsize margin, int width)
{
    gboolean fits = TRUE;
    for (gsize line = 0; line < text->len; line += strcspn(text->str + line, "\n") + 1) {
        const char *marker = block_marker(text->str + line + margin);
        if (!marker)
            continue;
        g_string_insert_c(text, marker - text->str, '\\');
        g_autofree char *whole = g_strndup(text->str + line, strcspn(text->str + line, "\n"));
        fits = fits && text_width(whole) <= width;
    }
    return fits;
}

static void write_wrapped(GString *out, const char *text, const char *first, const char *rest,
                          PlainStyle style)
{
    g_autofree char *flat = g_strdelimit(g_strdup(text), "\n", ' ');
    g_autoptr(GString) escaped = g_string_new(NULL);
    g_autoptr(GString) lines = g_string_new(NULL);
    plain_append_text(escaped, flat, style);
    for (int width = style.width;; width--) {
        text_append_wrapped(g_string_truncate(lines, 0), escaped->str, width, first, rest);
        if (!style.markdown || guard_line_starts(lines, strlen(rest), style.width))
            break;
    }
    g_string_append(out, lines->str);
}

static void write_heading(GString *out, const char *text, char rule, PlainStyle style)
{
    gsize start = out->len;
    write_wrapped(out, text, "", "", style);
    int width = MIN(text_width(out->str + start) - 1, style.width);
    for (int i = 0; i < MAX(width, 3); i++)
        g_string_append_c(out, rule);
    g_string_append_c(out, '\n');
}

/* Indented, so that nothing in it is markup. A long line goes on after a deeper indent. */
static void write_code(GString *out, const char *text, PlainStyle style)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line && (**line || line[1]); line++) {
        g_autoptr(GString) printable = g_string_new(NULL);
        text_append_printable(printable, g_strchomp(*line));
        int indent = 4 + (int)MIN(strspn(printable->str, " "), 20);
        g_autofree char *first = g_strnfill(indent, ' '), *rest = g_strnfill(indent + 4, ' ');
        if (printable->len == 0)
            g_string_append_c(out, '\n');
        else if (!style.markdown || 4 + text_width(printable->str) <= style.width)
            g_string_append_printf(out, "    %s\n", printable->str);
        else
            text_append_wrapped(out, printable->str, style.width, first, rest);
    }
}

static void write_table(GString *out, const Table *table, PlainStyle style)
{
    g_autoptr(GPtrArray) cut = g_ptr_array_new();
    plain_write_table(out, table, style, cut);
    g_autoptr(Document) legend = document_new(NULL);
    ARRAY_FOREACH(const char, whole, cut)
        document_add(legend, BLOCK_NOTE, "#%u is %s", whole_index + 1, whole);
    g_string_append(out, cut->len ? "\n" : "");
    plain_write(out, legend, style);
}

static void write_block(GString *out, const Block *block, PlainStyle style)
{
    switch (block->kind) {
    case BLOCK_HEADING:
    case BLOCK_SUBHEADING:
        write_heading(out, block->text, block->kind == BLOCK_HEADING ? '=' : '-', style);
        break;
    case BLOCK_PARAGRAPH:
        write_wrapped(out, block->text, "", "", style);
        break;
    case BLOCK_NOTE:
        write_wrapped(out, block->text, style.markdown ? "- " : "", style.markdown ? "  " : "    ",
                      style);
        break;
    case BLOCK_BULLET:
        write_wrapped(out, block->text, "- ", "  ", style);
        break;
    case BLOCK_CODE:
        write_code(out, block->text, style);
        break;
    case BLOCK_TABLE:
        write_table(out, block->table, style);
        break;
    case BLOCK_CHART:
        g_string_append_printf(out, style.markdown ? "![Chart](%s)\n" : "Chart: %s\n", block->file);
        break;
    }
}

void plain_write(GString *out, const Document *document, PlainStyle style)
{
    gsize start = out->len;
    if (document->title)
        write_heading(out, document->title, '=', style);
    const Block *previous = NULL;
    ARRAY_FOREACH(const Block, block, document->blocks) {
        if (block->kind == BLOCK_CHART && !block->file)
            continue;
        gboolean in_list = previous && previous->kind == block->kind &&
                           (block->kind == BLOCK_BULLET || block->kind == BLOCK_NOTE);
        if (out->len > start && !in_list)
            g_string_append_c(out, '\n');
        write_block(out, block, style);
        previous = block;
    }
}
