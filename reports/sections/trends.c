#include "reports/sections/trends.h"

#include "base/text.h"
#include "reports/document/keyed_table.h"
#include "reports/sections/movements.h"
#include "reports/sections/steps.h"

#include <math.h>

enum {
    SPARKLINE_WIDTH = 24,
    MOST_ALARMS_SPELLED_OUT = 10,
    LEAST_SERIES_TO_GROUP = 4,
    MOST_SERIES_LISTED = 40
};

DisplayUnit trends_unit(const Trend *trend)
{
    double smallest = INFINITY;
    for (guint i = trend->first_shown; i < trend->points->len; i++)
        if (trend_point(trend, i)->median != 0)
            smallest = fmin(smallest, fabs(trend_point(trend, i)->median));
    return display_unit(trend->subject.metric, isfinite(smallest) ? smallest : 0, FALSE);
}

char *trends_sparkline(const Trend *trend)
{
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    guint count = trend->points->len - trend->first_shown, width = MIN(count, SPARKLINE_WIDTH);
    g_autofree double *values = g_new(double, count);
    for (guint i = 0; i < count; i++)
        values[i] = trend_point(trend, trend->first_shown + i)->median;
    double heights[SPARKLINE_WIDTH], least = INFINITY, most = -INFINITY;
    for (guint i = 0; i < width; i++) {
        /* The newest point has a bar to itself, and the others share theirs. */
        guint first = i + 1 < width ? i * (count - 1) / (width - 1) : count - 1;
        guint end = i + 1 < width ? (i + 1) * (count - 1) / (width - 1) : count;
        heights[i] = sample_median_unsorted(values + first, end - first);
        least = fmin(least, heights[i]);
        most = fmax(most, heights[i]);
    }
    /* Stretched to the full height, mere noise would look like news. */
    double span = fmax(most - least,
                       fabs(most) * fmin(isnan(trend->noise) ? 0 : 8 * trend->noise, 100) / 100);
    GString *line = g_string_new(NULL);
    for (guint i = 0; i < width; i++) {
        double share = span > 0 ? 0.5 + (heights[i] - (least / 2 + most / 2)) / span : 0.5;
        g_string_append(line, bars[(int)fmin(fmax(share * 8, 0), 7)]);
    }
    return g_string_free(line, FALSE);
}

static void add_series_table(Document *document, const History *history)
{
    KeyedTable keyed =
        steps_start_table(history, WORDS("points", "trend", "level", "noise", "newest"));
    Table *table = keyed.table;
    ARRAY_FOREACH(const Trend, trend, history->trends) {
        keyed_table_add_labels(keyed.table, keyed.keys, trend->identity);
        table_add_number(table, trend->points->len - trend->first_shown);
        g_autofree char *line = trends_sparkline(trend);
        table_add_text(table, line);
        DisplayUnit unit = trends_unit(trend);
        /* The level that the newest point's change is measured from. */
        double level = trend->is_current && !isnan(trend->newest.level)
                           ? trend->newest.level
                           : trend_point(trend, trend->points->len - 1)->level;
        g_autofree char *text =
            g_strjoin(*unit.unit ? " " : "", display_value(unit, level).text, unit.unit, NULL);
        table_add_cell(table, text, CELL_NUMBER);
        table_add_cell(table, isnan(trend->noise) ? NULL : display_size(trend->noise).text,
                       CELL_NUMBER);
        gboolean is_alarm = trend_is_alarm(trend);
        table_add_cell(
            table,
            trend->is_current
                ? display_change_in(trend->subject.metric, trend->newest.size.change).text
                : NULL,
            CELL_NUMBER)
            ->tone = is_alarm ? display_tone(trend->newest.verdict) : TONE_PLAIN;
    }
    keyed_table_finish(&keyed, document);
}

static void add_alarm(Document *document, const History *history, const Trend *trend)
{
    guint last = trend->points->len - 1;
    const char *commits = steps_commits(trend, last, last);
    Difference difference = trend_difference(trend, last, last);
    const TrendNewest *newest = &trend->newest;
    DisplayUnit unit = trends_unit(trend);
    g_autofree char *name = history_trend_name(history, trend);
    g_autoptr(GString) rest = g_string_new(NULL);
    if (!isnan(newest->size.change))
        g_string_append_printf(
            rest, ": %s (%s)", display_change_in(trend->subject.metric, newest->size.change).text,
            display_interval_words(trend->subject.metric, newest->size.low, newest->size.high));
    Blame blame;
    if (difference.text)
        g_string_append_printf(rest, ". %s", steps_explain(difference));
    else if (trend_culprit(trend, last, last, &blame))
        g_string_append_printf(rest, ". Bisected to %s, \"%s\"", commits, blame.subject);
    else if (commits)
        g_string_append_printf(
            rest, ". Commits: %s%s", commits,
            difference.cause == CAUSE_MACHINE ? ", so the change is the machine's" : "");
    document_add(document, BLOCK_BULLET, "%s: %s is %s%s%s in %s, against a level of %s%s.",
                 verdict_name(newest->verdict), name,
                 display_value(unit, trend_point(trend, last)->median).text, *unit.unit ? " " : "",
                 unit.unit, trend_point(trend, last)->variant->revision->name,
                 display_value(unit, newest->level).text, rest->str);
}

void trends_add_newest(Document *document, const History *history)
{
    guint alarms = 0, judged = 0, unjudged = 0;
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        ARRAY_FOREACH(const Trend, trend, history->trends) {
            if (!trend->is_current || trend->newest.verdict != verdict)
                continue;
            judged += verdict != VERDICT_TOO_FEW_RUNS;
            unjudged += verdict == VERDICT_TOO_FEW_RUNS;
            if (!trend_is_alarm(trend))
                continue;
            alarms++;
            if (alarms <= MOST_ALARMS_SPELLED_OUT)
                add_alarm(document, history, trend);
        }
    if (alarms > MOST_ALARMS_SPELLED_OUT)
        document_add(document, BLOCK_BULLET, "And %u more; --format csv has them all.",
                     alarms - MOST_ALARMS_SPELLED_OUT);
    if (judged && !alarms)
        document_add(document, BLOCK_PARAGRAPH, "The newest revision raises no alarm.");
    if (unjudged)
        document_add(document, BLOCK_PARAGRAPH,
                     "In %u series there are too few earlier points to judge the newest.",
                     unjudged);
}

void trends_add_opening(Document *document, const History *history)
{
    const Revision *first = history->revisions->pdata[0];
    const Revision *last = history->revisions->pdata[history->revisions->len - 1];
    const Labels *shared = history->shared;
    document_add(document, BLOCK_PARAGRAPH, "%s: %u %s%s, from %s to %s.%s%s%s", first->experiment,
                 history->revisions->len, history->is_of_releases ? "release" : "revision",
                 text_plural(history->revisions->len), first->name, last->name,
                 shared ? " Every series has " : "", labels_text(shared), shared ? "." : "");
}

void trends_add(Document *document, const History *history, gboolean is_full)
{
    trends_add_opening(document, history);
    if (history->trends->len >= LEAST_SERIES_TO_GROUP)
        movements_add(document, history);
    if (is_full || history->trends->len <= MOST_SERIES_LISTED) {
        add_series_table(document, history);
        steps_add_table(document, history);
    } else {
        document_add(
            document, BLOCK_PARAGRAPH,
            "There are %u series. --where picks some, and --full lists them all, with their steps.",
            history->trends->len);
    }
    steps_add_differences(document, history);
    trends_add_newest(document, history);
}
