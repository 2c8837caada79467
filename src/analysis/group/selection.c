#include "analysis/group/selection.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

static gboolean check_labels_exist(const GPtrArray *runs, const GPtrArray *keys, const char *option,
                                   const char *const *also, GError **error)
{
    if (array_length(keys) == 0)
        return TRUE;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    ARRAY_FOREACH(const Run, run, runs)
        if (g_hash_table_add(seen, (gpointer)run->labels))
            LABELS_FOREACH(label, run->labels)
                array_add_once(known, label.key);
    /*
     * Where the user has declared the case, a benchmark's parameters are not labels. They are still
     * checked, so --ignore may name them.
     */
    ARRAY_FOREACH(const Run, run, text_equal(option, "--ignore") ? runs : NULL)
        ARRAY_FOREACH(const RunFacts, facts, run_details(run)->facts)
            if (text_equal(facts->kind, FACTS_PARAMETERS) &&
                g_hash_table_add(seen, (gpointer)facts->facts))
                LABELS_FOREACH(parameter, facts->facts)
                    array_add_once(known, parameter.key);
    for (; *also; also++)
        array_add_once(known, text_intern_string(*also));
    ARRAY_FOREACH(const char, text, keys) {
        const char *key =
            text_intern_span(text, strcspn(text, text_equal(option, "--where") ? "<=>" : "="));
        if (!g_ptr_array_find(known, key, NULL)) {
            error_input(error, "%s names \"%s\", but no run has that label", option, key);
            return error_suggest(error, key, known);
        }
    }
    return TRUE;
}

static gboolean check_view(const GPtrArray *runs, View view, GError **error)
{
    g_autofree char *names = g_strdelimit(g_strdup(view.pivot ? view.pivot : ""), "/", ',');
    g_autoptr(GPtrArray) axes = text_split(names, ","), sort = text_split(view.sort, "\n");
    return check_labels_exist(runs, axes, "--pivot", WORDS("variant"), error) &&
           check_labels_exist(runs, sort, "--sort", WORDS(VIEW_ORDERS), error);
}

gboolean selection_check_labels(const GPtrArray *runs, const StudyOptions *options, GError **error)
{
    return check_view(runs, options->view, error) &&
           check_labels_exist(runs, options->by, "--by", WORDS("variant", "machine"), error) &&
           check_labels_exist(runs, options->where, "--where", WORDS("variant", "machine", "node"),
                              error) &&
           check_labels_exist(runs, options->ignore, "--ignore",
                              WORDS("machine", "revision", "result"), error);
}

static gboolean is_same_metric(gconstpointer a, gconstpointer b)
{
    return g_ascii_strcasecmp(a, b) == 0;
}

gboolean selection_has_metric(const StudyOptions *options, const Metric *metric)
{
    if (array_length(options->metrics) == 0)
        return options->all_metrics || metric->primary;
    return g_ptr_array_find_with_equal_func(options->metrics, metric->name, is_same_metric, NULL);
}

gboolean selection_check_metrics(const Grouping *grouping, const StudyOptions *options,
                                 GError **error)
{
    if (array_length(options->metrics) == 0 || grouping->cells->len == 0)
        return TRUE;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const GroupCell, cell, grouping->cells)
        array_add_once(names, cell->subject.metric->name);
    ARRAY_FOREACH(const char, name, options->metrics)
        if (!g_ptr_array_find_with_equal_func(names, name, is_same_metric, NULL)) {
            error_input(error, "no run that counts has the metric \"%s\"", name);
            return error_suggest(error, name, names);
        }
    return TRUE;
}
