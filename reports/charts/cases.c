#include "reports/charts/cases.h"

#include "base/text.h"
#include "reports/charts/titles.h"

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

const char *charts_invalid_suffix(const GPtrArray *comparisons)
{
    g_autoptr(GPtrArray) valid = comparisons_valid(comparisons);
    guint invalid = comparisons->len - valid->len;
    if (invalid == 0)
        return "";
    return valid->len ? text_intern(" (%u of %u comparisons invalid)", invalid, comparisons->len)
                      : " (invalid)";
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
    *one = (ChartCase){
        .labels = subject->labels, .machine = subject->machine, .runs = g_ptr_array_new()};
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
        Subject subject = grouping_case_of(study->grouping, run);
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
    return grouping_is_wanted(
        &study->options, &(Subject){.node = node, .machine = one->machine, .labels = one->labels},
        study->sides->pdata[study->sides->len - 1]);
}

const char *charts_case_labels(const Study *study, const ChartCase *one)
{
    return charts_fixed_labels(study, labels_except(one->labels, study->shared), one->labels,
                               one->machine);
}
