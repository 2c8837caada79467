#include "reports/document/html.h"

#include "base/embedded.h"
#include "base/text.h"
#include "reports/document/html_table.h"
#include "reports/document/html_text.h"

#include <string.h>

/* publish/overwrite.c knows a page of any release by the first line of its style. */
#define HEAD                                                                                       \
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"                      \
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"                   \
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "        \
    "'unsafe-inline'; script-src 'sha256-%s'\">\n"                                                 \
    "<style>\nbody { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; }\n"

/* The body is written first, since the head depends on it. */
typedef struct {
    GString *body, *style;
    guint tables;
    gboolean needs_script;
    int widest_table, widest_chart; /* in letters and in pixels */
} Page;

static char *join_script(void)
{
    GString *script = g_string_new(NULL);
    for (const char *const *part = WORDS("order", "rows", "filter", "table", "view"); *part; part++)
        g_string_append(script, embedded_text(text_intern("reports/document/page_%s.js", *part)));
    return g_string_free(script, FALSE);
}

static char *hash_of(const char *script)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)script, -1);
    guint8 digest[32];
    g_checksum_get_digest(checksum, digest, &(gsize){sizeof digest});
    return g_base64_encode(digest, sizeof digest);
}

/* The policy lets that one script run, so that no text of a user's ever could. */
static void write_head(GString *out, const Page *page, const char *title)
{
    g_autofree char *script = join_script(), *hash = hash_of(script);
    g_string_append_printf(out, HEAD, hash);
    g_string_append(out, embedded_text("reports/document/page.css"));
    g_string_append_printf(out, "body { --widest: max(%dch, %dpx) }\n%s</style>\n",
                           page->widest_table, page->widest_chart, page->style->str);
    html_append_element(out, "title", NULL, title);
    if (page->needs_script)
        g_string_append_printf(out, "\n<script id=\"tools\">%s</script>", script);
    g_string_append(out, "\n</head>\n");
}

static void write_table(Page *page, const Table *table)
{
    html_table_write(page->body, page->style, table, ++page->tables);
    page->needs_script |= html_table_has_tools(table);
    page->widest_table = MAX(page->widest_table, html_table_full_width(table));
}

/* The picture is gnuplot's, with users' text in it. Should any of that have become markup, it stays
 * out. */
static void write_chart(Page *page, const Block *block)
{
    const char *svg = block->svg ? strstr(block->svg, "<svg") : NULL;
    const char *foreign =
        "<(?!/?(?:svg|title|desc|g|defs|rect|circle|path|polygon|polyline|use|text|tspan|filter|"
        "feFlood|feComposite|pattern|clipPath)[\\s>/])|<[^>]*\\son\\w+\\s*=";
    if (!svg || g_regex_match_simple(foreign, svg, G_REGEX_RAW, 0))
        return;
    const char *box = text_after_first(svg, "viewBox=\"0 0 ");
    int width = box ? (int)g_ascii_strtoll(box, NULL, 10) : 0;
    page->widest_chart = MAX(page->widest_chart, width);
    g_string_append_printf(page->body, "<figure style=\"--width: %dpx\" role=\"img\" aria-label=\"",
                           width);
    html_append_text(page->body, block->text);
    g_string_append_printf(page->body, "\">\n%s</figure>", svg);
}

static void write_blocks(Page *page, const Document *document)
{
    static const char *const tags[] = {
        [BLOCK_HEADING] = "h2",   [BLOCK_SUBHEADING] = "h3", [BLOCK_PARAGRAPH] = "p",
        [BLOCK_BULLET] = "li",    [BLOCK_NOTE] = "p",        [BLOCK_CODE] = "pre",
        [BLOCK_COMMANDS] = "pre", [BLOCK_SQL] = "pre"};
    gboolean in_list = FALSE;
    ARRAY_FOREACH(const Block, block, document->blocks) {
        if (in_list != (block->kind == BLOCK_BULLET))
            g_string_append(page->body, in_list ? "\n</ul>" : "\n<ul>");
        in_list = block->kind == BLOCK_BULLET;
        g_string_append_c(page->body, '\n');
        if (block->kind == BLOCK_TABLE)
            write_table(page, block->table);
        else if (block->kind == BLOCK_CHART)
            write_chart(page, block);
        else
            html_append_element(page->body, tags[block->kind],
                                block->kind == BLOCK_NOTE ? "note" : NULL, block->text);
    }
    g_string_append(page->body, in_list ? "\n</ul>" : "");
}

void html_write(GString *out, const Document *document, const char *name)
{
    const char *title = document->title ? document->title : name;
    g_autoptr(GString) body = g_string_new(NULL), style = g_string_new(NULL);
    Page page = {.body = body, .style = style};
    html_append_element(body, "h1", NULL, title);
    write_blocks(&page, document);
    write_head(out, &page, title);
    g_string_append_printf(out, "<body>\n%s\n</body>\n</html>\n", body->str);
}
