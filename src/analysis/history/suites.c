#include "analysis/history/suites.h"

#include "base/text.h"

static void suite_free(gpointer data)
{
    Suite *suite = data;
    g_ptr_array_unref(suite->trends);
    g_ptr_array_unref(suite->left_out);
    g_clear_pointer(&suite->mean, trend_free);
    g_clear_pointer(&suite->total, trend_free);
    g_free(suite);
}

static const char *member_label(const History *history, const Trend *trend)
{
    for (const char *const *key = WORDS("query", "statement", "benchmark", "test", "script"); *key;
         key++)
        if (labels_get(trend->subject.labels, *key) && !labels_get(history->shared, *key))
            return *key;
    return NULL;
}

static const Revision *revision_at(const Trend *trend, guint index)
{
    return trend_point(trend, index)->variant->revision;
}

static guint shown_count(const Trend *trend)
{
    return trend->points->len - trend->first_shown;
}

static gboolean counts_beside(const Trend *trend, const Trend *longest)
{
    gboolean counts = shown_count(trend) == shown_count(longest);
    for (guint i = 0; counts && i < shown_count(trend); i++)
        counts = revision_at(trend, trend->first_shown + i) ==
                     revision_at(longest, longest->first_shown + i) &&
                 trend_point(trend, trend->first_shown + i)->median > 0;
    return counts;
}

/* A query that an old release lacks would make the later totals look slower. */
static void leave_out_incomplete(Suite *suite)
{
    g_autoptr(GPtrArray) all = suite->trends;
    const Trend *longest = all->pdata[0];
    ARRAY_FOREACH(const Trend, trend, all)
        longest = shown_count(trend) > shown_count(longest) ? trend : longest;
    suite->trends = g_ptr_array_new();
    ARRAY_FOREACH(Trend, trend, all)
        g_ptr_array_add(counts_beside(trend, longest) ? suite->trends : suite->left_out, trend);
}

static void add_up(Suite *suite)
{
    const Trend *first = suite->trends->pdata[0];
    guint count = suite->trends->len;
    Subject subject = first->subject;
    ARRAY_FOREACH(const Trend, trend, suite->trends)
        subject.labels = labels_common(subject.labels, trend->subject.labels);
    suite->mean = trend_new(subject, first->variant);
    suite->total = metric_is_duration(subject.metric) ? trend_new(subject, first->variant) : NULL;
    g_autofree double *medians = g_new(double, count);
    for (guint i = 0; i < shown_count(first); i++) {
        const Variant *variant = trend_point(first, first->first_shown + i)->variant;
        ARRAY_FOREACH(const Trend, trend, suite->trends)
            medians[trend_index] = trend_point(trend, trend->first_shown + i)->median;
        double mean = sample_geometric_mean(medians, count);
        double total = sample_mean(medians, count) * count;
        trend_add_point(suite->mean, variant, &mean, 1);
        if (suite->total)
            trend_add_point(suite->total, variant, &total, 1);
    }
}

GPtrArray *suites_new(const History *history)
{
    GPtrArray *suites = g_ptr_array_new_with_free_func(suite_free);
    g_autoptr(GHashTable) by_identity = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Trend, trend, history->trends) {
        if (!history_watches(history, trend) || shown_count(trend) < 2)
            continue;
        const char *member = member_label(history, trend);
        const Labels *identity = member ? labels_with(trend->identity, member, NULL)
                                        : labels_except(trend->identity, trend->subject.labels);
        Suite *suite = g_hash_table_lookup(by_identity, identity);
        if (!suite) {
            suite = g_new(Suite, 1);
            *suite = (Suite){
                .member = member, .trends = g_ptr_array_new(), .left_out = g_ptr_array_new()};
            g_hash_table_insert(by_identity, (gpointer)identity, suite);
            g_ptr_array_add(suites, suite);
        }
        g_ptr_array_add(suite->trends, trend);
    }
    for (guint i = suites->len; i-- > 0;) {
        Suite *suite = suites->pdata[i];
        leave_out_incomplete(suite);
        if (suite->trends->len < 2)
            g_ptr_array_remove_index(suites, i);
        else
            add_up(suite);
    }
    return suites;
}
