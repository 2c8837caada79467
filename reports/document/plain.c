#include "reports/document/plain.h"

#include "base/open_quote.h"
#include "base/text.h"
#include "reports/document/plain_table.h"

#include <string.h>

enum { SHORTER_TRIES = 8 };

/* Where in LINE a backslash keeps it from starting a list, a heading or a quotation, or NULL. */
static const char *block_marker(const char *line)
{
    size_t digits = strspn(line, G_CSET_DIGITS), run = strspn(line, "-="),
           hashes = strspn(line, "#");
    if (digits > 0 && digits < 10 && line[digits] && strchr(".)", line[digits]) &&
        strchr(" \n", line[digits + 1]))
        return line + digits;
    gboolean is_marker =
        *line == '>' ||
        (run > 0 && strchr(" \n", line[run]) && ((run == 1 && *line == '-') || line[run] != ' ')) ||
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
    /* Slightly shorter lines usually move what looks like a list's number from the start of one. */
    for (int width = style.width; style.markdown && width > style.width - SHORTER_TRIES; width--) {
        text_append_wrapped(g_string_truncate(lines, 0), escaped->str, width, first, rest);
        gsize length = lines->len;
        if (guard_line_starts(lines, strlen(rest), style.width) && lines->len == length) {
            g_string_append(out, lines->str);
            return;
        }
    }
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

/* A line of steps may name its node first. */
#define STEP_START "^\\s*(?:[\\w, -]+: )?"

static gboolean starts_as_sql(const char *line)
{
    return text_says(line, STEP_START "(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|DROP|WITH|COPY|"
                                      "SET|DO|FROM|WHERE|AND|OR|JOIN|VALUES|--)(?:\\s|$)");
}

/* Whether a line of steps is a program with arguments rather than SQL. */
static gboolean is_shell(const char *line)
{
    return text_says(line, STEP_START "\\$ ") ||
           (text_says(line, STEP_START "[\\w./$\"-]+ .*(?:\\B--?[a-z]|[|>$/])") &&
            !starts_as_sql(line));
}

/* Ends each part but the last with a backslash, unless it ends within single quotes. */
static void append_wrapped_command(GString *out, const char *line, int width, const char *first,
                                   const char *rest)
{
    g_autoptr(GString) wrapped = g_string_new(NULL);
    g_autofree char *glued = g_strdup(line);
    const char *glue = "@^~#";
    while (*glue && strchr(line, *glue))
        glue++;
    /* A break would change a quoted word, so one that can fit on a line stays whole. */
    for (char *at = glued, *end; *glue && (at = strpbrk(at, "'\"")) && (end = strchr(at + 1, *at));
         at = end + 1)
        for (char *inside = at; end - at < width - (int)strlen(rest) - 4 && inside < end; inside++)
            *inside = (char)(*inside == ' ' ? *glue : *inside);
    text_append_wrapped(wrapped, glued, width - 2, first, rest);
    char quote = 0;
    for (const char *at = wrapped->str; *at; at++) {
        if (quote ? *at == quote : *at == '\'' || *at == '"')
            quote = (char)(quote ? 0 : *at);
        if (*at == '\n' && at[1] && quote != '\'')
            g_string_append(out, " \\");
        g_string_append_c(out, (char)(*at == *glue ? ' ' : *at));
    }
}

/* Breaks LINE only between words of SQL. A quoted text or a comment is one, however long. */
static void append_wrapped_sql(GString *out, const char *line, int width, const char *first,
                               const char *rest)
{
    g_autoptr(GRegex) words =
        g_regex_new("( *)((?:--.*|(?<![\\w$])[Ee]'(?:\\\\.|[^'])*+'?|'[^']*'?|\"[^\"]*\"?|[^ ])++)",
                    0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_string_append(out, first);
    int indent = text_width(first), used = indent;
    for (g_regex_match(words, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *gap = g_match_info_fetch(match, 1), *word = g_match_info_fetch(match, 2);
        if (used > indent && used + text_width(gap) + text_width(word) > width) {
            g_string_append_printf(out, "\n%s", rest);
            used = indent = text_width(rest);
        }
        const char *space = used > indent ? gap : "";
        g_string_append_printf(out, "%s%s", space, word);
        used += text_width(space) + text_width(word);
    }
    g_string_append_c(out, '\n');
}

/* Indented, so that nothing in it is markup. A long line goes on after a deeper indent. */
static void write_code(GString *out, const char *text, BlockKind kind, PlainStyle style)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    gboolean is_sql_step = FALSE;
    const char *closer = NULL;
    for (char **line = lines; *line && (**line || line[1]); line++) {
        g_autoptr(GString) printable = g_string_new(NULL);
        text_append_printable(printable, g_strchomp(*line));
        int indent = 4 + (int)MIN(strspn(printable->str, " "), 20);
        g_autofree char *first = g_strnfill(indent, ' '), *rest = g_strnfill(indent + 4, ' ');
        /* Outside a string, only a step's first line has no indent. */
        if (kind == BLOCK_COMMANDS && !closer && printable->len && *printable->str != ' ')
            is_sql_step = starts_as_sql(printable->str);
        gboolean may_be_in_string = closer != NULL;
        if (kind == BLOCK_COMMANDS) {
            closer = open_quote_after(closer, printable->str);
            may_be_in_string |= closer || text_says(printable->str, "\\$\\w*\\$");
        }
        if (printable->len == 0)
            g_string_append_c(out, '\n');
        else if (!style.markdown || kind == BLOCK_SQL || may_be_in_string ||
                 4 + text_width(printable->str) <= style.width)
            g_string_append_printf(out, "    %s\n", printable->str);
        else if (kind == BLOCK_COMMANDS && !is_sql_step && is_shell(printable->str))
            append_wrapped_command(out, printable->str, style.width, first, rest);
        else if (kind == BLOCK_COMMANDS)
            append_wrapped_sql(out, printable->str, style.width, first, rest);
        else
            text_append_wrapped(out, printable->str, style.width, first, rest);
    }
}

static void append_keeping_tabs(GString *out, const char *line)
{
    g_auto(GStrv) parts = g_strsplit(line, "\t", -1);
    for (char **part = parts; *part; part++)
        text_append_printable(g_string_append(out, part > parts ? "\t" : ""), *part);
}

/* A break could spoil anything but a sentence, so no other line is wrapped, however long. */
static void write_as_typed(GString *out, const char *text, PlainStyle style)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_suffix(*line, "\r"))
            (*line)[strlen(*line) - 1] = '\0';
        g_autoptr(GString) printable = g_string_new(NULL);
        append_keeping_tabs(printable, *line);
        gboolean is_item = text_says(printable->str, "^[-*] ");
        if (text_width(printable->str) > style.width &&
            text_says(printable->str, "^[^\\s|>$].*\\S[.:?!]$"))
            text_append_wrapped(out, printable->str, style.width, "", is_item ? "  " : "");
        else
            g_string_append_printf(out, "%s\n", printable->str);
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
    if (block->is_as_typed) {
        write_as_typed(out, block->text, style);
        return;
    }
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
    case BLOCK_COMMANDS:
    case BLOCK_SQL:
        write_code(out, block->text, block->kind, style);
        break;
    case BLOCK_TABLE:
        write_table(out, block->table, style);
        break;
    case BLOCK_CHART:
        write_wrapped(out, text_intern("Chart: %s", block->file), "", "", style);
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
                           (block->kind == BLOCK_BULLET || block->kind == BLOCK_NOTE ||
                            block->kind == BLOCK_CHART);
        if (out->len > start && !in_list)
            g_string_append_c(out, '\n');
        write_block(out, block, style);
        previous = block;
    }
}
