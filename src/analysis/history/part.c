#include "analysis/history/part.h"

#include "base/date.h"

void history_part_free(HistoryPart *part)
{
    g_ptr_array_unref(part->revisions);
    g_ptr_array_unref(part->trends);
    g_free(part);
}

/* A part of HISTORY that has no series yet. FREE_TREND is NULL if they will be borrowed. */
static HistoryPart *start(const History *history, GDestroyNotify free_trend)
{
    HistoryPart *part = g_memdup2(history, sizeof *history);
    part->revisions = g_ptr_array_copy(history->revisions, NULL, NULL);
    part->trends = g_ptr_array_new_with_free_func(free_trend);
    return part;
}

static HistoryPart *find_shared(HistoryPart *part)
{
    part->shared = NULL;
    ARRAY_FOREACH(const Trend, trend, part->trends)
        part->shared = trend_index ? labels_common(part->shared, trend->identity) : trend->identity;
    return part;
}

HistoryPart *history_part_watched(const History *history)
{
    HistoryPart *part = start(history, NULL);
    ARRAY_FOREACH(Trend, trend, history->trends)
        if (history_watches(history, trend))
            g_ptr_array_add(part->trends, trend);
    return part->trends->len < history->trends->len ? find_shared(part) : part;
}

HistoryPart *history_part_of(const History *history, const Trend *trend)
{
    HistoryPart *part = start(history, NULL);
    g_ptr_array_add(part->trends, (gpointer)trend);
    return part;
}

static const Revision *revision_at(const Trend *trend, guint index)
{
    return trend_point(trend, index)->variant->revision;
}

HistoryPart *history_part_since(const History *history, const char *date)
{
    HistoryPart *part = start(history, g_free);
    g_ptr_array_set_size(part->revisions, 0);
    ARRAY_FOREACH(Revision, revision, history->revisions)
        if (date_is_within(revision->date, date, NULL))
            g_ptr_array_add(part->revisions, revision);
    ARRAY_FOREACH(const Trend, trend, history->trends) {
        Trend view = *trend;
        while (view.first_shown < trend->points->len &&
               !date_is_within(revision_at(trend, view.first_shown)->date, date, NULL))
            view.first_shown++;
        if (view.first_shown < trend->points->len)
            g_ptr_array_add(part->trends, g_memdup2(&view, sizeof view));
    }
    return part;
}

static void shortened_free(gpointer data)
{
    Trend *trend = data;
    g_array_unref(trend->points);
    g_array_unref(trend->steps);
    g_free(trend);
}

static Trend *shorten(const Trend *trend, guint count)
{
    Trend *copy = g_memdup2(trend, sizeof *trend);
    copy->points = g_array_sized_new(FALSE, FALSE, sizeof(TrendPoint), count);
    g_array_append_vals(copy->points, trend->points->data, count);
    copy->steps = g_array_new(FALSE, FALSE, sizeof(ChangePoint));
    copy->is_current = TRUE;
    return copy;
}

static gboolean is_newest(const History *history, const Revision *revision)
{
    ARRAY_FOREACH(const Trend, trend, history->trends)
        if (trend->is_current)
            return revision_at(trend, trend->points->len - 1) == revision;
    return FALSE;
}

HistoryPart *history_part_until(const History *history, const Revision *revision)
{
    gboolean is_judged = is_newest(history, revision);
    HistoryPart *part = start(history, is_judged ? NULL : shortened_free);
    guint place;
    if (g_ptr_array_find(part->revisions, revision, &place))
        g_ptr_array_set_size(part->revisions, (int)place + 1);
    part->failed = NULL;
    part->lost = NULL;
    ARRAY_FOREACH(Trend, trend, history->trends) {
        guint count = trend->points->len;
        while (count > 0 && revision_at(trend, count - 1) != revision)
            count--;
        if (count)
            g_ptr_array_add(part->trends, is_judged ? trend : shorten(trend, count));
    }
    if (!is_judged)
        history_find_steps(part);
    return find_shared(part);
}
