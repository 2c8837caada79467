/* Warns about the order of the runs, and the pattern of their values. */
#include "analysis/check/validity.h"

#include "base/number.h"
#include "base/text.h"
#include "stats/shape.h"

#include <math.h>
#include <string.h>

/* However steady the other runs are, a run this close to them is not worth a warning. */
#define LEAST_OUTLYING_SHARE 0.05
#define LEAST_DRIFT_SHARE 0.05
#define DRIFT_ALPHA 0.001

enum { LEAST_RUNS_IN_BLOCK = 2, LEAST_ROUNDS_FOR_DRIFT = 5, LEAST_SAME_FIGURES = 3 };

static void check_outliers(Comparison *comparison, const Side *side)
{
    guint count = side_count(side);
    double least = LEAST_OUTLYING_SHARE * fabs(side->median);
    if (count < 3 || side->median == 0 ||
        fmax(side->sorted[count - 1] - side->median, side->median - side->sorted[0]) <= least)
        return;
    double limit = fmax(least, sample_outlier_distance(side->sorted, count));
    const Observation *farthest = NULL;
    guint outliers = 0;
    for (guint i = 0; i < count; i++) {
        const Observation *one = side_observation(side, i);
        if (fabs(one->value - side->median) <= limit)
            continue;
        outliers++;
        if (!farthest || fabs(one->value - side->median) > fabs(farthest->value - side->median))
            farthest = one;
    }
    if (!farthest)
        return;
    g_autoptr(GString) rest = g_string_new(NULL);
    if (outliers > 1)
        g_string_append_printf(rest, ", and %u more lie far out", outliers - 1);
    if (sample_trimmed_count(count))
        g_string_append(rest, "; trimming leaves it out of the interval");
    double percent = 100 * (farthest->value - side->median) / fabs(side->median);
    Finding *finding = comparison_add_finding(
        comparison, FINDING_OUTLIER, "One run of %s (%s) is %s%% from its median%s.", side->name,
        run_title(farthest->run), number_signed(percent, 0).text, rest->str);
    const char *uuid = run_details(farthest->run)->uuid;
    if (uuid)
        finding->hint = text_intern(
            "Look at that run's log, and if it was disturbed, use \"pgverdict exclude\" on %.8s.",
            uuid);
}

static gboolean check_clusters(Comparison *comparison, const Side *side)
{
    guint count = side_count(side);
    size_t split = side->sorted[0] > 0
                       ? shape_split(side->sorted, count, LEAST_OUTLYING_SHARE * side->median)
                       : 0;
    if (!split)
        return FALSE;
    double low = sample_median(side->sorted, split),
           high = sample_median(side->sorted + split, count - split);
    finding_rank(comparison_add_finding(
                     comparison, FINDING_TWO_CLUSTERS,
                     "The runs of %s fall in two clusters, %zu of them %s%% above the other %zu.",
                     side->name, count - split, number_fixed(100 * (high / low - 1), 0).text,
                     split),
                 side->name, high / low);
    return TRUE;
}

static void check_drift(Comparison *comparison, const Side *side)
{
    guint count = side_count(side);
    if (count < LEAST_ROUNDS_FOR_DRIFT || !side_observation(side, 0)->run->round ||
        side->sorted[0] <= 0 ||
        side->sorted[count - 1] - side->sorted[0] < LEAST_DRIFT_SHARE * side->median)
        return;
    g_autofree double *rounds = g_new(double, 2 * (gsize)count);
    double *values = rounds + count, first = INFINITY, last = 0;
    for (guint i = 0; i < count; i++) {
        rounds[i] = side_observation(side, i)->run->round;
        values[i] = side_observation(side, i)->value / side->median;
        first = MIN(first, rounds[i]);
        last = MAX(last, rounds[i]);
    }
    Shift slope = shape_slope(rounds, values, count);
    double drift = slope.estimate * (last - first);
    if (first > 0 && fabs(drift) >= LEAST_DRIFT_SHARE && shift_p_value(slope) < DRIFT_ALPHA)
        finding_rank(
            comparison_add_finding(comparison, FINDING_DRIFT,
                                   "The runs of %s drift by %s%% from round %.0f to round %.0f.",
                                   side->name, number_signed(100 * drift, 0).text, first, last),
            side->name, fabs(drift));
}

/* Counts and round figures repeat by themselves, so only values that vary are evidence. */
static void check_same_figures(Comparison *comparison)
{
    const Side *a = comparison->baseline, *b = comparison->candidate;
    guint count = side_count(a), distinct = 1;
    if (count != side_count(b) || comparison->subject.metric->better == BETTER_NEITHER)
        return;
    for (guint i = 0; i < count; i++) {
        if (a->sorted[i] != b->sorted[i])
            return;
        distinct += i > 0 && a->sorted[i] != a->sorted[i - 1];
    }
    if (distinct >= LEAST_SAME_FIGURES)
        comparison_add_finding(comparison, FINDING_SAME_FIGURES,
                               "%s and %s have the same %u figures.", a->name, b->name, count);
}

static gboolean came_before(const RunDetails *x, const RunDetails *y)
{
    if (x->sequence && y->sequence && x->session == y->session)
        return x->sequence < y->sequence;
    return x->started && y->started && strcmp(x->started, y->started) < 0;
}

/* A path pattern's sessions only number the runs, and say nothing of when they were made. */
static gboolean sessions_differ(const RunDetails *x, const RunDetails *y)
{
    return x->sequence && y->sequence && x->session && y->session && x->session != y->session;
}

/* Whether the relation HOLDS between every run of A and every run of B. */
static gboolean always(const Side *a, gboolean (*holds)(const RunDetails *, const RunDetails *),
                       const Side *b)
{
    for (guint i = 0; i < side_count(a); i++)
        for (guint k = 0; k < side_count(b); k++)
            if (!holds(run_details(side_observation(a, i)->run),
                       run_details(side_observation(b, k)->run)))
                return FALSE;
    return TRUE;
}

static void check_order(const Study *study, Comparison *comparison)
{
    const Side *a = comparison->baseline, *b = comparison->candidate;
    if (MIN(side_count(a), side_count(b)) < LEAST_RUNS_IN_BLOCK && !study->options.never_pair)
        return;
    g_autofree char *evidence = NULL;
    const Side *first = always(a, came_before, b) ? a : b, *second = first == a ? b : a;
    if (first == a || always(b, came_before, a))
        evidence =
            g_strdup_printf("every run of %s came before those of %s", first->name, second->name);
    else if (study->options.never_pair || always(a, sessions_differ, b))
        evidence = g_strdup_printf("%s and %s ran in different sessions", a->name, b->name);
    if (!evidence)
        return;
    Finding *finding =
        comparison_add_finding(comparison, FINDING_NOT_INTERLEAVED,
                               "The runs were not interleaved: %s, so a change in the machine "
                               "would pass for a result.",
                               evidence);
    /* An exact count, such as of rows, is not affected by a drift in the machine's speed. */
    gboolean is_exact =
        comparison->own_shift.error == 0 && !metric_is_timed(comparison->subject.metric);
    finding->bias = is_exact ? 0 : study->options.criteria.drift;
    finding->severity = finding->bias > 0 ? SEVERITY_DOUBT : SEVERITY_WARNING;
}

static void check_machines(Comparison *comparison)
{
    const Side *sides[] = {comparison->baseline, comparison->candidate};
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int s = 0; s < 2; s++)
        for (guint i = 0; i < side_count(sides[s]); i++)
            if (side_observation(sides[s], i)->run->machine)
                array_add_once(names, side_observation(sides[s], i)->run->machine->name);
    /*
     * The machines are not named, since a bundle hides their names and the text would then differ.
     */
    if (names->len > 1)
        comparison_add_finding(comparison, FINDING_DIFFERENT_MACHINES,
                               "The runs come from %u different machines.", names->len);
}

void validity_check_shape(const Study *study, Comparison *comparison)
{
    check_order(study, comparison);
    if (study_options_ignore(&study->options, "machine"))
        check_machines(comparison);
    check_same_figures(comparison);
    const Side *sides[] = {comparison->baseline, comparison->candidate};
    for (int s = 0; s < 2; s++) {
        if (!check_clusters(comparison, sides[s]))
            check_outliers(comparison, sides[s]);
        check_drift(comparison, sides[s]);
    }
}
