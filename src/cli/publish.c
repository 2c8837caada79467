#include "cli/publish.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "reports/charts/gnuplot.h"
#include "reports/document/html.h"
#include "reports/document/plain.h"

static gboolean write_quietly(const char *folder, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_write(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), error);
}

gboolean publish_file(const char *folder, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return write_quietly(folder, name, bytes, error) && output_line(error, "%s", path);
}

static void illustration_clear(gpointer illustration)
{
    g_free(((Illustration *)illustration)->svg);
}

GArray *publish_new_illustrations(void)
{
    GArray *illustrations = g_array_new(FALSE, FALSE, sizeof(Illustration));
    g_array_set_clear_func(illustrations, illustration_clear);
    return illustrations;
}

gboolean publish_charts(const GPtrArray *charts, const Study *study, const char *folder,
                        const char *prefix, GArray *illustrations, GError **error)
{
    gboolean has_warned = FALSE;
    ARRAY_FOREACH(const Chart, chart, charts) {
        const char *name = text_intern("%s%s", prefix, chart->name);
        g_autoptr(GBytes) script = g_bytes_new_static(chart->script->str, chart->script->len);
        if (folder && !write_quietly(folder, text_intern("%s.gp", name), script, error))
            return FALSE;
        g_autoptr(GError) failure = NULL;
        g_autoptr(GBytes) svg = chart_draw(chart, PICTURE_SVG, &failure);
        g_autoptr(GBytes) png = svg && folder ? chart_draw(chart, PICTURE_PNG, &failure) : NULL;
        if (failure && !has_warned)
            terminal_warn("a chart is missing from the report: %s", failure->message);
        has_warned |= failure != NULL;
        if (!svg)
            continue;
        Illustration illustration = {study, chart->topic, text_intern_string(chart->title),
                                     png ? text_intern("%s.png", name) : NULL,
                                     g_strndup(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg))};
        g_array_append_val(illustrations, illustration);
        if (folder && !(write_quietly(folder, text_intern("%s.svg", name), svg, error) &&
                        (!png || publish_file(folder, illustration.file, png, error))))
            return FALSE;
    }
    return TRUE;
}

gboolean publish_document(const Document *document, const char *folder, const char *name, int width,
                          GError **error)
{
    GString *markdown = g_string_new(NULL), *html = g_string_new(NULL);
    plain_write(markdown, document, (PlainStyle){TRUE, width});
    html_write(html, document, name);
    g_autoptr(GBytes) text = g_string_free_to_bytes(markdown);
    g_autoptr(GBytes) page = g_string_free_to_bytes(html);
    return publish_file(folder, text_intern("%s.md", name), text, error) &&
           publish_file(folder, text_intern("%s.html", name), page, error);
}
