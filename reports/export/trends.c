#include "reports/export/trends.h"

#include "base/text.h"

#include <math.h>

static json_t *point_to_json(const TrendPoint *point)
{
    const Revision *revision = point->variant->revision;
    return json_pack("{s:o, s:o, s:o, s:o, s:i}", "revision", json_from_text(revision->name),
                     "date", json_from_text(revision->date), "commit",
                     json_from_text(point->variant->commit), "median",
                     json_from_number(point->median), "n", (int)point->runs);
}

static json_t *change_to_json(const Trend *trend, guint at, Percentages size, Verdict verdict,
                              const char *note)
{
    const Variant *variant = trend_point(trend, at)->variant;
    const Variant *previous = at ? trend_point(trend, at - 1)->variant : NULL;
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:s, s:o, s:b}", "revision",
                     json_from_text(variant->revision->name), "commit",
                     json_from_text(variant->commit), "previous_revision",
                     json_from_text(previous ? previous->revision->name : NULL), "previous_commit",
                     json_from_text(previous ? previous->commit : NULL), "change",
                     json_from_number(size.change), "low", json_from_number(size.low), "high",
                     json_from_number(size.high), "verdict", verdict_name(verdict), "accepted",
                     json_from_text(note), "is_of_machine", trend_is_of_machine(trend, at));
}

static json_t *newest_to_json(const Trend *trend)
{
    const TrendNewest *newest = &trend->newest;
    json_t *object =
        change_to_json(trend, trend->points->len - 1, newest->size, newest->verdict, newest->note);
    json_object_set_new(object, "level", json_from_number(newest->level));
    json_object_set_new(object, "p", json_from_number(newest->p));
    return object;
}

static json_t *trend_to_json(const Trend *trend)
{
    json_t *points = json_array(), *changes = json_array();
    for (guint i = trend->first_shown; i < trend->points->len; i++)
        json_array_append_new(points, point_to_json(trend_point(trend, i)));
    for (guint i = trend_first_shown_step(trend); i < trend->steps->len; i++) {
        const ChangePoint *step = trend_step(trend, i);
        json_t *object = change_to_json(trend, step->at, step->size, step->verdict, step->note);
        json_object_set_new(object, "before", json_from_number(step->before));
        json_object_set_new(object, "after", json_from_number(step->after));
        json_array_append_new(changes, object);
    }
    const Subject *subject = &trend->subject;
    return json_pack(
        "{s:o, s:o, s:s, s:b, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "metric",
        json_from_text(subject->metric->name), "unit", json_from_text(subject->metric->unit),
        "better", better_name(subject->metric->better), "primary", subject->metric->primary, "node",
        json_from_text(subject->node), "variant", json_from_text(trend->variant), "machine",
        json_from_text(subject_machine_name(subject)), "labels", labels_to_json(subject->labels),
        "noise", json_from_number(trend->noise), "points", points, "changes", changes, "newest",
        trend->is_current ? newest_to_json(trend) : json_null());
}

json_t *trends_to_json(const History *history)
{
    json_t *all = json_array();
    ARRAY_FOREACH(const Trend, trend, history->trends)
        json_array_append_new(all, trend_to_json(trend));
    return all;
}

static const char *const COLUMNS[] = {
    "metric", "unit",  "node",  "variant", "machine", "revision", "date",    "commit",   "median",
    "n",      "level", "event", "change",  "low",     "high",     "verdict", "accepted", NULL};

static void add_event(Table *table, const char *event, Percentages size, Verdict verdict,
                      const char *note)
{
    table_add_text(table, event);
    table_add_number(table, size.change);
    table_add_number(table, size.low);
    table_add_number(table, size.high);
    table_add_text(table, event ? verdict_name(verdict) : NULL);
    table_add_text(table, note);
}

static void add_rows(Table *table, const Labels *keys, const Trend *trend)
{
    const Subject *subject = &trend->subject;
    guint next = trend_first_shown_step(trend);
    for (guint i = trend->first_shown; i < trend->points->len; i++) {
        const TrendPoint *point = trend_point(trend, i);
        LABELS_FOREACH(label, keys)
            table_add_text(table, labels_get(subject->labels, label.key));
        const char *texts[] = {subject->metric->name,
                               subject->metric->unit,
                               subject->node,
                               trend->variant,
                               subject_machine_name(subject),
                               point->variant->revision->name,
                               point->variant->revision->date,
                               point->variant->commit};
        for (size_t k = 0; k < G_N_ELEMENTS(texts); k++)
            table_add_text(table, texts[k]);
        table_add_number(table, point->median);
        table_add_number(table, point->runs);
        table_add_number(table, trend_level_at(trend, i));
        if (next < trend->steps->len && trend_step(trend, next)->at == i) {
            const ChangePoint *step = trend_step(trend, next++);
            add_event(table, "step", step->size, step->verdict, step->note);
        } else if (trend->is_current && i + 1 == trend->points->len) {
            add_event(table, "newest", trend->newest.size, trend->newest.verdict,
                      trend->newest.note);
        } else {
            add_event(table, NULL, (Percentages){NAN, NAN, NAN}, 0, NULL);
        }
    }
}

Table *trends_to_records(const History *history)
{
    const Labels *keys = NULL;
    ARRAY_FOREACH(const Trend, trend, history->trends)
        keys = export_merge_keys(keys, trend->subject.labels);
    Table *table = table_new();
    LABELS_FOREACH(label, keys)
        table_add_column(table, text_find_word(label.key, COLUMNS) >= 0
                                    ? text_intern("label_%s", label.key)
                                    : label.key);
    for (const char *const *title = COLUMNS; *title; title++)
        table_add_column(table, *title);
    ARRAY_FOREACH(const Trend, trend, history->trends)
        add_rows(table, keys, trend);
    return table;
}
