#include "analysis/gate.h"

#include "analysis/check/counts.h"
#include "analysis/check/failed_sides.h"
#include "analysis/check/gaps.h"
#include "base/error.h"
#include "base/text.h"

static gboolean fails_on(Gate gate, Verdict verdict)
{
    return (gate.verdicts & 1U << verdict) != 0;
}

static gboolean check_study_judged(Gate gate, const Study *study, GError **error)
{
    if (!study) {
        error_input(error, "--fail-on has nothing to judge");
        return error_hint(error, "It needs a case with runs on two sides. For one variant over "
                                 "time, use \"pgverdict history --fail-on\".");
    }
    if (!gaps_check(study, error))
        return FALSE;
    /* With --shard or --where, the user has asked about only some of the planned cases. */
    g_autofree char *missing = gaps_missing_cases(study);
    if (!missing || gate.is_for_shard || array_length(study->options.where))
        return TRUE;
    error_input(error, "not every case could be judged");
    error_detail(error, "%s", missing);
    return error_hint(error, "Finish it with \"pgverdict run --resume\", or name the cases to "
                             "judge with --where.");
}

static gboolean fails_on_any(Gate gate, const Study *study, const GPtrArray *comparisons)
{
    ARRAY_FOREACH(const Comparison, comparison, comparisons)
        if (gaps_counts(study, comparison) && fails_on(gate, comparison->verdict))
            return TRUE;
    return FALSE;
}

static gboolean study_fails(Gate gate, const Study *study)
{
    g_autoptr(FailedSides) failed =
        fails_on(gate, VERDICT_INVALID) ? failed_sides_new(study) : NULL;
    return fails_on_any(gate, study, study->comparisons) ||
           (failed && fails_on_any(gate, study, failed->comparisons));
}

GateResult gate_judge_study(Gate gate, const Study *study)
{
    if (study && study_fails(gate, study))
        return (GateResult){.outcome = GATE_FAILS};
    GateResult result = {.outcome = GATE_PASSES};
    if (gate.verdicts && !(check_study_judged(gate, study, &result.reason) &&
                           counts_check_not_alone(study, &result.reason)))
        result.outcome = GATE_CANNOT_JUDGE;
    return result;
}

static gboolean trend_fails(Gate gate, const Trend *trend)
{
    if (trend->is_current && !trend->newest.note && fails_on(gate, trend->newest.verdict))
        return TRUE;
    for (guint i = trend_first_shown_step(trend); i < trend->steps->len; i++)
        if (gate.fails_on_steps && !trend_step(trend, i)->note &&
            trend_step(trend, i)->verdict == VERDICT_REGRESSION)
            return TRUE;
    return FALSE;
}

static gboolean check_none_lost(const History *history, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(const Trend, trend, history->trends)
        if (history_watches(history, trend) && history_has_dropped(history, trend))
            g_ptr_array_add(names, history_trend_name(history, trend));
    const Run *lost = history->lost;
    if (names->len == 0 && !lost)
        return TRUE;
    g_autofree char *list = text_list(names, "and", 4);
    error_input(error, "not every series could be judged");
    if (names->len)
        error_detail(error, "The newest revision has no run that counts for %s.", list);
    if (lost)
        error_detail(error, "In %s, every run of %s%s%s failed.",
                     revision_title(lost->variant->revision), lost->variant->name,
                     lost->labels ? " with " : "", labels_text(lost->labels));
    return error_hint(error, "Add the runs, or name the other series with --where or --metric.");
}

/*
 * A new series has too few points to be judged. It stops the gate only if every series is new, or
 * each case added to a nightly job would break that job for five nights.
 */
static gboolean check_any_judged(const History *history, const char **warning, GError **error)
{
    g_autoptr(GPtrArray) young = g_ptr_array_new_with_free_func(g_free);
    guint judged = 0;
    ARRAY_FOREACH(const Trend, trend, history->trends) {
        if (!trend->is_current || !history_watches(history, trend))
            continue;
        if (trend->newest.verdict == VERDICT_TOO_FEW_RUNS)
            g_ptr_array_add(young, history_trend_name(history, trend));
        else
            judged++;
    }
    if (judged == 0) {
        error_input(error, "nothing to judge: no series has five points before the newest");
        return error_hint(error, "Until one has, use \"pgverdict compare --against\".");
    }
    g_autofree char *list = text_list(young, "and", 4);
    if (young->len)
        *warning = text_intern("not judged, for lack of five earlier points: %s", list);
    return TRUE;
}

static gboolean check_newest_have_meaning(const History *history, GError **error)
{
    ARRAY_FOREACH(const Trend, trend, history->trends) {
        gboolean lacks_direction =
            trend_is_alarm(trend) &&
            gaps_lacks_direction(trend->subject.metric, trend->newest.verdict);
        if (!trend->is_current || !history_watches(history, trend) ||
            !(trend->is_throttled || lacks_direction))
            continue;
        g_autofree char *name = history_trend_name(history, trend);
        error_input(error, "not every series could be judged");
        if (trend->is_throttled) {
            error_detail(error, "pgbench ran with a rate limit, which is all that %s shows.", name);
            return error_hint(error, "Use --metric latency.");
        }
        error_detail(error, "%s changed, and nothing says which way is better.", name);
        return error_hint(error, GAPS_DIRECTION_HINT);
    }
    return TRUE;
}

GateResult gate_judge_history(Gate gate, const History *history)
{
    GateResult result = {.outcome = GATE_PASSES};
    if (history->failed && gate.verdicts) {
        result.outcome = GATE_CANNOT_JUDGE;
        error_input(&result.reason, "nothing to judge: the runs of %s failed",
                    revision_title(history->failed));
        return result;
    }
    if (history->failed)
        result.warning = text_intern("the runs of %s failed, so it is not judged",
                                     revision_title(history->failed));
    ARRAY_FOREACH(const Trend, trend, history->trends)
        if (history_watches(history, trend) && trend_fails(gate, trend))
            result.outcome = GATE_FAILS;
    if (result.outcome == GATE_FAILS || !gate.verdicts)
        return result;
    if (!check_none_lost(history, &result.reason) ||
        !check_newest_have_meaning(history, &result.reason) ||
        !check_any_judged(history, &result.warning, &result.reason))
        result.outcome = GATE_CANNOT_JUDGE;
    return result;
}

static gboolean check_versions_judged(const Versions *versions, const StudyOptions *options,
                                      GError **error)
{
    ARRAY_FOREACH(const Study, study, versions->studies)
        if (!gaps_check(study, error))
            return FALSE;
    for (guint i = 0; i < versions->contrasts->len; i++) {
        const VersionContrast *one = &g_array_index(versions->contrasts, VersionContrast, i);
        const Subject *subject = &one->after->comparison->subject;
        if (!gaps_watches(options, subject->metric) ||
            !gaps_lacks_direction(subject->metric, one->verdict))
            continue;
        error_input(error, "not every case could be judged");
        error_detail(error, "%s changed, and nothing says which way is better.",
                     gaps_title(subject));
        return error_hint(error, GAPS_DIRECTION_HINT);
    }
    ARRAY_FOREACH(const VersionLine, line, versions->lines) {
        const Version *first = version_at(line, 0);
        if (!gaps_watches(options, line->subject.metric) ||
            first->revision != version_at(line, line->versions->len - 1)->revision)
            continue;
        error_input(error, "not every case could be judged");
        error_detail(error, "No verdict on %s: only %s compares it for %s.",
                     gaps_title(&line->subject), revision_title(first->revision),
                     first->comparison->candidate->name);
        return error_hint(error, "Name what to judge with --where or --metric, or set a label "
                                 "aside with --ignore.");
    }
    return TRUE;
}

GateResult gate_judge_versions(Gate gate, const Versions *versions, const StudyOptions *options)
{
    for (guint i = 0; i < versions->contrasts->len; i++) {
        const VersionContrast *one = &g_array_index(versions->contrasts, VersionContrast, i);
        if (gaps_watches(options, one->after->comparison->subject.metric) &&
            fails_on(gate, one->verdict))
            return (GateResult){.outcome = GATE_FAILS};
    }
    GateResult result = {.outcome = GATE_PASSES};
    if (gate.verdicts && !check_versions_judged(versions, options, &result.reason))
        result.outcome = GATE_CANNOT_JUDGE;
    return result;
}
