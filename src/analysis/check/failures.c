/*
 * Checks that neither side failed far more than the other: in whole runs, in a command's
 * statements, or in pgbench's transactions. What fails is often quick, and what is left is not a
 * fair sample, so the figures of such a side flatter it.
 */
#include "analysis/check/validity.h"

#include "analysis/group/failed_runs.h"
#include "analysis/group/parts.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    FAR_MORE = 4,      /* "far more" is this many times the other side's rate */
    LEAST_MISHAPS = 2, /* one run may fail for any reason */
    MANY_MISHAPS = 5,  /* this many count, however many runs went well */
    LEAST_PERCENT_OF_RUNS = 20,
    LEAST_POINTS_OF_TRANSACTIONS = 2,
};

/* Whether someone has resumed the experiment since, and the round then went well. */
static gboolean was_mended(const Run *failed, const Side *good)
{
    const RunDetails *then = run_details(failed);
    for (guint i = 0; then->sequence && i < side_count(good); i++) {
        const Run *run = side_observation(good, i)->run;
        if (run->variant == failed->variant && run->round == failed->round &&
            run_details(run)->session != then->session &&
            run_details(run)->sequence > then->sequence)
            return TRUE;
    }
    return FALSE;
}

typedef struct {
    guint failed, attempts;
    const char *reason; /* of the first */
} Attempts;

static Attempts count_attempts(const FailedRuns *failures, const GroupCell *cell, const char *side)
{
    /* The cell also has the good runs that lost their partner. */
    const Side *good = cell_side(cell, side);
    g_autoptr(GPtrArray) runs = failed_runs_of(failures, cell, side);
    Attempts attempts = {0};
    ARRAY_FOREACH(const Run, run, runs)
        if (!was_mended(run, good) && attempts.failed++ == 0)
            attempts.reason = run_details(run)->failure;
    attempts.attempts = attempts.failed + side_count(good);
    return attempts;
}

static const char *first_line(const char *text)
{
    return text_intern_span(text, strcspn(text, "\n"));
}

static void check_failed_runs(const Study *study, const FailedRuns *failures,
                              Comparison *comparison)
{
    const char *names[] = {comparison->baseline->name, comparison->candidate->name};
    const GroupCell *cell = grouping_cell(study->grouping, &comparison->subject);
    Attempts sides[] = {count_attempts(failures, cell, names[0]),
                        count_attempts(failures, cell, names[1])};
    for (int s = 0; s < 2; s++) {
        Attempts own = sides[s], other = sides[!s];
        double share = (double)own.failed / own.attempts;
        if (own.failed >= LEAST_MISHAPS &&
            share >= FAR_MORE * (double)other.failed / other.attempts &&
            (100 * share >= LEAST_PERCENT_OF_RUNS || own.failed >= MANY_MISHAPS))
            comparison_add_finding(comparison, FINDING_ONE_SIDED_FAILURES,
                                   "%s failed in %u of %u runs, and %s in %u of %u (%s).", names[s],
                                   own.failed, own.attempts, names[!s], other.failed,
                                   other.attempts, first_line(own.reason));
    }
}

/* The ERRORs of a side's runs. */
typedef struct {
    double least, most, mean;
    guint runs; /* that had any */
    const char *first;
} Errors;

static Errors count_errors(const Side *side)
{
    Errors errors = {.least = INFINITY};
    for (guint i = 0; i < side_count(side); i++) {
        const Labels *facts = run_facts(side_observation(side, i)->run, NULL, FACTS_ERRORS);
        double count = fmax(labels_get_number(facts, ERRORS_COUNT), 0);
        errors.least = fmin(errors.least, count);
        errors.most = fmax(errors.most, count);
        errors.mean += count / side_count(side);
        if (count > 0 && errors.runs++ == 0)
            errors.first = labels_get(facts, ERRORS_FIRST);
    }
    return errors;
}

/*
 * Some scripts raise the same errors in every run, as at a DROP TABLE. If neither side's count
 * varies, even one more error is a real difference.
 */
static gboolean errs_far_more(Errors own, Errors other, guint runs)
{
    if (own.least == own.most && other.least == other.most)
        return own.least > other.most;
    return own.runs >= MIN(runs, LEAST_MISHAPS) && own.mean >= FAR_MORE * other.mean;
}

static void check_errors(Comparison *comparison)
{
    const Side *sides[] = {comparison->baseline, comparison->candidate};
    Errors errors[] = {count_errors(sides[0]), count_errors(sides[1])};
    for (int s = 0; s < 2; s++) {
        if (errors[s].runs == 0)
            continue;
        const char *first = errors[s].first ? first_line(errors[s].first) : "no message";
        double total = round(errors[s].mean * side_count(sides[s]));
        if (errs_far_more(errors[s], errors[!s], side_count(sides[s])))
            comparison_add_finding(
                comparison, FINDING_ONE_SIDED_ERRORS,
                "%s raised %.0f ERROR%s in the measured commands, and %s %.0f (%s).",
                sides[s]->name, total, text_plural((guint)total), sides[!s]->name,
                round(errors[!s].mean * side_count(sides[!s])), first);
        else
            comparison_add_finding(comparison, FINDING_SERVER_ERRORS,
                                   "The commands of %s ran into an ERROR in %u of %u runs (%s).",
                                   sides[s]->name, errors[s].runs, side_count(sides[s]), first);
    }
}

/* Of all the transactions that were tried; NaN if the logs do not count both kinds. */
static double percent_failed(const Side *side, const char *failed, const char *processed)
{
    double bad = NAN, good = NAN;
    for (guint i = 0; i < side_count(side); i++)
        FIGURES_FOREACH(figure, parts_whole_run(side_observation(side, i)->run)) {
            if (figure->metric->name == failed)
                bad = fmax(bad, 0) + figure->value;
            else if (figure->metric->name == processed)
                good = fmax(good, 0) + figure->value;
        }
    return 100 * bad / (bad + good);
}

static void check_transactions(Comparison *comparison)
{
    const char *failed = text_intern_string("failed"), *processed = text_intern_string("processed");
    /* Failed transactions distort other figures, but their own number can still be compared. */
    if (comparison->subject.metric->name == failed ||
        !findings_find(comparison->findings, FINDING_FAILED_TRANSACTIONS, NULL))
        return;
    const Side *sides[] = {comparison->baseline, comparison->candidate};
    double percent[] = {percent_failed(sides[0], failed, processed),
                        percent_failed(sides[1], failed, processed)};
    for (int s = 0; s < 2; s++)
        if (percent[s] - percent[!s] >= LEAST_POINTS_OF_TRANSACTIONS &&
            percent[s] >= 2 * percent[!s])
            comparison_add_finding(comparison, FINDING_ONE_SIDED_FAILED_TRANSACTIONS,
                                   "%s failed %s%% of its transactions, and %s %s%%.",
                                   sides[s]->name, number_fixed(percent[s], 1).text,
                                   sides[!s]->name, number_fixed(percent[!s], 1).text);
}

void validity_check_failures(const Study *study)
{
    g_autoptr(FailedRuns) failures = failed_runs_new(study->grouping);
    ARRAY_FOREACH(Comparison, comparison, study->all_comparisons) {
        if (!failed_runs_are_none(failures))
            check_failed_runs(study, failures, comparison);
        if (comparison->baseline->has_details || comparison->candidate->has_details)
            check_errors(comparison);
        check_transactions(comparison);
    }
}
