#include "base/file.h"
#include "base/text.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/terminal.h"
#include "reports/charts.h"
#include "reports/plain.h"
#include "reports/report.h"

static const Option options[] = {
    {"output", 'o', "FOLDER", "write the report and its charts there"},
    {NULL},
};

static gboolean save(const char *folder, const char *name, const char *data, gssize length,
                     GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_write(path, data, length, error) && output_line(error, "%s", path);
}

/* The text is worth having without its pictures, so a failure of gnuplot is only a warning. */
static gboolean save_charts(const Study *study, const char *folder, GArray *illustrations,
                            GError **error)
{
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func(chart_free);
    charts_add_suitable(charts, study);
    ARRAY_FOREACH(const Chart, chart, charts) {
        g_autoptr(GError) failure = NULL;
        g_autoptr(GBytes) picture = chart_draw(chart, PICTURE_PNG, &failure);
        if (!picture) {
            terminal_warn("the report has no charts: %s", failure->message);
            break;
        }
        Illustration illustration = {chart->topic, g_intern_string(chart->title),
                                     text_intern("%s.png", chart->name)};
        g_array_append_val(illustrations, illustration);
        if (!save(folder, illustration.file, g_bytes_get_data(picture, NULL),
                  (gssize)g_bytes_get_size(picture), error))
            return FALSE;
    }
    return TRUE;
}

static ExitStatus run(const Args *args, GError **error)
{
    g_autoptr(Results) results =
        args_expect_operands(args, 0, 0, NULL, error) ? database_load(args, 0, error) : NULL;
    g_autoptr(Study) study =
        results ? comparing_study(args, results, FORMAT_MARKDOWN, error) : NULL;
    const char *folder = args_get(args, "output");
    g_autoptr(GArray) illustrations = g_array_new(FALSE, FALSE, sizeof(Illustration));
    if (!study || (folder && !(file_make_folder(folder, error) &&
                               save_charts(study, folder, illustrations, error))))
        return EXIT_FAILED;

    g_autoptr(Document) document = report_new(study, illustrations);
    g_autoptr(GString) text = g_string_new(NULL);
    plain_write(text, document, (PlainStyle){TRUE, MAIL_WIDTH});
    g_autofree char *name = text_slug(study->revision->experiment);
    if (folder)
        save(folder, text_intern("%s.md", name), text->str, -1, error);
    else
        terminal_print(text, error);
    return comparing_status(args, study);
}

const Command report_command = {
    "report",
    "write the mail, with charts",
    "-e NAME[@REV] [-o FOLDER] [OPTION...]",
    "Writes a report in Markdown that reads as plain text, ready to paste into a reply.",
    "report -e row-filters\nreport -e row-filters@v47 -o report/",
    (const OptionGroup[]){{"Options", experiment_options},
                          {"Options", database_options},
                          {"Options", options},
                          {"Options", fail_on_options},
                          {"Comparing", comparing_options},
                          {"Comparing", criteria_options},
                          {NULL}},
    run,
};
