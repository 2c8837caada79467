#include "reports/document/html.h"

#include "base/embedded.h"
#include "base/text.h"

#include <string.h>

#define HEAD                                                                                       \
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"                      \
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"                   \
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "        \
    "'unsafe-inline'; script-src 'sha256-%s'\">\n"

static const char style[] =
    "<style>\n"
    "body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff;\n"
    "       max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }\n"
    "h1 { font-size: 1.6rem; line-height: 1.25 }\n"
    "h2 { font-size: 1.25rem; margin-top: 2rem; border-bottom: 1px solid #ddd }\n"
    "h3 { font-size: 1.05rem }\n"
    "ul { padding-left: 1.25rem }\n"
    "pre { background: #f6f6f6; padding: .75rem; font-size: .85rem }\n"
    "pre, figure, .table { overflow-x: auto }\n"
    "figure { margin: 1rem 0 }\n"
    "svg { width: 100%; min-width: 36rem; height: auto }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .2rem .7rem; text-align: left; white-space: pre }\n"
    "th { border-bottom: 1px solid #888 }\n"
    "tbody tr:nth-child(even) { background: #f6f6f6 }\n"
    ".right { text-align: right }\n"
    ".bad { color: #b33c00; font-weight: 600 }\n"
    ".doubtful { color: #7a5c00 }\n"
    ".good { color: #00664b }\n"
    ".note { font-size: .875rem; color: #555; margin: .3rem 0 }\n"
    "input, button { font: inherit; padding: .3rem .5rem; box-sizing: border-box }\n"
    "input { width: 100%; max-width: 24rem; margin-bottom: .5rem }\n"
    ".paged th { cursor: pointer }\n"
    "th[aria-sort=ascending]::after { content: ' \\25b2' }\n"
    "th[aria-sort=descending]::after { content: ' \\25bc' }\n"
    "@media (scripting: enabled) { .long:not(.paged) { display: none } }\n"
    "</style>\n";

/* From this many rows, a table can be sorted and filtered. */
enum { LONG_TABLE = 25 };

static const char *table_script(void)
{
    return embedded_text("reports/document/table_tools.js");
}

/* The policy lets that one script run, so that no text of a user's ever could. */
static void write_head(GString *out)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)table_script(), -1);
    guint8 digest[32];
    g_checksum_get_digest(checksum, digest, &(gsize){sizeof digest});
    g_autofree char *hash = g_base64_encode(digest, sizeof digest);
    g_string_append_printf(out, HEAD "%s", hash, style);
}

static void append_escaped(GString *out, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(GString) printable = g_string_new(NULL);
        text_append_printable(printable, *line);
        g_autofree char *escaped = g_markup_escape_text(printable->str, -1);
        g_string_append(g_string_append(out, line > lines ? "\n" : ""), escaped);
    }
}

static void append_element(GString *out, const char *tag, const char *class, const char *text)
{
    g_string_append_printf(out, class ? "<%s class=\"%s\">" : "<%s>", tag, class);
    append_escaped(out, text);
    g_string_append_printf(out, "</%s>", tag);
}

static void write_table(GString *out, const Table *table)
{
    static const char *const tones[] = {
        [TONE_BAD] = "bad", [TONE_DOUBTFUL] = "doubtful", [TONE_GOOD] = "good"};
    g_string_append_printf(out, "<div class=\"table\"><table%s>\n<thead><tr>",
                           table_row_count(table) >= LONG_TABLE ? " class=\"long\"" : "");
    for (guint column = 0; column < table->columns->len; column++)
        append_element(out, "th", table_column(table, column)->aligns_right ? "right" : NULL,
                       table_column(table, column)->title);
    g_string_append(out, "</tr></thead>\n<tbody>\n");
    for (guint row = 0; row < table_row_count(table); row++) {
        g_string_append(out, "<tr>");
        for (guint column = 0; column < table->columns->len; column++) {
            const Cell *cell = table_cell(table, row, column);
            append_element(out, "td",
                           table_column(table, column)->aligns_right ? "right" : tones[cell->tone],
                           cell->text);
        }
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</tbody></table></div>");
}

/* The picture is gnuplot's, with users' text in it. Should any of that have become markup, it stays
 * out. */
static void write_chart(GString *out, const Block *block)
{
    const char *svg = block->svg ? strstr(block->svg, "<svg") : NULL;
    const char *foreign =
        "<(?!/?(?:svg|title|desc|g|defs|rect|circle|path|polygon|polyline|use|text|tspan|filter|"
        "feFlood|feComposite|pattern|clipPath)[\\s>/])|<[^>]*\\son\\w+\\s*=";
    if (!svg || g_regex_match_simple(foreign, svg, G_REGEX_RAW, 0))
        return;
    g_string_append(out, "<figure role=\"img\" aria-label=\"");
    append_escaped(out, block->text);
    g_string_append_printf(out, "\">\n%s</figure>", svg);
}

void html_write(GString *out, const Document *document, const char *name)
{
    static const char *const tags[] = {
        [BLOCK_HEADING] = "h2",  [BLOCK_SUBHEADING] = "h3", [BLOCK_PARAGRAPH] = "p",
        [BLOCK_BULLET] = "li",   [BLOCK_NOTE] = "p",        [BLOCK_CODE] = "pre",
        [BLOCK_COMMANDS] = "pre"};
    write_head(out);
    append_element(out, "title", NULL, document->title ? document->title : name);
    append_element(g_string_append(out, "\n</head>\n<body>\n"), "h1", NULL,
                   document->title ? document->title : name);
    gboolean in_list = FALSE, has_long_table = FALSE;
    ARRAY_FOREACH(const Block, block, document->blocks) {
        if (in_list != (block->kind == BLOCK_BULLET))
            g_string_append(out, in_list ? "\n</ul>" : "\n<ul>");
        in_list = block->kind == BLOCK_BULLET;
        g_string_append_c(out, '\n');
        has_long_table |= block->table && table_row_count(block->table) >= LONG_TABLE;
        if (block->kind == BLOCK_TABLE)
            write_table(out, block->table);
        else if (block->kind == BLOCK_CHART)
            write_chart(out, block);
        else
            append_element(out, tags[block->kind], block->kind == BLOCK_NOTE ? "note" : NULL,
                           block->text);
    }
    g_string_append(out, in_list ? "\n</ul>" : "");
    if (has_long_table)
        g_string_append_printf(out, "\n<script>%s</script>", table_script());
    g_string_append(out, "\n</body>\n</html>\n");
}
