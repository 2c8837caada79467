#include "reports/export/versions.h"

#include "reports/export/verdicts.h"

static json_t *subject_to_json(const Version *version)
{
    const Comparison *comparison = version->comparison;
    const Subject *subject = &comparison->subject;
    return json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "labels", labels_to_json(subject->labels),
        "metric", json_from_text(subject->metric->name), "node", json_from_text(subject->node),
        "machine", json_from_text(subject_machine_name(subject)), "revision",
        json_from_text(version->revision->name), "date", json_from_text(version->revision->date),
        "baseline_variant", json_from_text(comparison->baseline->name), "candidate_variant",
        json_from_text(comparison->candidate->name));
}

static void set_number(json_t *object, const char *key, double value)
{
    json_object_set_new(object, key, json_from_number(value));
}

static void set_verdict(json_t *object, Verdict verdict, const Version *version)
{
    json_object_set_new(object, "verdict", json_string(verdict_name(verdict)));
    json_object_set_new(object, "differs", json_from_text(version->difference));
}

json_t *versions_to_json(const Versions *versions)
{
    json_t *all = json_array();
    ARRAY_FOREACH(const VersionLine, line, versions->lines)
        for (guint i = 0; i < line->versions->len; i++) {
            const Version *version = version_at(line, i);
            const Comparison *comparison = version->comparison;
            json_t *object = subject_to_json(version);
            set_number(object, "change", comparison->change);
            set_number(object, "estimate", comparison->estimate);
            set_number(object, "low", comparison->low);
            set_number(object, "high", comparison->high);
            set_verdict(object, comparison->verdict, version);
            json_object_set_new(object, "warnings", export_warnings(comparison));
            json_array_append_new(all, object);
        }
    return all;
}

json_t *versions_contrasts_to_json(const Versions *versions)
{
    json_t *all = json_array();
    for (guint i = 0; i < versions->contrasts->len; i++) {
        const VersionContrast *one = &g_array_index(versions->contrasts, VersionContrast, i);
        json_t *object = subject_to_json(one->after);
        json_object_set_new(object, "against", json_from_text(one->before->revision->name));
        set_number(object, "estimate", one->size.change);
        set_number(object, "low", one->size.low);
        set_number(object, "high", one->size.high);
        set_number(object, "p", one->p);
        set_number(object, "q", one->q);
        set_verdict(object, one->verdict, one->after);
        json_array_append_new(all, object);
    }
    return all;
}

Table *versions_to_records(const Versions *versions)
{
    g_autoptr(json_t) rows = versions->contrasts->len ? versions_contrasts_to_json(versions)
                                                      : versions_to_json(versions);
    const Labels *keys = NULL;
    JSON_FOREACH(row, rows)
        keys = export_merge_keys(keys, labels_from_json(json_object_get(row, "labels")));
    Table *table = table_new();
    JSON_FOREACH(row, rows)
        export_add_row(table, keys, labels_from_json(json_object_get(row, "labels")),
                       json_array_get(rows, row_index));
    return table;
}

json_t *versions_summaries_to_json(const Versions *versions)
{
    json_t *list = json_array();
    g_autoptr(GPtrArray) groups = versions_group_contrasts(versions);
    ARRAY_FOREACH(const GPtrArray, group, groups) {
        g_autoptr(GArray) all = summary_whole_and_by_labels(group, versions->criteria);
        for (guint i = 0; i < all->len; i++)
            json_array_append_new(list, export_summary(&g_array_index(all, Summary, i)));
    }
    return list;
}
