#include "reports/sections/releases.h"

#include "base/text.h"
#include "reports/sections/link_titles.h"
#include "reports/sections/movements.h"
#include "reports/sections/steps.h"
#include "reports/sections/trends.h"

enum { MOST_SERIES_IN_FULL = 4, MOST_SERIES_LISTED = 40, MOST_NAMES = 3 };

char *releases_suite_name(const History *history, const Suite *suite)
{
    g_autofree char *name = history_trend_name(history, suite->mean);
    return g_strdup_printf("%s, over %u %s%s", name, suite->trends->len,
                           suite->member ? "values of " : "cases",
                           suite->member ? suite->member : "");
}

static const char *release_at(const Trend *trend, guint index)
{
    return trend_point(trend, index)->variant->revision->name;
}

static void add_change(Table *table, const Trend *trend, Percentages size)
{
    table_add_cell(table, display_change_in(trend->subject.metric, size.change).text, CELL_NUMBER);
}

static void add_median(Table *table, const Trend *trend, guint index, DisplayUnit unit)
{
    table_add_cell(table, display_value(unit, trend_point(trend, index)->median).text, CELL_NUMBER);
}

static KeyedTable start_release_table(const char *const *titles)
{
    KeyedTable keyed = {
        .table = table_with_columns(titles), .keys = g_ptr_array_new(), .notes = g_ptr_array_new()};
    g_array_index(keyed.table->columns, Column, 0).is_key = TRUE;
    return keyed;
}

static const char *runs_phrase(const Trend *trend)
{
    guint least = G_MAXUINT, most = 0;
    for (guint i = trend->first_shown; i < trend->points->len; i++) {
        least = MIN(least, trend_point(trend, i)->runs);
        most = MAX(most, trend_point(trend, i)->runs);
    }
    if (most == 1)
        return "one run of each release";
    return least == most ? text_intern("medians of %u runs", most)
                         : text_intern("medians of %u to %u runs", least, most);
}

static const char *drift_mark(const Trend *trend, guint index)
{
    for (guint i = 0; i < trend->steps->len; i++)
        if (trend_step(trend, i)->at <= index && index <= trend_step(trend, i)->last)
            return "drift";
    return NULL;
}

static void add_series(Document *document, const History *history, const Trend *trend)
{
    Criteria criteria = history->options.criteria;
    DisplayUnit unit = trends_unit(trend);
    guint first = trend->first_shown;
    g_autofree char *name = history_trend_name(history, trend);
    document_add(document, BLOCK_PARAGRAPH, "%s%s%s (%s; %s):", name, *unit.unit ? ", in " : "",
                 unit.unit, runs_phrase(trend), display_direction(trend->subject.metric));
    KeyedTable keyed = start_release_table(
        WORDS(TITLE_RELEASE, "median", "change", display_interval_title(criteria),
              text_intern("from %s", release_at(trend, first)), "step"));
    Table *table = keyed.table;
    for (guint i = first; i < trend->points->len; i++) {
        Percentages size = trend_change(trend, MAX(i, 1) - 1, i, criteria);
        const ChangePoint *step = trend_step_at(trend, i);
        table_add_text(table, release_at(trend, i));
        add_median(table, trend, i, unit);
        add_change(table, trend, size);
        table_add_cell(table, display_interval_in(trend->subject.metric, size.low, size.high),
                       CELL_NUMBER);
        add_change(table, trend, trend_change(trend, first, i, criteria));
        if (step)
            keyed_table_add_noted(&keyed, steps_name(trend, step), steps_tone(step),
                                  steps_remark(trend, step));
        else
            table_add_text(table, drift_mark(trend, i));
    }
    keyed_table_finish(&keyed, document);
    for (guint i = trend_first_shown_step(trend); i < trend->steps->len; i++) {
        const ChangePoint *step = trend_step(trend, i);
        if (change_is_drift(step))
            document_add(document, BLOCK_NOTE, "The drift from %s to %s comes to %s.",
                         release_at(trend, step->at - 1), release_at(trend, step->last),
                         display_change_in(trend->subject.metric, step->size.change).text);
    }
}

static guint count_steps(const Suite *suite, guint index, Verdict verdict)
{
    guint count = 0;
    ARRAY_FOREACH(const Trend, trend, suite->trends) {
        const ChangePoint *step = trend_step_at(trend, trend->first_shown + index);
        count += step && step->verdict == verdict;
    }
    return count;
}

static void add_left_out(Document *document, const Suite *suite)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Trend, trend, suite->left_out)
        g_ptr_array_add(
            names,
            (gpointer)text_intern("(%s)", labels_text(labels_except(trend->subject.labels,
                                                                    suite->mean->subject.labels))));
    g_autofree char *list = text_list(names, "and", MOST_NAMES);
    if (names->len)
        document_add(document, BLOCK_NOTE,
                     "Left out, for lack of a positive value at every release: %s.", list);
}

static void add_suite(Document *document, const History *history, const Suite *suite)
{
    Criteria criteria = history->options.criteria;
    const Trend *shown = suite->total ? suite->total : suite->mean;
    DisplayUnit unit = trends_unit(shown);
    g_autofree char *name = releases_suite_name(history, suite);
    document_add(document, BLOCK_PARAGRAPH, "%s%s%s (%s):", name, *unit.unit ? ", in " : "",
                 unit.unit, display_direction(shown->subject.metric));
    const char *since = text_intern("from %s", release_at(shown, 0));
    KeyedTable keyed = start_release_table(
        suite->total ? WORDS(TITLE_RELEASE, "total", "change", since, "geomean", "worse", "better")
                     : WORDS(TITLE_RELEASE, "geomean", "change", since, "worse", "better"));
    for (guint i = 0; i < shown->points->len; i++) {
        table_add_text(keyed.table, release_at(shown, i));
        add_median(keyed.table, shown, i, unit);
        add_change(keyed.table, shown, trend_change(shown, MAX(i, 1) - 1, i, criteria));
        add_change(keyed.table, shown, trend_change(shown, 0, i, criteria));
        if (suite->total)
            add_change(keyed.table, suite->mean,
                       trend_change(suite->mean, MAX(i, 1) - 1, i, criteria));
        table_add_number(keyed.table, count_steps(suite, i, VERDICT_REGRESSION));
        table_add_number(keyed.table, count_steps(suite, i, VERDICT_IMPROVEMENT));
    }
    keyed_table_finish(&keyed, document);
    add_left_out(document, suite);
}

static void add_suites(Document *document, const History *history)
{
    g_autoptr(GPtrArray) suites = suites_new(history);
    gboolean has_total = FALSE;
    ARRAY_FOREACH(const Suite, suite, suites) {
        add_suite(document, history, suite);
        has_total |= suite->total != NULL;
    }
    if (suites->len)
        document_add(document, BLOCK_PARAGRAPH,
                     "A change is against the release before.%s The last two columns count the "
                     "series that have a step at that release.",
                     has_total ? " Beside a total, geomean is the change in the geometric mean, in "
                                 "which short and long cases count alike."
                               : "");
}

static void add_ends(Document *document, const History *history)
{
    KeyedTable keyed = steps_start_table(history, WORDS("trend", "first", "last", "change"));
    ARRAY_FOREACH(const Trend, trend, history->trends) {
        guint ends[] = {trend->first_shown, trend->points->len - 1};
        DisplayUnit unit = trends_unit(trend);
        g_autofree char *line = trends_sparkline(trend);
        keyed_table_add_labels(keyed.table, keyed.keys, trend->identity);
        table_add_text(keyed.table, line);
        for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
            g_autofree char *text = g_strjoin(
                *unit.unit ? " " : "",
                display_value(unit, trend_point(trend, ends[i])->median).text, unit.unit, NULL);
            table_add_cell(keyed.table, text, CELL_NUMBER);
        }
        add_change(keyed.table, trend,
                   trend_change(trend, ends[0], ends[1], history->options.criteria));
    }
    keyed_table_finish(&keyed, document);
}

void releases_add(Document *document, const History *history, SeriesListing listing)
{
    guint count = history->trends->len;
    trends_add_opening(document, history);
    if (count > MOST_SERIES_IN_FULL)
        movements_add(document, history);
    add_suites(document, history);
    if (listing == SERIES_ALL || count <= MOST_SERIES_IN_FULL) {
        ARRAY_FOREACH(const Trend, trend, history->trends)
            add_series(document, history, trend);
    } else {
        if (count <= MOST_SERIES_LISTED) {
            add_ends(document, history);
            steps_add_table(document, history);
        }
        if (listing == SERIES_ON_REQUEST)
            document_add(
                document, BLOCK_PARAGRAPH,
                "There are %u series. --where picks some, and --full gives every release of "
                "each.",
                count);
    }
    steps_add_differences(document, history);
    if (history->revisions->len > TREND_LEAST_POINTS)
        trends_add_newest(document, history);
}
