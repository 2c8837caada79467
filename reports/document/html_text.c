#include "reports/document/html_text.h"

#include "base/text.h"

void html_append_text(GString *out, const char *text)
{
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
