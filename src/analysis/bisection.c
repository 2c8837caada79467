#include "analysis/bisection.h"

#include "analysis/estimate/noise.h"
#include "analysis/judge.h"
#include "base/percent.h"

#include <math.h>

enum { LEAST_ROUNDS = 5, MOST_ROUNDS = 30, FAILURES_TO_GIVE_UP = 2, ATTEMPTS = 2 };

/* Strict, since the test is repeated after every round. */
static const double ALPHA = 0.001;

/*
 * Both are log-likelihood ratios: the total that classifies a commit, and the cap on what one round
 * adds, so that a single wild run cannot decide.
 */
static const double ENOUGH_EVIDENCE = 5.3, MOST_EVIDENCE_OF_A_ROUND = 3;

typedef enum { LIKE_GOOD, LIKE_BAD, LIKE_NEITHER } Likeness;

typedef struct {
    const Prober *prober;
    Criteria criteria;
    guint last;
    enum { SCALE_UNKNOWN, IN_LOGARITHMS, IN_UNITS } scale;
    GArray *gaps;          /* double: the bad end less the good, in every round that had both */
    gboolean *is_unusable; /* by commit */
    gboolean is_stopped;
} Search;

/* Repeats a round that fails, and then gives up, marking the commits that failed. */
static gboolean run_round(Search *search, const guint *commits, guint count, double *values)
{
    for (int failures = 1; !search->is_stopped; failures++) {
        search->is_stopped = !search->prober->measure(search->prober->data, commits, count, values);
        gboolean is_whole = !search->is_stopped;
        if (is_whole && search->scale == SCALE_UNKNOWN && !isnan(values[0] + values[1]))
            search->scale = values[0] > 0 && values[1] > 0 ? IN_LOGARITHMS : IN_UNITS;
        for (guint i = 0; i < count && !search->is_stopped; i++) {
            values[i] = search->scale == IN_LOGARITHMS ? log(values[i]) : values[i];
            is_whole = is_whole && isfinite(values[i]);
            search->is_unusable[commits[i]] |=
                !isfinite(values[i]) && failures == FAILURES_TO_GIVE_UP;
        }
        if (is_whole || failures == FAILURES_TO_GIVE_UP)
            return is_whole;
    }
    return FALSE;
}

static gboolean prepare(Search *search, guint commit)
{
    ProbeOutcome outcome = search->prober->prepare(search->prober->data, commit);
    search->is_stopped |= outcome == PROBE_STOPPED;
    search->is_unusable[commit] |= outcome == PROBE_BROKEN;
    return outcome == PROBE_READY;
}

static gboolean prepare_pair(Search *search, const guint pair[2])
{
    if (!prepare(search, pair[0]))
        return FALSE;
    return prepare(search, pair[1]);
}

static Shift shift_of(const GArray *differences)
{
    g_autofree double *copy = g_memdup2(differences->data, differences->len * sizeof(double));
    return shift_from_pairs(noise_of_differences(copy, differences->len).trimmed);
}

static BisectionChange change_of(const Search *search, const GArray *differences)
{
    Percentages size = {NAN, NAN, NAN};
    if (search->scale == IN_LOGARITHMS && differences->len >= 2)
        size = shift_percentages(shift_of(differences), search->criteria.confidence / 100);
    return (BisectionChange){
        .change = size.change, .low = size.low, .high = size.high, .rounds = differences->len};
}

/*
 * Measures two commits until they are shown to differ, or to differ by less than TOO_SMALL. With a
 * SIGN, only a difference that way counts.
 */
static gboolean tell_apart(Search *search, const guint pair[2], double sign, double too_small,
                           GArray *differences)
{
    Better better = BETTER_NEITHER;
    if (sign)
        better = sign > 0 ? BETTER_LOWER : BETTER_HIGHER;
    for (double values[2]; differences->len < MOST_ROUNDS && run_round(search, pair, 2, values);) {
        double difference = values[1] - values[0];
        g_array_append_val(differences, difference);
        if (differences->len < LEAST_ROUNDS)
            continue;
        double margin = search->scale == IN_LOGARITHMS || sign ? too_small : 0;
        Verdict verdict =
            judge(judge_grounds_of_shift(shift_of(differences), better, margin), ALPHA);
        if (verdict != VERDICT_SUSPECT && verdict != VERDICT_INCONCLUSIVE)
            return verdict == VERDICT_CHANGED || verdict == VERDICT_REGRESSION;
    }
    return FALSE;
}

/* A sequential probability ratio test. Both ends are in every round, so that drift cancels. */
static Likeness classify(Search *search, guint commit, double enough)
{
    const guint commits[] = {0, search->last, commit};
    double evidence = 0, values[3];
    if (!prepare(search, commit))
        return LIKE_NEITHER;
    for (int round = 0; round < MOST_ROUNDS && fabs(evidence) < enough; round++) {
        if (!run_round(search, commits, 3, values))
            return LIKE_NEITHER;
        double gap = values[1] - values[0];
        g_array_append_val(search->gaps, gap);
        Shift ends = shift_of(search->gaps);
        /* A gap has twice the variance of a run, and a run less the mean of two has 1.5 times. */
        double variance = 0.75 * ends.error * ends.error * search->gaps->len;
        double towards_bad = (values[2] - (values[0] + values[1]) / 2) * ends.estimate;
        evidence += CLAMP(towards_bad / (variance + G_MINDOUBLE), -MOST_EVIDENCE_OF_A_ROUND,
                          MOST_EVIDENCE_OF_A_ROUND);
    }
    return evidence > 0 ? LIKE_BAD : LIKE_GOOD;
}

/* The usable commit between BEFORE and AFTER that is nearest the middle, or 0. */
static guint choose_commit(const Search *search, guint before, guint after)
{
    guint best = 0;
    double middle = (before + after) / 2.0;
    for (guint i = before + 1; i < after; i++)
        if (!search->is_unusable[i] && (!best || fabs(i - middle) < fabs(best - middle)))
            best = i;
    return best;
}

static gboolean cannot_go_on(const Search *search)
{
    return search->is_stopped || search->is_unusable[0] || search->is_unusable[search->last];
}

/* Sets RESULT if fresh runs confirm a change across PAIR. */
static void confirm(Search *search, const guint pair[2], Bisection *result)
{
    if (cannot_go_on(search) || !prepare_pair(search, pair))
        return;
    double whole = shift_of(search->gaps).estimate;
    g_autoptr(GArray) differences = g_array_new(FALSE, FALSE, sizeof(double));
    /*
     * The pair must show a third of the whole change. Otherwise, where many commits each lose a
     * little, enough rounds would confirm any of them as the culprit.
     */
    if (!tell_apart(search, pair, copysign(1, whole), fabs(whole) / 3, differences))
        return;
    result->outcome = pair[1] - pair[0] == 1 ? BISECTION_FOUND : BISECTION_BLOCKED;
    result->before = pair[0];
    result->after = pair[1];
    result->step = change_of(search, differences);
}

static void attempt(Search *search, double enough, Bisection *result)
{
    guint pair[2] = {0, search->last};
    for (guint commit;
         !cannot_go_on(search) && (commit = choose_commit(search, pair[0], pair[1]));) {
        Likeness likeness = classify(search, commit, enough);
        if (likeness != LIKE_NEITHER)
            pair[likeness == LIKE_BAD] = commit;
    }
    confirm(search, pair, result);
}

/* Accepts COMMIT only if it explains over half of the change. Otherwise the search must go on. */
static void try_suspect(Search *search, guint commit, Bisection *result)
{
    Bisection tried = *result;
    confirm(search, (const guint[]){commit - 1, commit}, &tried);
    if (percent_distance(tried.step.change) > fabs(shift_of(search->gaps).estimate) / 2)
        *result = tried;
}

Bisection bisection_run(guint count, const Prober *prober, Criteria criteria)
{
    g_assert(count >= 2);
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree gboolean *is_unusable = g_new0(gboolean, count);
    Search search = {.prober = prober,
                     .criteria = criteria,
                     .last = count - 1,
                     .gaps = gaps,
                     .is_unusable = is_unusable};
    Bisection result = {
        .outcome = BISECTION_ENDS_ALIKE, .after = search.last, .step = {NAN, NAN, NAN}};
    const guint ends[] = {0, search.last};
    if (prepare_pair(&search, ends) &&
        tell_apart(&search, ends, 0, log1p(criteria.margin / 100), gaps))
        result.outcome = BISECTION_UNCONFIRMED;
    for (guint i = 0; prober->suspects && i < prober->suspects->len; i++)
        if (result.outcome == BISECTION_UNCONFIRMED)
            try_suspect(&search, g_array_index(prober->suspects, guint, i), &result);
    for (int i = 1; i <= ATTEMPTS && result.outcome == BISECTION_UNCONFIRMED; i++)
        attempt(&search, i * ENOUGH_EVIDENCE, &result);
    if (cannot_go_on(&search))
        result.outcome = search.is_stopped ? BISECTION_STOPPED : BISECTION_END_FAILS;
    result.ends = change_of(&search, gaps);
    return result;
}
