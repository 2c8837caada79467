/* The runs behind the charts that do not start from comparisons. */
#include "analysis/grouping.h"
#include "base/text.h"
#include "reports/charts.h"

#include <math.h>

static double concern_of(const Comparison *comparison)
{
    /* The size only breaks ties between equal verdicts. */
    double size = isfinite(comparison->change) ? fabs(comparison->change) : 0;
    return VERDICT_COUNT - comparison->verdict + size / (size + 100);
}

double charts_concern(const GPtrArray *comparisons)
{
    double concern = 0;
    ARRAY_FOREACH(const Comparison, comparison, comparisons)
        concern = fmax(concern, concern_of(comparison));
    return concern;
}

static void case_free(gpointer data)
{
    g_ptr_array_unref(((ChartCase *)data)->runs);
    g_free(data);
}

static int compare_cases(gconstpointer a, gconstpointer b)
{
    return labels_compare(((const ChartCase *)a)->labels, ((const ChartCase *)b)->labels);
}

static ChartCase *case_for(GPtrArray *cases, const Study *study, const Subject *subject)
{
    ARRAY_FOREACH(ChartCase, one, cases)
        if (one->labels == subject->labels && one->machine == subject->machine)
            return one;
    ChartCase *one = g_new(ChartCase, 1);
    *one = (ChartCase){subject->labels, subject->machine, g_ptr_array_new()};
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons)
        if (comparison->subject.labels == one->labels &&
            comparison->subject.machine == one->machine)
            one->concern = fmax(one->concern, concern_of(comparison));
    g_ptr_array_add(cases, one);
    return one;
}

GPtrArray *charts_cases(const Study *study)
{
    GPtrArray *cases = g_ptr_array_new_with_free_func(case_free);
    ARRAY_FOREACH(Run, run, study->runs) {
        Subject subject = {.machine = study->grouping->ignores_machine ? NULL : run->machine,
                           .labels = study_case_of(study, run)};
        if (run_is_ok(run) && g_ptr_array_find(study->sides, study_side_of(study, run), NULL) &&
            grouping_is_wanted(&study->options, &subject,
                               study->sides->pdata[study->sides->len - 1]))
            g_ptr_array_add(case_for(cases, study, &subject)->runs, run);
    }
    array_sort(cases, compare_cases);
    return cases;
}

gboolean charts_wants_node(const Study *study, const ChartCase *one, const char *node)
{
    return grouping_is_wanted(&study->options, &(Subject){NULL, node, one->machine, one->labels},
                              study->sides->pdata[study->sides->len - 1]);
}

const char *charts_case_suffix(const Study *study, const ChartCase *one)
{
    const Labels *own = labels_except(one->labels, study->shared);
    const char *suffix = own ? text_intern(", with %s", charts_shorten(labels_text(own), 100)) : "";
    if (one->machine && study->has_several_machines)
        suffix = text_intern("%s, on machine %s", suffix, one->machine->name);
    return suffix;
}

static void panel_free(gpointer data)
{
    g_ptr_array_unref(((Panel *)data)->comparisons);
    g_free(data);
}

static gboolean is_asked_for(const StudyOptions *options, const Metric *metric)
{
    ARRAY_FOREACH(const char, name, options->metrics)
        if (g_ascii_strcasecmp(name, metric->name) == 0)
            return TRUE;
    return array_length(options->metrics) == 0 && (options->all_metrics || metric->primary);
}

static Panel *panel_for(Study *study, const Subject *subject)
{
    ARRAY_FOREACH(Panel, panel, study->panels)
        if (panel->metric == subject->metric && panel->node == subject->node &&
            panel->machine == subject->machine)
            return panel;
    Panel *panel = g_new(Panel, 1);
    *panel = (Panel){subject->metric, subject->node, subject->machine, g_ptr_array_new(),
                     subject->labels};
    g_ptr_array_add(study->panels, panel);
    return panel;
}

static void add_lone_cell(Study *study, const GroupCell *cell)
{
    Side *side = cell->sides->pdata[0];
    side_summarise(side, study->options.criteria);
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){cell->subject, side, side, .verdict = VERDICT_TOO_FEW_RUNS};
    Panel *panel = panel_for(study, &cell->subject);
    g_ptr_array_add(panel->comparisons, comparison);
    panel->shared = labels_common(panel->shared, cell->subject.labels);
    study->shared =
        study->comparisons->len ? labels_common(study->shared, panel->shared) : panel->shared;
    g_ptr_array_add(study->comparisons, comparison);
}

static int compare_subjects(gconstpointer a, gconstpointer b)
{
    return labels_compare(((const Comparison *)a)->subject.labels,
                          ((const Comparison *)b)->subject.labels);
}

Study *charts_lone_study(const Results *results, const StudyOptions *options)
{
    g_autoptr(Study) study = g_new(Study, 1);
    *study = (Study){results_newest_revision(results),
                     *options,
                     g_ptr_array_new(),
                     g_ptr_array_new(),
                     g_ptr_array_new_with_free_func(g_free),
                     g_ptr_array_new_with_free_func(panel_free),
                     .runs = g_ptr_array_new(),
                     .notes = g_ptr_array_new(),
                     .all_comparisons = g_ptr_array_new()};
    ARRAY_FOREACH(Run, run, results->runs)
        if (run->variant->revision == study->revision && run_is_ok(run)) {
            g_ptr_array_add(study->runs, run);
            array_add_once(study->sides, run->variant->name);
        }
    if (study->sides->len != 1 || array_length(options->by) || options->baseline)
        return NULL;
    g_ptr_array_add(study->declared_sides, study->sides->pdata[0]);
    study->grouping = grouping_new(study->runs, study->sides, &study->options);
    ARRAY_FOREACH(const GroupCell, cell, study->grouping->cells)
        if (is_asked_for(options, cell->subject.metric) &&
            grouping_is_wanted(options, &cell->subject, study_baseline(study)))
            add_lone_cell(study, cell);
    ARRAY_FOREACH(const Panel, panel, study->panels)
        array_sort(panel->comparisons, compare_subjects);
    return study->panels->len ? g_steal_pointer(&study) : NULL;
}
