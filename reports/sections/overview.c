#include "reports/sections/overview.h"

#include "base/date.h"
#include "base/text.h"
#include "reports/document/figures.h"
#include "reports/sections/link_titles.h"
#include "reports/sections/steps.h"

#include <math.h>

enum { MOST_ROWS = 20, MOST_NAMES = 12 };

typedef struct {
    const History *history;
    const Trend *trend;
    double change; /* in percent, over the whole view */
    Verdict verdict;
    ChangePoint largest; /* its largest step that way, or the newest point's alarm */
} Mover;

/* A halving is as large as a doubling. */
static double distance(double percent)
{
    return percent > -100 ? fabs(log1p(percent / 100)) : INFINITY;
}

static void consider(Mover *mover, ChangePoint step)
{
    if (step.verdict == mover->verdict &&
        (!mover->largest.at || distance(step.size.change) > distance(mover->largest.size.change)))
        mover->largest = step;
}

/* Its `largest.at` is 0 unless the series has moved beyond the margin, and stayed there. */
static Mover mover_of(const History *history, const Trend *trend)
{
    Mover mover = {.history = history, .trend = trend, .change = trend_net_change(trend)};
    guint last = trend->points->len - 1;
    if (fabs(mover.change) <= history->options.criteria.margin)
        return mover;
    mover.verdict =
        verdict_on_change(trend->subject.metric,
                          isnan(mover.change) ? trend_point(trend, last)->median : mover.change);
    for (guint i = trend_first_shown_step(trend); i < trend->steps->len; i++)
        consider(&mover, *trend_step(trend, i));
    if (trend->is_current)
        consider(&mover, (ChangePoint){.at = last,
                                       .last = last,
                                       .size = trend->newest.size,
                                       .verdict = trend->newest.verdict,
                                       .note = trend->newest.note});
    return mover;
}

static int largest_first(gconstpointer a, gconstpointer b)
{
    double x = distance(((const Mover *)a)->change), y = distance(((const Mover *)b)->change);
    return (x < y) - (x > y);
}

const char *overview_series_name(const History *history, const Trend *trend)
{
    const Labels *own = labels_except(trend->identity, history->shared);
    return text_intern("%s%s%s", trend->subject.metric->name,
                       labels_with(own, "metric", NULL) ? ", " : "",
                       labels_text(labels_with(own, "metric", NULL)));
}

static void add_row(const KeyedTable *keyed, const Mover *mover)
{
    const Trend *trend = mover->trend;
    const ChangePoint *step = &mover->largest;
    table_add_text(keyed->table, history_experiment(mover->history));
    table_add_text(keyed->table, overview_series_name(mover->history, trend));
    table_add_cell(keyed->table, display_change_in(trend->subject.metric, mover->change).text,
                   CELL_NUMBER)
        ->tone = steps_tone(step);
    keyed_table_add_noted(keyed, steps_place(trend, step), TONE_PLAIN, steps_remark(trend, step));
    /* No date is shown for a release, since it is usually only that of the import. */
    const char *date = trend_point(trend, step->at)->variant->revision->date;
    table_add_text(keyed->table, trend->is_of_releases ? NULL : date_day(date));
    table_add_text(keyed->table, steps_commits(trend, step->at, step->last));
}

static void add_table(Document *document, const GPtrArray *movers, Verdict verdict,
                      const char *caption, gboolean is_full)
{
    KeyedTable keyed = {.table = table_with_columns(WORDS("experiment", "series", "change",
                                                          TITLE_MOSTLY_AT, "date", TITLE_COMMITS)),
                        .keys = g_ptr_array_new(),
                        .notes = g_ptr_array_new()};
    for (guint i = 0; i <= OVERVIEW_SERIES; i++)
        g_array_index(keyed.table->columns, Column, i).is_key = TRUE;
    guint count = 0;
    g_autoptr(GPtrArray) experiments = g_ptr_array_new();
    ARRAY_FOREACH(const Mover, mover, movers) {
        if (mover->verdict != verdict)
            continue;
        array_add_once(experiments, history_experiment(mover->history));
        if (count++ < MOST_ROWS || is_full)
            add_row(&keyed, mover);
    }
    g_autofree char *list = text_list(experiments, "and", MOST_NAMES);
    if (count)
        document_add(document, BLOCK_PARAGRAPH, "%s: %u series, in %s.", caption, count, list);
    else if (verdict == VERDICT_REGRESSION)
        document_add(document, BLOCK_PARAGRAPH, "No series is worse than it was.");
    keyed_table_finish(&keyed, document);
    if (count > MOST_ROWS && !is_full)
        document_add(document, BLOCK_NOTE, "--full lists the other %u.", count - MOST_ROWS);
}

static gboolean is_judged(const Trend *trend)
{
    return trend->steps->len || trend->points->len > TREND_LEAST_POINTS;
}

static void add_names(Document *document, const char *caption, const GPtrArray *names,
                      gboolean is_full)
{
    g_autofree char *list = text_list(names, "and", is_full ? names->len : MOST_NAMES);
    if (names->len)
        document_add(document, BLOCK_PARAGRAPH, "%s: %s.", caption, list);
}

void overview_add(Document *document, const GPtrArray *histories, const char *since,
                  gboolean is_full)
{
    g_autoptr(GPtrArray) movers = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) steady = g_ptr_array_new(), young = g_ptr_array_new();
    guint series = 0;
    ARRAY_FOREACH(const History, history, histories) {
        guint known = movers->len, judged = 0;
        ARRAY_FOREACH(const Trend, trend, history->trends) {
            Mover mover = mover_of(history, trend);
            if (mover.largest.at)
                g_ptr_array_add(movers, g_memdup2(&mover, sizeof mover));
            judged += is_judged(trend);
        }
        series += history->trends->len;
        if (movers->len == known)
            g_ptr_array_add(judged ? steady : young, (gpointer)history_experiment(history));
    }
    array_sort(movers, largest_first);
    document_add(document, BLOCK_PARAGRAPH,
                 "%u series of %u experiment%s, each as it is now against its level %s%s.", series,
                 histories->len, text_plural(histories->len),
                 since ? "before " : "at the start of the view", since ? since : "");
    add_table(document, movers, VERDICT_REGRESSION, "Worse", is_full);
    add_table(document, movers, VERDICT_CHANGED, "Changed", is_full);
    add_table(document, movers, VERDICT_IMPROVEMENT, "Better", is_full);
    add_names(document, "No lasting change", steady, is_full);
    add_names(document, "Too few revisions to tell", young, is_full);
}
