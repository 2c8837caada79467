#include "reports/document/html_text.h"

#include "base/text.h"

#include <string.h>

static gboolean stands_for_itself(char byte)
{
    return byte >= ' ' && byte <= '~' && byte != '<' && byte != '>' && byte != '&' && byte != '"' &&
           byte != '\'';
}

void html_append_text(GString *out, const char *text)
{
    /* Most cells need no escape, and a site has a great many. */
    const char *start = text;
    while (stands_for_itself(*text))
        text++;
    g_string_append_len(out, start, text - start);
    if (!*text)
        return;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(GString) printable = g_string_new(NULL);
        text_append_printable(printable, *line);
        g_autofree char *escaped = g_markup_escape_text(printable->str, -1);
        g_string_append(g_string_append(out, line > lines ? "\n" : ""), escaped);
    }
}

void html_append_element(GString *out, const char *tag, const char *class, const char *text)
{
    g_string_append_printf(out, class ? "<%s class=\"%s\">" : "<%s>", tag, class);
    html_append_text(out, text);
    g_string_append_printf(out, "</%s>", tag);
}

/* A relative address holds wherever the site is put. */
void html_append_address(GString *out, const char *address, const char *page)
{
    if (!strchr(address, ':')) {
        for (const char *end;
             (end = strchr(page, '/')) && strncmp(page, address, end + 1 - page) == 0;
             page = end + 1)
            address += end + 1 - page;
        for (; *page; page++)
            if (*page == '/')
                g_string_append(out, "../");
    }
    html_append_text(out, address);
}

void html_append_link(GString *out, const char *text, const char *address, const char *page)
{
    html_append_address(g_string_append(out, "<a href=\""), address, page);
    html_append_text(g_string_append(out, "\">"), text);
    g_string_append(out, "</a>");
}
