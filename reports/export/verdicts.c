#include "reports/export/verdicts.h"

#include "analysis/check/failed_sides.h"
#include "analysis/estimate/effects.h"
#include "analysis/reach.h"
#include "analysis/review.h"
#include "model/facts.h"
#include "reports/sections/night.h"
#include "reports/sections/regress.h"

#include <math.h>

json_t *export_warnings(const Comparison *comparison)
{
    json_t *list = json_array();
    ARRAY_FOREACH(const Finding, finding, comparison->findings) {
        g_autofree char *line = g_strdelimit(g_strdup(finding_with_hint(finding)), "\n", ' ');
        json_array_append_new(list, json_from_text(line));
    }
    return list;
}

static json_t *export_findings(const Comparison *comparison)
{
    json_t *list = json_array();
    ARRAY_FOREACH(const Finding, finding, comparison->findings)
        json_array_append_new(
            list, json_pack("{ss ss so so}", "code", finding_code_name(finding->code), "severity",
                            severity_name(finding->severity), "text", json_from_text(finding->text),
                            "hint", json_from_text(finding->hint)));
    return list;
}

static json_t *side_to_json(const Side *side)
{
    return json_pack("{s:o, s:i, s:o, s:o, s:o, s:o}", "variant", json_from_text(side->name), "n",
                     (int)side_count(side), "median", json_from_number(side->median), "median_low",
                     json_from_number(side->median_low), "median_high",
                     json_from_number(side->median_high), "median_confidence",
                     json_from_number(side->median_confidence));
}

static json_t *has_changed(Sameness sameness)
{
    return sameness == SAMENESS_UNKNOWN ? json_null() : json_boolean(sameness == SAMENESS_CHANGED);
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
        {"machine", json_from_text(subject_machine_name(subject))},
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
        {"warnings", export_warnings(comparison)},
        {"plan_changed", has_changed(comparison->plan)},
        {"result_changed", has_changed(comparison->result)},
        {"reached", comparison->reached == REACHED_UNKNOWN
                        ? json_null()
                        : json_boolean(comparison->reached == REACHED_YES)},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
        json_object_set_new_nocheck(object, members[i].key, members[i].value);
    return object;
}

static json_t *term_to_json(const char *name, double estimate, double low, double high)
{
    return json_pack("{s:o, s:o, s:o, s:o}", "name", json_from_text(name), "estimate",
                     json_from_number(estimate), "low", json_from_number(low), "high",
                     json_from_number(high));
}

static json_t *effects_to_json(const Study *study)
{
    json_t *list = json_array();
    ARRAY_FOREACH(const Panel, panel, study->panels) {
        g_autoptr(GArray) all = effects_of_panel(study, panel);
        for (guint i = 0; i < all->len; i++) {
            const Effects *effects = &g_array_index(all, Effects, i);
            const Comparison *rows[] = {effects->alone[0], effects->alone[1], effects->together};
            json_t *terms = json_array();
            for (int k = 0; k < 3; k++)
                json_array_append_new(terms,
                                      term_to_json(k < 2 ? effects->names[k] : "together",
                                                   rows[k]->estimate, rows[k]->low, rows[k]->high));
            json_array_append_new(terms, term_to_json("interaction", effects->interaction.change,
                                                      effects->interaction.low,
                                                      effects->interaction.high));
            json_array_append_new(
                list, json_pack("{s:o, s:o, s:o, s:o, s:o}", "metric",
                                json_from_text(panel->metric->name), "node",
                                json_from_text(panel->node), "machine",
                                json_from_text(subject_machine_name(&effects->together->subject)),
                                "labels", labels_to_json(effects->together->subject.labels),
                                "terms", terms));
        }
    }
    return list;
}

json_t *export_summary(const Summary *summary)
{
    const Subject *subject = &summary->first->subject;
    json_t *verdicts = json_object();
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        json_object_set_new(verdicts, verdict_name(verdict),
                            json_integer(summary->verdicts[verdict]));
    return json_pack(
        "{so so so so so si so so so so}", "metric", json_from_text(subject->metric->name), "node",
        json_from_text(subject->node), "machine", json_from_text(subject_machine_name(subject)),
        "candidate", json_from_text(summary->first->candidate->name), "labels",
        labels_to_json(summary->labels), "cases", summary->cases, "change",
        json_from_number(summary->size.change), "low", json_from_number(summary->size.low), "high",
        json_from_number(summary->size.high), "verdicts", verdicts);
}

static void print_summaries(JsonPrinter *printer, const Study *study)
{
    json_print_list(printer, "summaries");
    ARRAY_FOREACH(const Panel, panel, study->panels) {
        g_autoptr(GPtrArray) candidates = summary_split_by_candidate(study, panel);
        ARRAY_FOREACH(const GPtrArray, own, candidates) {
            g_autoptr(GArray) all = summary_whole_and_by_labels(own, study->options.criteria);
            for (guint i = 0; i < all->len; i++)
                json_print_item(printer, export_summary(&g_array_index(all, Summary, i)));
        }
    }
}

static json_t *changed_line_to_json(const char *candidate, const ChangedLine *changed)
{
    json_t *executions = json_array();
    for (guint i = 0; i < changed->visits->len; i++) {
        const LineVisit *visit = &g_array_index(changed->visits, LineVisit, i);
        json_array_append_new(executions,
                              json_pack("{so sI}", "labels", labels_to_json(visit->labels), "count",
                                        (json_int_t)visit->executions));
    }
    return json_pack("{so ss so si so so}", "candidate", json_from_text(candidate), "change",
                     changed->is_removed ? "removed" : "added", "file",
                     json_from_text(changed->line.path), "line", changed->line.number, "function",
                     json_from_text(changed->line.function), "executions", executions);
}

static void print_changed_lines(JsonPrinter *printer, const Study *study)
{
    json_print_list(printer, "changed_lines");
    g_autoptr(GPtrArray) patches = reach_of_patches(study);
    ARRAY_FOREACH(const PatchReach, reach, patches)
        ARRAY_FOREACH(const ChangedLine, changed, reach->lines)
            json_print_item(printer, changed_line_to_json(reach->candidate, changed));
}

/* The rows that the view picks, panel by panel as in the tables, and then those of FAILED. */
static GPtrArray *listed(const Study *study, const FailedSides *failed)
{
    GPtrArray *all = g_ptr_array_new();
    ARRAY_FOREACH(const Panel, panel, study->panels)
        g_ptr_array_extend_and_steal(all, view_pick(study->options.view, panel->comparisons));
    g_ptr_array_extend_and_steal(all, view_pick(study->options.view, failed->comparisons));
    return all;
}

void verdicts_print_members(JsonPrinter *printer, const Study *study)
{
    json_print_member(printer, "experiment", json_from_text(study->revision->experiment));
    json_print_member(printer, "revision", json_from_text(study->revision->name));
    json_print_member(printer, "baseline", json_from_text(study_baseline(study)));
    json_print_member(printer, "margin", json_real(study->options.criteria.margin));
    json_print_member(printer, "confidence", json_real(study->options.criteria.confidence));
    json_print_member(printer, "noise",
                      json_string(study->shares_noise ? NOISE_SHARED : NOISE_OWN));
    json_print_list(printer, "comparisons");
    g_autoptr(FailedSides) failed = failed_sides_new(study);
    g_autoptr(GPtrArray) rows = listed(study, failed);
    ARRAY_FOREACH(const Comparison, comparison, rows) {
        json_t *object = comparison_to_json(comparison);
        json_object_set_new(object, "findings", export_findings(comparison));
        json_print_item(printer, object);
    }
    print_summaries(printer, study);
    print_changed_lines(printer, study);
    if (review_is(study->revision))
        json_print_member(printer, "regression_tests", regress_json(study->revision->facts));
    if (labels_get(study->revision->facts, FACT_WATCH))
        json_print_members(printer, night_to_json(study));
    json_print_member(printer, "effects", effects_to_json(study));
    json_print_member(printer, "warnings", json_from_texts(study->notes));
}

void verdicts_print_json(FILE *out, const Study *study)
{
    JsonPrinter printer = {.out = out};
    verdicts_print_members(&printer, study);
    json_print_end(&printer);
}

void verdicts_print_csv(FILE *out, const Study *study, Redactor *redactor)
{
    const Labels *all = NULL;
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons)
        all = export_merge_keys(all, comparison->subject.labels);
    g_autoptr(FailedSides) failed = failed_sides_new(study);
    ARRAY_FOREACH(const Comparison, comparison, failed->comparisons)
        all = export_merge_keys(all, comparison->subject.labels);
    g_autoptr(Table) table = table_new();
    g_autoptr(GPtrArray) rows = listed(study, failed);
    ARRAY_FOREACH(const Comparison, comparison, rows) {
        g_autoptr(json_t) object = comparison_to_json(comparison);
        export_add_row(table, all, comparison->subject.labels, object);
        if (redactor)
            redact_table(redactor, table);
        export_flush_csv(out, table, comparison_index == 0);
    }
    /* A reader expects the header even if the view picks no row. Any row gives the columns. */
    const Comparison *any = array_at(study->comparisons, 0);
    if (rows->len == 0 && any) {
        g_autoptr(json_t) object = comparison_to_json(any);
        export_add_row(table, all, any->subject.labels, object);
        table_drop_rows(table);
        if (redactor)
            redact_table(redactor, table);
        export_flush_csv(out, table, TRUE);
    }
}
