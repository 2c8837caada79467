#include "reports/export/trends.h"

#include "analysis/history/suites.h"
#include "base/text.h"

#include <math.h>

static json_t *size_to_json(Percentages size)
{
    return json_pack("{s:o, s:o, s:o}", "change", json_from_number(size.change), "low",
                     json_from_number(size.low), "high", json_from_number(size.high));
}

static Percentages against_previous(const History *history, const Trend *trend, guint index)
{
    return trend_change(trend, MAX(index, 1) - 1, index, history->options.criteria);
}

static Percentages against_first(const History *history, const Trend *trend, guint index)
{
    return trend_change(trend, trend->first_shown, index, history->options.criteria);
}

static json_t *point_to_json(const History *history, const Trend *trend, guint index)
{
    const TrendPoint *point = trend_point(trend, index);
    const Revision *revision = point->variant->revision;
    json_t *object =
        json_pack("{s:o, s:o, s:o, s:o, s:i}", "revision", json_from_text(revision->name), "date",
                  json_from_text(revision->date), "commit", json_from_text(point->variant->commit),
                  "median", json_from_number(point->median), "n", (int)point->runs);
    if (point->difference.text)
        json_object_set_new(object, "difference", json_from_text(point->difference.text));
    if (history->is_of_releases) {
        json_object_set_new(object, "against_previous",
                            size_to_json(against_previous(history, trend, index)));
        json_object_set_new(object, "against_first",
                            size_to_json(against_first(history, trend, index)));
    }
    return object;
}

static json_t *change_to_json(const Trend *trend, guint at, guint last, Percentages size,
                              Verdict verdict, const char *note)
{
    const Variant *variant = trend_point(trend, at)->variant;
    const Variant *previous = at ? trend_point(trend, at - 1)->variant : NULL;
    Difference difference = trend_difference(trend, at, last);
    Blame blame;
    gboolean has_culprit = trend_culprit(trend, at, last, &blame);
    return json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:s, s:o, s:b, s:s, s:o, s:o, s:o}", "revision",
        json_from_text(variant->revision->name), "commit", json_from_text(variant->commit),
        "previous_revision", json_from_text(previous ? previous->revision->name : NULL),
        "previous_commit", json_from_text(previous ? previous->commit : NULL), "change",
        json_from_number(size.change), "low", json_from_number(size.low), "high",
        json_from_number(size.high), "verdict", verdict_name(verdict), "accepted",
        json_from_text(note), "is_of_machine", difference.cause == CAUSE_MACHINE, "cause",
        cause_name(difference.cause), "difference", json_from_text(difference.text), "first_bad",
        json_from_text(has_culprit ? blame.bad : NULL), "subject",
        json_from_text(has_culprit ? blame.subject : NULL));
}

static json_t *step_to_json(const Trend *trend, const ChangePoint *step)
{
    const Variant *last = trend_point(trend, step->last)->variant;
    json_t *object =
        change_to_json(trend, step->at, step->last, step->size, step->verdict, step->note);
    json_object_set_new(object, "before", json_from_number(step->before));
    json_object_set_new(object, "after", json_from_number(step->after));
    json_object_set_new(object, "kind", json_string(change_kind(step)));
    json_object_set_new(object, "last_revision", json_from_text(last->revision->name));
    json_object_set_new(object, "last_commit", json_from_text(last->commit));
    return object;
}

static json_t *newest_to_json(const Trend *trend)
{
    const TrendNewest *newest = &trend->newest;
    guint last = trend->points->len - 1;
    json_t *object = change_to_json(trend, last, last, newest->size, newest->verdict, newest->note);
    json_object_set_new(object, "level", json_from_number(newest->level));
    json_object_set_new(object, "p", json_from_number(newest->p));
    return object;
}

static json_t *identity_to_json(const History *history, const Trend *trend)
{
    const Subject *subject = &trend->subject;
    return json_pack(
        "{s:o, s:o, s:o, s:s, s:b, s:o, s:o, s:o, s:o}", "experiment",
        json_from_text(history_experiment(history)), "metric",
        json_from_text(subject->metric->name), "unit", json_from_text(subject->metric->unit),
        "better", better_name(subject->metric->better), "primary", subject->metric->primary, "node",
        json_from_text(subject->node), "variant", json_from_text(trend->variant), "machine",
        json_from_text(subject_machine_name(subject)), "labels", labels_to_json(subject->labels));
}

static json_t *trend_to_json(const History *history, const Trend *trend)
{
    json_t *points = json_array(), *changes = json_array();
    for (guint i = trend->first_shown; i < trend->points->len; i++)
        json_array_append_new(points, point_to_json(history, trend, i));
    for (guint i = trend_first_shown_step(trend); i < trend->steps->len; i++)
        json_array_append_new(changes, step_to_json(trend, trend_step(trend, i)));
    json_t *object = identity_to_json(history, trend);
    json_object_set_new(object, "noise", json_from_number(trend->noise));
    json_object_set_new(object, "net_change", json_from_number(trend_net_change(trend)));
    json_object_set_new(object, "points", points);
    json_object_set_new(object, "changes", changes);
    json_object_set_new(object, "newest", trend->is_current ? newest_to_json(trend) : json_null());
    return object;
}

json_t *trends_to_json(const GPtrArray *histories)
{
    json_t *all = json_array();
    ARRAY_FOREACH(const History, history, histories)
        ARRAY_FOREACH(const Trend, trend, history->trends)
            json_array_append_new(all, trend_to_json(history, trend));
    return all;
}

/* SUM is the total of a suite or its mean, and may be NULL. */
static json_t *sum_to_json(const History *history, const Trend *sum)
{
    if (!sum)
        return json_null();
    json_t *points = json_array();
    for (guint i = 0; i < sum->points->len; i++)
        json_array_append_new(
            points,
            json_pack("{s:o, s:o, s:o, s:o}", "revision",
                      json_from_text(trend_point(sum, i)->variant->revision->name), "value",
                      json_from_number(trend_point(sum, i)->median), "against_previous",
                      json_from_number(against_previous(history, sum, i).change), "against_first",
                      json_from_number(against_first(history, sum, i).change)));
    return points;
}

json_t *trends_suites_to_json(const GPtrArray *histories)
{
    json_t *all = json_array();
    ARRAY_FOREACH(const History, history, histories) {
        g_autoptr(GPtrArray) suites = history->is_of_releases ? suites_new(history) : NULL;
        ARRAY_FOREACH(const Suite, suite, suites) {
            json_t *object = identity_to_json(history, suite->mean);
            json_object_set_new(object, "cases", json_integer(suite->trends->len));
            json_object_set_new(object, "left_out", json_integer(suite->left_out->len));
            json_object_set_new(object, "total", sum_to_json(history, suite->total));
            json_object_set_new(object, "geomean", sum_to_json(history, suite->mean));
            json_array_append_new(all, object);
        }
    }
    return all;
}

static const char *const COLUMNS[] = {
    "metric", "unit",    "node",     "variant",    "machine", "revision",         "date",
    "commit", "median",  "n",        "level",      "event",   "change",           "low",
    "high",   "verdict", "accepted", "experiment", "cause",   "against_previous", "against_first",
    NULL};

/* What happened at a point. A drift is reported at its last point, where its total is reached. */
typedef struct {
    const char *name, *cause;
    double level;
    Percentages size;
    Verdict verdict;
    const char *note;
} Event;

static Event event_at(const Trend *trend, guint index)
{
    Event event = {.level = trend_point(trend, index)->level, .size = {NAN, NAN, NAN}};
    for (guint i = 0; i < trend->steps->len; i++) {
        const ChangePoint *step = trend_step(trend, i);
        if (step->last == index)
            return (Event){.name = change_kind(step),
                           .cause = cause_name(trend_difference(trend, step->at, index).cause),
                           .level = event.level,
                           .size = step->size,
                           .verdict = step->verdict,
                           .note = step->note};
    }
    if (!trend->is_current || index + 1 < trend->points->len)
        return event;
    const TrendNewest *newest = &trend->newest;
    return (Event){.name = "newest",
                   .cause = cause_name(trend_difference(trend, index, index).cause),
                   .level = isnan(newest->level) ? event.level : newest->level,
                   .size = newest->size,
                   .verdict = newest->verdict,
                   .note = newest->note};
}

static void add_event(Table *table, const History *history, Event event)
{
    table_add_number(table, event.level);
    table_add_text(table, event.name);
    table_add_number(table, event.size.change);
    table_add_number(table, event.size.low);
    table_add_number(table, event.size.high);
    table_add_text(table, event.name ? verdict_name(event.verdict) : NULL);
    table_add_text(table, event.note);
    table_add_text(table, history_experiment(history));
    table_add_text(table, event.cause);
}

static void add_rows(Table *table, const Labels *keys, const History *history, const Trend *trend)
{
    const Subject *subject = &trend->subject;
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
        add_event(table, history, event_at(trend, i));
        table_add_number(table, against_previous(history, trend, i).change);
        table_add_number(table, against_first(history, trend, i).change);
    }
}

Table *trends_to_records(const GPtrArray *histories)
{
    const Labels *keys = NULL;
    ARRAY_FOREACH(const History, history, histories)
        ARRAY_FOREACH(const Trend, trend, history->trends)
            keys = export_merge_keys(keys, trend->subject.labels);
    Table *table = table_new();
    LABELS_FOREACH(label, keys)
        table_add_column(table, text_find_word(label.key, COLUMNS) >= 0
                                    ? text_intern("label_%s", label.key)
                                    : label.key);
    for (const char *const *title = COLUMNS; *title; title++)
        table_add_column(table, *title);
    ARRAY_FOREACH(const History, history, histories)
        ARRAY_FOREACH(const Trend, trend, history->trends)
            add_rows(table, keys, history, trend);
    return table;
}
