/* The JSON and CSV forms of a study. Their names are a promise: add to them, but change none. */
#include "base/text.h"
#include "reports/interplay.h"
#include "reports/verdicts.h"

#include <math.h>
#include <string.h>

static json_t *side_to_json(const Side *side)
{
    return json_pack("{s:o, s:i, s:o, s:o, s:o, s:o}", "variant", json_from_text(side->name), "n",
                     (int)side_count(side), "median", json_from_number(side->median), "median_low",
                     json_from_number(side->median_low), "median_high",
                     json_from_number(side->median_high), "median_confidence",
                     json_from_number(side->median_confidence));
}

static json_t *comparison_to_json(const Comparison *comparison)
{
    const Subject *subject = &comparison->subject;
    gboolean absolute = comparison->scale == SCALE_ABSOLUTE;
    const struct {
        const char *key;
        json_t *value;
    } members[] = {
        {"metric", json_from_text(subject->metric->name)},
        {"unit", json_from_text(subject->metric->unit)},
        {"better", json_string(better_name(subject->metric->better))},
        {"primary", json_boolean(subject->metric->primary)},
        {"node", json_from_text(subject->node)},
        {"machine", json_from_text(subject->machine ? subject->machine->name : NULL)},
        {"labels", labels_to_json(subject->labels)},
        {"baseline", side_to_json(comparison->baseline)},
        {"candidate", side_to_json(comparison->candidate)},
        {"change", json_from_number(comparison->change)},
        {"estimate", json_from_number(absolute ? NAN : comparison->estimate)},
        {"low", json_from_number(absolute ? NAN : comparison->low)},
        {"high", json_from_number(absolute ? NAN : comparison->high)},
        {"difference",
         json_from_number(comparison->candidate->median - comparison->baseline->median)},
        {"difference_low", json_from_number(absolute ? comparison->low : NAN)},
        {"difference_high", json_from_number(absolute ? comparison->high : NAN)},
        {"p", json_from_number(comparison->p)},
        {"q", json_from_number(comparison->q)},
        {"paired", json_boolean(comparison->pairs > 0)},
        {"verdict", json_string(verdict_name(comparison->verdict))},
        {"worst_loss", json_from_number(absolute ? NAN : comparison->worst_loss)},
        {"runs_needed", isnan(comparison->runs_needed)
                            ? json_null()
                            : json_integer((json_int_t)comparison->runs_needed)},
        {"warnings", json_from_texts(comparison->warnings)},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
        json_object_set_new(object, members[i].key, members[i].value);
    return object;
}

json_t *verdicts_to_json(const Study *study)
{
    json_t *comparisons = json_array();
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons)
        json_array_append_new(comparisons, comparison_to_json(comparison));
    Criteria criteria = study->options.criteria;
    return json_pack("{s:o, s:o, s:o, s:f, s:f, s:o, s:o, s:o}", "experiment",
                     json_from_text(study->revision->experiment), "revision",
                     json_from_text(study->revision->name), "baseline",
                     json_from_text(study_baseline(study)), "margin", criteria.margin, "confidence",
                     criteria.confidence, "comparisons", comparisons, "effects",
                     interplay_to_json(study), "warnings", json_from_texts(study->notes));
}

static void add_json_cell(Table *table, const json_t *value)
{
    if (json_is_number(value)) {
        table_add_number(table, json_number_value(value));
    } else if (json_is_array(value)) {
        g_autoptr(GPtrArray) texts = g_ptr_array_new();
        for (size_t i = 0; i < json_array_size(value); i++)
            g_ptr_array_add(texts, (gpointer)json_string_value(json_array_get(value, i)));
        g_autofree char *joined = text_join(texts, " ");
        table_add_text(table, joined);
    } else {
        table_add_text(table, json_is_boolean(value) ? (json_is_true(value) ? "true" : "false")
                                                     : json_string_value(value));
    }
}

/* Adds the titles of OBJECT's members, or else their values. Sides are spread over columns. */
static void add_members(Table *table, json_t *object, const char *prefix, gboolean titles)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (!prefix && text_equal(key, "labels"))
            continue;
        if (json_is_object(value))
            add_members(table, value, key, titles);
        else if (!titles)
            add_json_cell(table, value);
        else
            table_add_column(table, !prefix ? key
                                    : text_equal(key, "variant")
                                        ? prefix
                                        : text_intern("%s_%s", prefix, key));
    }
}

Table *verdicts_to_records(const Study *study)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons)
        LABELS_FOREACH(label, comparison->subject.labels)
            array_add_once(keys, label.key);
    array_sort(keys, (GCompareFunc)strcmp);

    Table *table = table_new();
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons) {
        g_autoptr(json_t) object = comparison_to_json(comparison);
        if (comparison_index == 0) {
            ARRAY_FOREACH(const char, key, keys)
                table_add_column(table,
                                 json_object_get(object, key) ? text_intern("label_%s", key) : key);
            add_members(table, object, NULL, TRUE);
        }
        ARRAY_FOREACH(const char, key, keys)
            table_add_text(table, labels_get(comparison->subject.labels, key));
        add_members(table, object, NULL, FALSE);
    }
    return table;
}
