#include "reports/document/html.h"

#include "base/embedded.h"
#include "base/text.h"
#include "reports/document/html_table.h"
#include "reports/document/html_text.h"

#include <string.h>

#define OPENING                                                                                    \
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"                      \
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"                   \
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "

/* publish/overwrite.c knows a page of any release by this line. */
#define FIRST_STYLE "body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; }\n"

/* The body is written first, since the head depends on it. */
typedef struct {
    const char *path; /* in its site, or "" */
    GString *body, *style;
    guint tables;
    gboolean needs_script;
    int widest_table, widest_chart; /* in letters and in pixels */
} Page;

char *html_style(void)
{
    return g_strconcat(FIRST_STYLE, embedded_text("reports/document/page.css"), NULL);
}

char *html_script(void)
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

static void end_style(GString *out, const Page *page)
{
    g_string_append_printf(out, "body { --widest: max(%dch, %dpx) }\n%s</style>\n",
                           page->widest_table, page->widest_chart, page->style->str);
}

/* The content security policy allows only our own script, so a user's text can never run as one. */
static void write_lone_head(GString *out, const Page *page, const char *title)
{
    g_autofree char *style = html_style(), *script = html_script(), *hash = hash_of(script);
    g_string_append_printf(
        out, OPENING "style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n<style>\n%s", hash,
        style);
    end_style(out, page);
    html_append_element(out, "title", NULL, title);
    if (page->needs_script)
        g_string_append_printf(out, "\n<script id=\"tools\">%s</script>", script);
}

static void write_reference(GString *out, const Page *page, const char *start, const char *address,
                            const char *end)
{
    html_append_address(g_string_append(out, start), address, page->path);
    g_string_append(out, end);
}

/* A browser may give each file of a folder an origin of its own, which 'self' would not cover. */
static void write_site_head(GString *out, const Page *page, const char *title)
{
    g_string_append(out,
                    OPENING "style-src 'self' file: 'unsafe-inline'; script-src 'self' file:\">\n");
    write_reference(out, page, "<link rel=\"stylesheet\" href=\"", HTML_STYLE_PATH, "\">\n");
    write_reference(
        out, page, "<link rel=\"alternate\" type=\"application/atom+xml\" title=\"Alarms\" href=\"",
        HTML_FEED_PATH, "\">\n<style>\n");
    end_style(out, page);
    html_append_element(out, "title", NULL, title);
    if (page->needs_script)
        write_reference(out, page, "\n<script src=\"", HTML_SCRIPT_PATH, "\"></script>");
}

static void write_table(Page *page, const Block *block)
{
    int width = html_table_write(page->body, page->style, block, ++page->tables, page->path);
    page->needs_script |= html_table_has_tools(block->table);
    page->widest_table = MAX(page->widest_table, width);
}

static void write_text(const Page *page, const char *tag, const char *class, const Block *block)
{
    g_string_append_printf(page->body, class ? "<%s class=\"%s\">" : "<%s>", tag, class);
    const char *rest = block->text;
    for (guint i = 0; block->links && i < block->links->len; i++) {
        const PhraseLink *link = &g_array_index(block->links, PhraseLink, i);
        const char *found = strstr(rest, link->phrase);
        if (!found)
            continue;
        g_autofree char *before = g_strndup(rest, found - rest);
        html_append_text(page->body, before);
        html_append_link(page->body, link->phrase, link->address, page->path);
        rest = found + strlen(link->phrase);
    }
    html_append_text(page->body, rest);
    g_string_append_printf(page->body, "</%s>", tag);
}

static void write_figure(const Page *page, const char *attributes, const Block *block,
                         const char *svg)
{
    g_string_append_printf(page->body, "<figure %s role=\"img\" aria-label=\"", attributes);
    html_append_text(page->body, block->text);
    g_string_append(g_string_append(g_string_append(page->body, "\">\n"), svg), "</figure>");
}

/*
 * gnuplot's SVG has users' text in it. If it has any element or event handler that gnuplot does not
 * write, that text has become markup, and the chart is left out.
 */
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
    write_figure(page, text_intern("style=\"--width: %dpx\"", width), block, svg);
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
            write_table(page, block);
        else if (block->kind == BLOCK_CHART && block->is_fluid)
            write_figure(page, "class=\"fluid\"", block, block->svg);
        else if (block->kind == BLOCK_CHART)
            write_chart(page, block);
        else
            write_text(page, tags[block->kind], block->kind == BLOCK_NOTE ? "note" : NULL, block);
    }
    g_string_append(page->body, in_list ? "\n</ul>" : "");
}

static void write_page(GString *out, const Document *document, const char *title, const char *path)
{
    g_autoptr(GString) body = g_string_new(NULL), style = g_string_new(NULL);
    Page page = {.path = path, .body = body, .style = style};
    if (document->trail)
        write_text(&page, "nav", NULL, document->trail);
    html_append_element(body, "h1", NULL, title);
    write_blocks(&page, document);
    (*path ? write_site_head : write_lone_head)(out, &page, title);
    g_string_append(out, "\n</head>\n<body>\n");
    g_string_append_len(out, body->str, (gssize)body->len);
    g_string_append(out, "\n</body>\n</html>\n");
}

void html_write(GString *out, const Document *document, const char *name)
{
    write_page(out, document, document->title ? document->title : name, "");
}

void html_write_in_site(GString *out, const Document *document, const char *path)
{
    write_page(out, document, document->title, path);
}
