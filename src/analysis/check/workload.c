/* Warns about what the benchmark and the machine did during the runs. */
#include "analysis/check/validity.h"

#include "analysis/estimate/noise.h"
#include "analysis/group/parts.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>

#define LEAST_TREND_SHARE 0.05
#define TREND_ALPHA 0.01

enum { LEAST_POINTS = 8, LEAST_STEAL_PERCENT = 5, LEAST_OUTSIDE_PERCENT = 10 };

/* Interned, so that a figure is recognised without comparing text. */
typedef struct {
    const char *failed, *skipped, *conflicts, *replication_conflicts, *steal, *outside;
} Names;

/* Over the runs of one side: sums, and the worst percentages. */
typedef struct {
    double failed, skipped, conflicts, steal, outside;
    gboolean counts_conflicts;
    guint runs_with_conflicts;
} Tally;

static Tally tally_side(const Side *side, const Names *names)
{
    Tally tally = {0};
    for (guint i = 0; i < side_count(side); i++) {
        double conflicts_before = tally.conflicts;
        FIGURES_FOREACH(figure, parts_whole_run(side_observation(side, i)->run)) {
            const char *name = figure->metric->name;
            if (name == names->failed)
                tally.failed += figure->value;
            else if (name == names->skipped)
                tally.skipped += figure->value;
            else if (name == names->steal)
                tally.steal = fmax(tally.steal, figure->value);
            else if (name == names->outside)
                tally.outside = fmax(tally.outside, figure->value);
            else if (name == names->conflicts || name == names->replication_conflicts) {
                tally.conflicts += figure->value;
                tally.counts_conflicts = TRUE;
            }
        }
        tally.runs_with_conflicts += tally.conflicts > conflicts_before;
    }
    return tally;
}

/* Most studies have none, and are spared a walk over every figure of every run. */
static gboolean has_tallied_metric(const Study *study, const Names *names)
{
    ARRAY_FOREACH(const GroupCell, cell, study->grouping->cells) {
        const char *name = cell->subject.metric->name;
        if (name == names->failed || name == names->skipped || name == names->conflicts ||
            name == names->replication_conflicts || name == names->steal || name == names->outside)
            return TRUE;
    }
    return FALSE;
}

static void check_transactions(Comparison *comparison, const Side *side, FindingCode code,
                               double count)
{
    if (count > 0)
        finding_rank(comparison_add_finding(
                         comparison, code,
                         "The runs of %s have %s transactions (%.0f), which the figures leave out.",
                         side->name, code == FINDING_FAILED_TRANSACTIONS ? "failed" : "skipped",
                         count),
                     side->name, count);
}

/* BEFORE and AFTER are the percentages that were taken in the worst run of each side. */
static void check_load(Comparison *comparison, FindingCode code, double before, double after)
{
    gboolean is_steal = code == FINDING_CPU_STEAL;
    double worst = fmax(before, after);
    const Side *side = before >= after ? comparison->baseline : comparison->candidate;
    if (worst >= (is_steal ? LEAST_STEAL_PERCENT : LEAST_OUTSIDE_PERCENT))
        finding_rank(comparison_add_finding(
                         comparison, code, "%s took up to %.0f%% of the machine in a run of %s.",
                         is_steal ? "CPU steal" : "Other programs", worst, side->name),
                     NULL, worst);
}

static void check_tally(Comparison *comparison, const Side *side, Tally tally)
{
    check_transactions(comparison, side, FINDING_FAILED_TRANSACTIONS, tally.failed);
    check_transactions(comparison, side, FINDING_SKIPPED_TRANSACTIONS, tally.skipped);
}

/* How the last quarter of a run's throughput differs from the quarter before, or NaN. */
static double closing_change(const Run *run, const char *node)
{
    const Series *series = run->details ? run_series(run, "tps", node) : NULL;
    if (!series || series->points->len < LEAST_POINTS)
        return NAN;
    guint count = series->points->len, quarter = count / 4;
    double last = 0, before = 0;
    for (guint i = count - quarter; i < count; i++) {
        last += g_array_index(series->points, Point, i).value;
        before += g_array_index(series->points, Point, i - quarter).value;
    }
    return before > 0 ? last / before - 1 : NAN;
}

static void check_trend(Comparison *comparison, const Side *side)
{
    guint count = side_count(side);
    if (count < 2 || !side_observation(side, 0)->run->details)
        return;
    g_autofree double *changes = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        changes[i] = closing_change(side_observation(side, i)->run, comparison->subject.node);
        if (isnan(changes[i]))
            return;
    }
    Shift shift = shift_from_pairs(noise_of_differences(changes, count).trimmed);
    if (fabs(shift.estimate) >= LEAST_TREND_SHARE && shift_p_value(shift) < TREND_ALPHA)
        finding_rank(comparison_add_finding(
                         comparison, FINDING_UNSETTLED_THROUGHPUT,
                         "The throughput of %s is still %s when its runs end: %s%% in the "
                         "last quarter against the one before.",
                         side->name, shift.estimate > 0 ? "climbing" : "falling",
                         number_signed(100 * shift.estimate, 0).text),
                     side->name, fabs(shift.estimate));
}

/* A parameter of the benchmark may have become a label of the case. */
static const char *parameter(const Run *run, const char *node, const char *key)
{
    const char *value = labels_get(run_facts(run, node, FACTS_PARAMETERS), key);
    return value ? value : labels_get(run->labels, key);
}

gboolean validity_is_throttled(const Subject *subject, const Run *run)
{
    return text_equal(subject->metric->name, "tps") &&
           text_equal(parameter(run, subject->node, "throttled"), "yes");
}

static void check_benchmark(Comparison *comparison, const Side *side)
{
    const Run *run = side_observation(side, 0)->run;
    const char *node = comparison->subject.node;
    if (validity_is_throttled(&comparison->subject, run))
        comparison_add_finding(
            comparison, FINDING_RATE_LIMIT,
            "pgbench ran with a rate limit, so the TPS shows the limit and not the server.")
            ->bias = INFINITY;
    const char *script = parameter(run, node, "script");
    if (!script || !(text_equal(script, "tpcb-like") || text_after(script, "tpcb-like-") ||
                     text_equal(script, "tpcb-like.sql")))
        return;
    const char *scale = parameter(run, node, "scale"), *clients = parameter(run, node, "clients");
    double branches, users;
    if (scale && clients && number_parse(scale, &branches) && number_parse(clients, &users) &&
        branches < users)
        comparison_add_finding(comparison, FINDING_FEW_BRANCHES,
                               "tpcb-like has fewer branches (%s) than clients (%s), so it "
                               "measures waiting for row locks.",
                               scale, clients)
            ->hint = text_intern("Use a scale of at least %s.", clients);
}

/*
 * One run may meet a conflict by chance, so the comparison is invalid only if every run of the side
 * has them. The number of conflicts itself can always be compared.
 */
static void add_one_sided_conflicts(const Study *study, const Names *names, Comparison *comparison,
                                    const Side *side, Tally tally)
{
    const Side *other = side == comparison->baseline ? comparison->candidate : comparison->baseline;
    Finding *finding = comparison_add_finding(
        comparison, FINDING_ONE_SIDED_CONFLICTS,
        "%s had replication conflicts (%.0f) and %s had none, so they did different work.",
        side->name, tally.conflicts, other->name);
    const char *metric = comparison->subject.metric->name;
    if (tally.runs_with_conflicts < MAX(2, side_count(side)) || metric == names->conflicts ||
        text_after(metric, names->replication_conflicts) ||
        study_options_ignore(&study->options, "result"))
        return;
    finding->severity = SEVERITY_INVALID;
    finding->hint = text_intern("%s If they are meant, add --ignore result.", finding->hint);
}

void validity_check_workload(const Study *study)
{
    const Names names = {.failed = text_intern_string("failed"),
                         .skipped = text_intern_string("skipped"),
                         .conflicts = text_intern_string("conflicts"),
                         .replication_conflicts = text_intern_string("replication_conflicts"),
                         .steal = text_intern_string("cpu_steal"),
                         .outside = text_intern_string("cpu_outside")};
    gboolean is_tallied = has_tallied_metric(study, &names);
    ARRAY_FOREACH(Comparison, comparison, study->all_comparisons) {
        const Side *sides[] = {comparison->baseline, comparison->candidate};
        Tally tallies[2] = {0};
        for (int s = 0; s < 2 && is_tallied; s++)
            tallies[s] = tally_side(sides[s], &names);
        for (int s = 0; s < 2; s++) {
            check_tally(comparison, sides[s], tallies[s]);
            check_trend(comparison, sides[s]);
            check_benchmark(comparison, sides[s]);
            if (tallies[s].conflicts > 0 && tallies[!s].counts_conflicts &&
                tallies[!s].conflicts == 0)
                add_one_sided_conflicts(study, &names, comparison, sides[s], tallies[s]);
        }
        check_load(comparison, FINDING_CPU_STEAL, tallies[0].steal, tallies[1].steal);
        check_load(comparison, FINDING_OUTSIDE_LOAD, tallies[0].outside, tallies[1].outside);
    }
}
