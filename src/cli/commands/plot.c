/* pgverdict plot: draw one kind of chart. */
#include "analysis/analyse.h"
#include "base/text.h"
#include "cli/against.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/terminal.h"
#include "reports/charts/charts.h"
#include "reports/document/plain.h"
#include "reports/publish/publish.h"
#include "reports/sections/summaries.h"

#include <string.h>

static const Option options[] = {
    {"output", 'o', "FILE", "write a .png or an .svg, with its gnuplot script beside it"},
    {"pivot", 0, "ROWS/COLUMNS", "the labels of a heat map; by default those that explain most"},
    {NULL},
};

typedef struct {
    const char *name;
    void (*add)(GPtrArray *charts, const Study *study);
    const char *missing, *hint; /* for when there is nothing to draw */
} Kind;

static const Kind kinds[] = {
    {"changes", charts_add_changes, "there are no comparisons"},
    {"heatmap", charts_add_heatmaps, "no metric has two comparisons or more"},
    {"sweep", charts_add_sweeps,
     "no two cases differ in a numeric label, such as clients, and in nothing else",
     "\"plot runs\" draws cases of any kind."},
    {"runs", charts_add_runs, "there are no runs"},
    {"time", charts_add_time, "no run has a series of TPS, latency or replication lag",
     "Series come from \"pgverdict run\", and from the output of pgbench -P or -l."},
    {"percentiles", charts_add_percentiles, "no run has latency percentiles",
     "Percentiles come from the logs of pgbench -l."},
    {"cdf", charts_add_cdfs, "no run has a series, or the latencies of its transactions",
     "Those come from \"pgverdict run\", and from the output of pgbench -P or -l."},
};

static const Kind *find_kind(Args *args, GError **error)
{
    const char *name = array_at(args_operands(args), 0);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (!name || text_equal(name, kinds[i].name))
            return &kinds[i];
        g_ptr_array_add(names, (gpointer)kinds[i].name);
    }
    error_input(error, "there is no kind of chart called \"%s\"", name);
    error_suggest(error, name, names);
    return NULL;
}

static PictureFormat find_format(Args *args, const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    int index = dot ? text_find_word(dot, WORDS(".png", ".svg")) : -1;
    if (path && index < 0)
        error_input(args_error(args), "--output must end in .png or .svg, and \"%s\" does not",
                    path);
    return index < 0 ? PICTURE_TEXT : (PictureFormat[]){PICTURE_PNG, PICTURE_SVG}[index];
}

/* Only the charts of changes and the heat maps need two sides. The others can show one alone. */
static Study *study_for(const Kind *kind, Args *args, Results *results, GError **error)
{
    if (!comparing_check_warmup(args, results, error))
        return NULL;
    Study *study = comparing_study(args, results, FORMAT_TEXT, error);
    StudyOptions wanted = comparing_parse_options(args);
    if (!study && kind->add != charts_add_changes && kind->add != charts_add_heatmaps &&
        args_check(args, NULL)) {
        study = study_of_lone_side(results, &wanted);
        if (study)
            g_clear_error(error);
    }
    return study;
}

static gboolean print_charts(const GPtrArray *charts, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GPtrArray) pictures = pictures_draw(charts, PICTURE_TEXT);
    ARRAY_FOREACH(const Picture, picture, pictures) {
        if (!picture_check(picture, error))
            return FALSE;
        g_autofree char *text = g_utf8_make_valid(g_bytes_get_data(picture->bytes, NULL),
                                                  (gssize)g_bytes_get_size(picture->bytes));
        g_auto(GStrv) lines = g_strsplit(g_strchomp(text + (*text == '\f')), "\n", -1);
        for (char **line = lines; *line; line++)
            if (*g_strchomp(*line) || (out->len && !g_str_has_suffix(out->str, "\n\n")))
                g_string_append_printf(out, "%s\n", *line);
    }
    return terminal_print(out, error);
}

static gboolean plot(const Kind *kind, const Results *results, const Study *study, const char *path,
                     PictureFormat format, GError **error)
{
    if (!path && kind->add == charts_add_changes) {
        g_autofree char *chart = charts_ascii_changes(study, MAIL_WIDTH);
        g_autoptr(GString) text = g_string_new(chart);
        return terminal_print(text, error);
    }
    if (!path && kind->add == charts_add_heatmaps) {
        g_autoptr(Document) document = document_new(NULL);
        ARRAY_FOREACH(const Panel, panel, study->panels)
            summaries_add_pivot(document, study, panel, HEATMAP_ROOM);
        return output_document(document, FORMAT_TEXT, error);
    }
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func(chart_free);
    kind->add(charts, study);
    g_autoptr(Redactor) redactor = redactor_new();
    redactor_learn_results(redactor, results);
    ARRAY_FOREACH(Chart, chart, charts)
        chart_redact(chart, redactor);
    if (charts->len && path)
        return publish_plots(charts, path, format, &output_publish_listener, error);
    if (charts->len)
        return print_charts(charts, error);
    error_input(error, "nothing to plot: %s", kind->missing);
    if (kind->hint)
        error_hint(error, "%s", kind->hint);
    return FALSE;
}

static ExitStatus run(Args *args, GError **error)
{
    const char *path = args_get(args, "output");
    const Kind *kind = find_kind(args, error);
    if (!kind)
        return EXIT_BAD_INPUT;
    PictureFormat format = find_format(args, path);
    gboolean needs_series = kind->add == charts_add_time || kind->add == charts_add_cdfs ||
                            args_has(args, "skip-warmup");
    database_address(args);
    g_autoptr(Results) results = results_new();
    if (!args_check(args, error) ||
        !against_load_into(args, args_get(args, "experiment"), needs_series ? LOAD_SERIES : 0,
                           results, error))
        return EXIT_BAD_INPUT;
    g_autoptr(Study) study = study_for(kind, args, results, error);
    if (!study || !plot(kind, results, study, path, format, error))
        return EXIT_FAILED;
    return EXIT_DONE;
}

const Command plot_command = {
    .name = "plot",
    .summary = "draw one kind of chart",
    .usage = "[KIND] -e NAME[@REV] [-o FILE] [OPTION...]",
    .description =
        "Draws a chart as PNG or SVG, or without -o as text. Several charts get numbered names.\n"
        "KIND is changes (the default: every change with its interval), heatmap (the changes by "
        "their labels), sweep (a metric against a "
        "numeric label), runs (every run), time (TPS, latency and replication lag over time), "
        "percentiles (of latency) or cdf (the distribution of latencies, or of a series).",
    .examples = "plot -e row-filters\nplot sweep -e table-sets -o sweep.png\nplot time -e "
                "row-filters -o time.svg",
    .most_operands = 1,
    .groups = (const OptionGroup[]){EXPERIMENT_GROUPS("Options"),
                                    {"Options", options},
                                    COMPARING_GROUPS,
                                    {"Across revisions", against_options},
                                    {NULL}},
    .run = run,
};
