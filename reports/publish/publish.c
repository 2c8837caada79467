#include "reports/publish/publish.h"

#include "base/draft.h"
#include "base/file.h"
#include "base/text.h"
#include "reports/charts/charts.h"
#include "reports/charts/flame.h"
#include "reports/charts/trend.h"
#include "reports/document/html.h"
#include "reports/document/plain.h"
#include "reports/export/verdicts.h"
#include "reports/publish/edits.h"
#include "reports/publish/overwrite.h"
#include "reports/sections/profiles.h"

#include <string.h>

#define HISTORY_SUFFIX "-history"

static void illustration_clear(gpointer illustration)
{
    g_free(((Illustration *)illustration)->svg);
}

Publisher *publisher_new(const char *folder, const PublishListener *listener)
{
    Publisher *publisher = g_new(Publisher, 1);
    *publisher = (Publisher){.folder = folder,
                             .listener = listener,
                             .redactor = redactor_new(),
                             .illustrations = g_array_new(FALSE, FALSE, sizeof(Illustration))};
    g_array_set_clear_func(publisher->illustrations, illustration_clear);
    return publisher;
}

void publisher_free(Publisher *publisher)
{
    redactor_free(publisher->redactor);
    g_array_unref(publisher->illustrations);
    g_free(publisher);
}

/*
 * Names that differ only in hidden text still need files of their own. A hash of the name could
 * confirm a guess at that text, so the random id of the experiment's first run tells them apart.
 */
static char *file_name_for(const Publisher *publisher, const char *experiment,
                           const Results *results)
{
    g_autofree char *shown = redact_text(publisher->redactor, experiment);
    ARRAY_FOREACH(const Run, run, text_equal(shown, experiment) ? NULL : results->runs)
        if (text_equal(run->variant->revision->experiment, experiment) && run_details(run)->uuid)
            return text_file_name_showing(run_details(run)->uuid, shown);
    return text_file_name(shown);
}

/* The report on an experiment called "x-history" must not replace the history of "x". */
void publisher_name_report(Publisher *publisher, const char *experiment, const Results *results)
{
    g_autofree char *name = file_name_for(publisher, experiment, results);
    publisher->name =
        text_intern("%s%s", name, g_str_has_suffix(name, HISTORY_SUFFIX) ? "-report" : "");
}

void publisher_name_history(Publisher *publisher, const char *experiment, const Results *results)
{
    g_autofree char *name = file_name_for(publisher, experiment, results);
    publisher->name = text_intern("%s" HISTORY_SUFFIX, name);
}

static const char *path_of(const Publisher *publisher, const char *name, const char *ending)
{
    g_autofree char *stem = g_build_filename(publisher->folder, name, NULL);
    return text_intern("%s%s", stem, ending);
}

static OutputKind kind_of(const char *ending)
{
    static const OutputKind kinds[] = {OUTPUT_MAIL, OUTPUT_PAGE, OUTPUT_VERDICTS,
                                       OUTPUT_CHART_SCRIPT};
    int index = text_find_word(ending, WORDS(".md", ".html", ".csv", ".gp"));
    return index < 0 ? OUTPUT_PICTURE : kinds[index];
}

/*
 * Check all the files of a NAME before writing any. A picture or a mail counts as ours if our
 * script or page is beside it, so writing one of those first would let a stranger's file pass.
 */
static gboolean check_files(const Publisher *publisher, const char *name,
                            const char *const *endings, GError **error)
{
    for (; *endings; endings++)
        if (!overwrite_check(path_of(publisher, name, *endings), kind_of(*endings), error))
            return FALSE;
    return TRUE;
}

static gboolean write_quietly(const Publisher *publisher, const char *name, const char *ending,
                              GBytes *bytes, GError **error)
{
    if (kind_of(ending) == OUTPUT_MAIL || kind_of(ending) == OUTPUT_CHART_SCRIPT)
        return edits_write_file(path_of(publisher, name, ending), bytes, publisher->listener->warn,
                                error);
    g_autoptr(GBytes) marked =
        kind_of(ending) == OUTPUT_PICTURE ? overwrite_mark_picture(bytes) : g_bytes_ref(bytes);
    return file_write(path_of(publisher, name, ending), g_bytes_get_data(marked, NULL),
                      (gssize)g_bytes_get_size(marked), error);
}

static gboolean write_and_tell(const Publisher *publisher, const char *name, const char *ending,
                               GBytes *bytes, GError **error)
{
    return write_quietly(publisher, name, ending, bytes, error) &&
           publisher->listener->written(path_of(publisher, name, ending), error);
}

/* The commitfest bot takes any archive without this prefix for the thread's newest patch. */
const char *publish_bundle_path(const Publisher *publisher)
{
    return path_of(publisher, text_intern("nocfbot-%s", publisher->name), ".tar.gz");
}

static gboolean check_report_file(const char *path, OutputKind kind, const Results *results,
                                  GError **error)
{
    return overwrite_check_sources(path, results, error) && overwrite_check(path, kind, error);
}

gboolean publish_prepare_report(const Publisher *publisher, const Results *results, GError **error)
{
    for (const char *const *ending = WORDS(".md", ".html", ".csv"); *ending; ending++)
        if (!check_report_file(path_of(publisher, publisher->name, *ending), kind_of(*ending),
                               results, error))
            return FALSE;
    if (!check_report_file(publish_bundle_path(publisher), OUTPUT_BUNDLE, results, error))
        return FALSE;
    return file_make_folder(publisher->folder, error);
}

/*
 * A chart's name may end in the middle of a secret in its subject, where the redactor would not
 * recognise the secret. Such a chart gets a number for a name.
 */
static char *chart_file_name(const Chart *chart, guint index, const char *prefix,
                             Redactor *redactor)
{
    g_autofree char *clean = chart->subject ? redact_text(redactor, chart->subject) : NULL;
    if (g_strcmp0(clean, chart->subject) == 0)
        return g_strconcat(prefix, chart->name, NULL);
    return g_strdup_printf("%schart-%u", prefix, index + 1);
}

static gboolean publish_charts(Publisher *publisher, const GPtrArray *charts, const Study *study,
                               const char *prefix, GError **error)
{
    gboolean writes = publisher->folder != NULL, has_warned = FALSE;
    ARRAY_FOREACH(Chart, chart, charts)
        chart_redact(chart, publisher->redactor);
    g_autoptr(GPtrArray) svgs = pictures_draw(charts, PICTURE_SVG);
    g_autoptr(GPtrArray) pngs = writes ? pictures_draw(charts, PICTURE_PNG) : NULL;
    ARRAY_FOREACH(const Chart, chart, charts) {
        g_autofree char *name = chart_file_name(chart, chart_index, prefix, publisher->redactor);
        if (writes && !check_files(publisher, name, WORDS(".gp", ".svg", ".png"), error))
            return FALSE;
        g_autoptr(GBytes) script = g_bytes_new_static(chart->script->str, chart->script->len);
        if (writes && !write_quietly(publisher, name, ".gp", script, error))
            return FALSE;
        const Picture *svg = svgs->pdata[chart_index],
                      *png = pngs ? pngs->pdata[chart_index] : NULL;
        const GError *failure = png && !svg->failure ? png->failure : svg->failure;
        if (failure && !has_warned)
            publisher->listener->warn("a chart is missing from the report: %s", failure->message);
        has_warned |= failure != NULL;
        if (svg->failure)
            continue;
        gboolean has_png = png && !png->failure;
        Illustration illustration = {
            .study = study,
            .topic = chart->topic,
            .title = text_intern_string(chart->title),
            .file = has_png ? text_intern("%s.png", name) : NULL,
            .svg = g_strndup(g_bytes_get_data(svg->bytes, NULL), g_bytes_get_size(svg->bytes))};
        g_array_append_val(publisher->illustrations, illustration);
        if (writes && !write_quietly(publisher, name, ".svg", svg->bytes, error))
            return FALSE;
        if (has_png && !write_and_tell(publisher, name, ".png", png->bytes, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean publish_flames(Publisher *publisher, const Study *study, const char *prefix,
                               GError **error)
{
    gboolean writes = publisher->folder != NULL;
    g_autoptr(GPtrArray) pairs = profiles_of_study(study);
    ARRAY_FOREACH(const ProfilePair, pair, pairs) {
        const char *name = pairs->len > 1 ? text_intern("%sflame-%u", prefix, pair_index + 1)
                                          : text_intern("%sflame", prefix);
        if (writes && !check_files(publisher, name, WORDS(".svg"), error))
            return FALSE;
        g_autofree char *title = redact_text(publisher->redactor, profiles_title(pair));
        Illustration illustration = {.study = study,
                                     .topic = FLAME_TOPIC(study),
                                     .title = profiles_title(pair),
                                     .file = writes ? text_intern("%s.svg", name) : NULL,
                                     .svg = flame_draw(pair, title)};
        g_array_append_val(publisher->illustrations, illustration);
        g_autoptr(GBytes) svg = g_bytes_new_static(illustration.svg, strlen(illustration.svg));
        if (writes && !write_and_tell(publisher, name, ".svg", svg, error))
            return FALSE;
    }
    return TRUE;
}

gboolean publish_study_charts(Publisher *publisher, const Study *study, guint test_number,
                              GError **error)
{
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func(chart_free);
    charts_add_suitable(charts, study);
    const char *prefix = test_number ? text_intern("%s-test%u-", publisher->name, test_number)
                                     : text_intern("%s-", publisher->name);
    return publish_charts(publisher, charts, study, prefix, error) &&
           publish_flames(publisher, study, prefix, error);
}

gboolean publish_history_charts(Publisher *publisher, const History *history, Document *document,
                                GError **error)
{
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func(chart_free);
    trends_add_charts(charts, history);
    guint first = publisher->illustrations->len;
    if (!publish_charts(publisher, charts, NULL, text_intern("%s-", publisher->name), error))
        return FALSE;
    for (guint i = first; i < publisher->illustrations->len; i++)
        illustration_add(document, &g_array_index(publisher->illustrations, Illustration, i));
    return TRUE;
}

gboolean publish_documents(const Publisher *publisher, const Document *mail, const Document *page,
                           int width, GError **error)
{
    if (!check_files(publisher, publisher->name, WORDS(".md", ".html"), error))
        return FALSE;
    GString *markdown = g_string_new(NULL), *html = g_string_new(NULL);
    plain_write(markdown, mail, (PlainStyle){.markdown = TRUE, .width = width});
    html_write(html, page, publisher->name);
    g_autoptr(GBytes) mail_bytes = g_string_free_to_bytes(markdown);
    g_autoptr(GBytes) page_bytes = g_string_free_to_bytes(html);
    if (!write_and_tell(publisher, publisher->name, ".md", mail_bytes, error))
        return FALSE;
    return write_and_tell(publisher, publisher->name, ".html", page_bytes, error);
}

gboolean publish_verdicts(const Publisher *publisher, const GPtrArray *studies, GError **error)
{
    const char *path = path_of(publisher, publisher->name, ".csv");
    g_autoptr(Draft) draft = draft_open(path, error);
    if (!draft)
        return FALSE;
    ARRAY_FOREACH(const Study, study, studies) {
        fputs(study_index ? "\n" : "", draft->file);
        verdicts_print_csv(draft->file, study, publisher->redactor);
    }
    return draft_finish(draft, error) && publisher->listener->written(path, error);
}

/* The script is written first, since it is of use even where gnuplot is missing. */
gboolean publish_plots(const GPtrArray *charts, const char *path, PictureFormat format,
                       const PublishListener *listener, GError **error)
{
    const Publisher anywhere = {.folder = "", .listener = listener}; /* each name is a whole path */
    const char *ending = strrchr(path, '.');
    g_autofree char *base = g_strndup(path, ending - path), *folder = g_path_get_dirname(path);
    if (!file_make_folder(folder, error))
        return FALSE;
    g_autoptr(GPtrArray) pictures = pictures_draw(charts, format);
    ARRAY_FOREACH(const Chart, chart, charts) {
        g_autofree char *stem =
            charts->len > 1 ? g_strdup_printf("%s-%u", base, chart_index + 1) : g_strdup(base);
        g_autoptr(GBytes) script = g_bytes_new_static(chart->script->str, chart->script->len);
        if (!check_files(&anywhere, stem, WORDS(".gp", ending), error) ||
            !write_and_tell(&anywhere, stem, ".gp", script, error))
            return FALSE;
        const Picture *picture = pictures->pdata[chart_index];
        if (!picture_check(picture, error) ||
            !write_and_tell(&anywhere, stem, ending, picture->bytes, error))
            return FALSE;
    }
    return TRUE;
}
