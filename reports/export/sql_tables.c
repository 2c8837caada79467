#include "reports/export/sql_tables.h"

#include "analysis/analyse.h"
#include "analysis/check/failed_sides.h"
#include "analysis/history/history.h"
#include "analysis/history/releases.h"
#include "base/text.h"
#include "model/facts.h"

#include <math.h>

#define OPTIONS ((StudyOptions){.all_metrics = TRUE, .criteria = DEFAULT_CRITERIA})

static void add_texts(json_t *row, guint count, const char *const *texts)
{
    for (guint i = 0; i < count; i++)
        json_array_append_new(row, json_from_text(texts[i]));
}
#define ADD_TEXTS(row, ...)                                                                        \
    add_texts(row, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *),                         \
              (const char *[]){__VA_ARGS__})

static void add_numbers(json_t *row, guint count, const double *numbers)
{
    for (guint i = 0; i < count; i++)
        json_array_append_new(row, json_from_number(numbers[i]));
}
#define ADD_NUMBERS(row, ...)                                                                      \
    add_numbers(row, sizeof((double[]){__VA_ARGS__}) / sizeof(double), (double[]){__VA_ARGS__})

#define SHARED_COLUMNS                                                                             \
    "experiment TEXT, revision TEXT, date TEXT, variant TEXT, commit_id TEXT, machine TEXT, "      \
    "labels TEXT, node TEXT, metric TEXT, unit TEXT, better TEXT, is_primary INTEGER, "

/* The labels are written as the views have them, so that the two can be joined. */
static json_t *start_row(json_t *rows, const Variant *variant, const char *side,
                         const Subject *subject)
{
    const Revision *revision = variant->revision;
    g_autoptr(json_t) object = labels_to_json(subject->labels);
    g_autofree char *labels = json_dumps(object, JSON_COMPACT);
    json_t *row = json_array();
    ADD_TEXTS(row, revision->experiment, revision->name, revision->date, side, variant->commit,
              subject_machine_name(subject), labels, subject->node, subject->metric->name,
              subject->metric->unit, better_name(subject->metric->better));
    json_array_append_new(row, json_integer(subject->metric->primary));
    json_array_append_new(rows, row);
    return row;
}

/*
 * The candidate's variant. If all its runs failed, there is no run to take it from, so it is found
 * by name.
 */
static const Variant *candidate_variant(const Comparison *one)
{
    if (side_count(one->candidate))
        return side_observation(one->candidate, 0)->run->variant;
    const Variant *of_baseline = side_observation(one->baseline, 0)->run->variant;
    const Variant *named = revision_variant(of_baseline->revision, one->candidate->name);
    /* No variant has that name if the sides are values of a label. */
    return named ? named : of_baseline;
}

static void add_verdict(json_t *rows, const Comparison *one)
{
    json_t *row = start_row(rows, candidate_variant(one), one->candidate->name, &one->subject);
    gboolean has_percent = one->scale != SCALE_ABSOLUTE;
    ADD_TEXTS(row, one->baseline->name, verdict_name(one->verdict));
    ADD_NUMBERS(row, one->baseline->median, one->candidate->median, one->change,
                has_percent ? one->low : NAN, has_percent ? one->high : NAN, one->p, one->q);
}

static void add_verdicts(json_t *rows, const Study *study)
{
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons)
        add_verdict(rows, comparison);
    g_autoptr(FailedSides) failed = failed_sides_new(study);
    ARRAY_FOREACH(const Comparison, comparison, failed->comparisons)
        add_verdict(rows, comparison);
}

static void compute_verdicts(Results *results, json_t *rows)
{
    StudyOptions options = OPTIONS;
    g_autoptr(GHashTable) runs_of = results_group_by_revision(results);
    ARRAY_FOREACH(const Revision, revision, results->revisions) {
        if (revision->variants->len < 2 && !labels_get(revision->facts, FACT_BY))
            continue;
        const GPtrArray *runs = g_hash_table_lookup(runs_of, revision);
        g_autoptr(Study) study = study_in_history(results, runs_of, revision, &options);
        if (!study)
            study = study_of_revision_without_comparisons(revision, runs, &options);
        if (study)
            add_verdicts(rows, study);
    }
}

static void add_step(json_t *rows, const Trend *trend, const ChangePoint *step)
{
    const Variant *previous = trend_point(trend, step->at - 1)->variant;
    Difference difference = trend_difference(trend, step->at, step->last);
    json_t *row =
        start_row(rows, trend_point(trend, step->at)->variant, trend->variant, &trend->subject);
    ADD_TEXTS(row, change_kind(step), verdict_name(step->verdict));
    ADD_NUMBERS(row, step->before, step->after, step->size.change, step->size.low, step->size.high);
    ADD_TEXTS(row, previous->revision->name, previous->commit,
              trend_point(trend, step->last)->variant->revision->name, cause_name(difference.cause),
              difference.text, step->note);
    Blame blame;
    gboolean has_culprit = trend_culprit(trend, step->at, step->last, &blame);
    ADD_TEXTS(row, has_culprit ? blame.bad : NULL, has_culprit ? blame.subject : NULL);
}

static void compute_steps(Results *results, json_t *rows)
{
    StudyOptions options = OPTIONS;
    HistoryWindow window = {.is_of_releases = releases_recognise(results).is_of_releases};
    g_autoptr(History) history = history_new(results, window, &options, NULL);
    if (!history)
        return;
    history_find_steps(history);
    ARRAY_FOREACH(const Trend, trend, history->trends)
        for (guint i = 0; i < trend->steps->len; i++)
            add_step(rows, trend, trend_step(trend, i));
}

const ComputedTable sql_tables[] = {
    {"verdicts",
     SHARED_COLUMNS "baseline TEXT, verdict TEXT, baseline_median REAL, median REAL, change REAL, "
                    "low REAL, high REAL, p REAL, q REAL",
     compute_verdicts},
    {"steps",
     SHARED_COLUMNS "kind TEXT, verdict TEXT, level_before REAL, level_after REAL, change REAL, "
                    "low REAL, high REAL, previous_revision TEXT, previous_commit TEXT, "
                    "last_revision TEXT, cause TEXT, difference TEXT, accepted TEXT, "
                    "first_bad TEXT, subject TEXT",
     compute_steps},
    {NULL},
};
