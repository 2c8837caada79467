#include "analysis/count_moves.h"
#include "analysis/review.h"
#include "model/crash.h"
#include "model/facts.h"
#include "model/reach.h"
#include "model/suite.h"
#include "reports/document/figures.h"
#include "reports/sections/highlights.h"
#include "reports/sections/reach.h"
#include "reports/sections/regress.h"
#include "reports/sections/review.h"

#include <math.h>
#include <string.h>

enum { MOST_NAMED = 5, MOST_FUNCTIONS = 2 };

/* With fewer cores, processes seldom wait for a lock that another holds while it runs. */
enum { CORES_FOR_CONTENTION = 16 };

static const char *title_of(const Study *study, const WorkloadOutcome *outcome)
{
    return study->sides->len > 2 ? text_intern("%s in %s", outcome->name, outcome->candidate)
                                 : outcome->name;
}

static void append_interval(GString *text, const Comparison *one)
{
    if (!isnan(one->low))
        g_string_append_printf(text, " (%s)",
                               display_interval_words(one->subject.metric, one->low, one->high));
}

/* "is 12% slower (+9.0% to +15.2%)", or for another metric, "has 8% lower TPS (...)". */
static void append_time(GString *text, const Comparison *time)
{
    const Metric *metric = time->subject.metric;
    const char *size = outcome_script(time) ? labels_get(time->subject.labels, LABEL_SIZE) : NULL;
    if (!metric_is_duration(metric))
        g_string_append_printf(text, " has %s %s",
                               display_change_words(metric, outcome_change(time)).text,
                               metric_title(metric));
    else if (display_is_factor(outcome_change(time)))
        g_string_append_printf(text, " is %s",
                               display_change_words(metric, outcome_change(time)).text);
    else
        g_string_append_printf(text, " takes %s %s time", display_size(outcome_change(time)).text,
                               outcome_change(time) > 0 ? "more" : "less");
    if (size)
        g_string_append_printf(text, " at size %s", size);
    append_interval(text, time);
}

/* The functions that moved most in the direction of the whole count. */
static void append_functions(GString *text, const Comparison *count)
{
    g_autoptr(GPtrArray) moves = count_moves_of(count), names = g_ptr_array_new();
    double largest = 0;
    ARRAY_FOREACH(const CountMove, move, moves) {
        double own = (move->after - move->before) * copysign(1, count->change);
        largest = fmax(largest, own);
        if (own > largest / 4 && names->len < MOST_FUNCTIONS)
            g_ptr_array_add(names, (gpointer)move->function);
    }
    g_autofree char *list = text_list(names, "and", MOST_FUNCTIONS);
    if (names->len)
        g_string_append_printf(text, ", above all in %s", list);
}

static void append_count(GString *text, const Comparison *count)
{
    NumberText size = display_size(count->change);
    if (display_is_factor(count->change))
        g_string_append_printf(text, "%.*s times %s instructions", (int)strcspn(size.text, "x"),
                               size.text, count->change > 0 ? "the" : "fewer");
    else
        g_string_append_printf(text, "%s %s instructions", size.text,
                               count->change > 0 ? "more" : "fewer");
    append_functions(text, count);
}

static void append_growth(GString *text, const WorkloadOutcome *outcome)
{
    const GPtrArray *resized = outcome->resized;
    if (resized->len < 2)
        return;
    gboolean is_shown = outcome_growth(outcome) != 0;
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    ARRAY_FOREACH(const Comparison, one, resized) {
        is_shown |= verdict_is_change(one->verdict);
        g_ptr_array_add(sizes, (gpointer)labels_get(one->subject.labels, LABEL_SIZE));
    }
    if (!is_shown) {
        g_autofree char *list = text_list(sizes, "or", G_MAXINT);
        g_string_append_printf(text, " No loss in time is shown at the size %s.", list);
        return;
    }
    static const char *const openings[] = {"The loss shrinks with the size",
                                           "It is not shown to grow with the size",
                                           "The loss grows with the size"};
    g_string_append_printf(text, " %s:", openings[outcome_growth(outcome) + 1]);
    ARRAY_FOREACH(const Comparison, one, resized)
        g_string_append_printf(text, "%s %s at %s", one_index ? "," : "",
                               display_change_in(one->subject.metric, outcome_change(one)).text,
                               labels_get(one->subject.labels, LABEL_SIZE));
    g_string_append_c(text, '.');
}

static void append_by_clock(GString *text, const WorkloadOutcome *outcome)
{
    const Comparison *time = outcome_evidence(outcome), *count = outcome->count;
    append_time(text, time);
    if (count && verdict_is_change(count->verdict)) {
        g_string_append(text, outcome_change(time) * count->change > 0 ? ", with " : ", despite ");
        append_count(text, count);
        if (time != outcome->time)
            g_string_append(text, ", at its own size");
    } else if (count && count->verdict == VERDICT_NO_REGRESSION && fabs(count->change) < 1) {
        g_string_append(text, ", with as many instructions");
    }
    g_string_append_c(text, '.');
    if (time->reached == REACHED_NO)
        g_string_append(text, " It executes no changed line, so this may be chance.");
}

static void append_by_count(GString *text, const WorkloadOutcome *outcome)
{
    g_string_append(text, " executes ");
    append_count(text, outcome->count);
    g_string_append_c(text, '.');
    if (!outcome->time || isnan(outcome->time->p))
        return;
    g_string_append_printf(
        text, " The clock shows no clear change: %s",
        display_change_in(outcome->time->subject.metric, outcome_change(outcome->time)).text);
    append_interval(text, outcome->time);
    g_string_append_c(text, '.');
}

static const struct {
    const char *heading, *of_the_rest;
    void (*append)(GString *text, const WorkloadOutcome *outcome);
} kinds[] = {
    [OUTCOME_SLOWER] = {"Slower", "Also slower", append_by_clock},
    [OUTCOME_COSTLIER] = {"More work", "Also more work", append_by_count},
    [OUTCOME_FASTER] = {"Faster", "Also faster", append_by_clock},
    [OUTCOME_CHEAPER] = {"Less work", "Also less work", append_by_count},
    [OUTCOME_SUSPECT] = {"Perhaps slower", "Perhaps slower too", append_by_clock},
};

static guint add_kind(Document *document, const Study *study, const GPtrArray *outcomes,
                      OutcomeKind kind, guint most)
{
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    guint count = 0;
    ARRAY_FOREACH(const WorkloadOutcome, outcome, outcomes) {
        if (outcome_kind(outcome) != kind)
            continue;
        const Comparison *evidence = outcome_evidence(outcome);
        if (count++ >= most) {
            g_ptr_array_add(
                rest,
                (gpointer)text_intern(
                    "%s (%s)", title_of(study, outcome),
                    display_change_in(evidence->subject.metric, outcome_change(evidence)).text));
            continue;
        }
        g_autoptr(GString) text = g_string_new(title_of(study, outcome));
        kinds[kind].append(text, outcome);
        append_growth(text, outcome);
        document_add(document, BLOCK_BULLET, "%s: %s", kinds[kind].heading, text->str);
    }
    g_autofree char *list = text_list(rest, "and", MOST_NAMED);
    if (rest->len)
        document_add(document, BLOCK_BULLET, "%s: %s.",
                     most ? kinds[kind].of_the_rest : kinds[kind].heading, list);
    return count;
}

static void add_the_unchanged(Document *document, const Study *study, const GPtrArray *outcomes,
                              gboolean has_findings)
{
    guint timed = 0, cleared = 0;
    const WorkloadOutcome *worst = NULL;
    ARRAY_FOREACH(const WorkloadOutcome, outcome, outcomes) {
        if (outcome_kind(outcome) != OUTCOME_NO_CHANGE || !outcome->time || isnan(outcome->time->p))
            continue;
        timed++;
        cleared += outcome->time->verdict == VERDICT_NO_REGRESSION;
        if (outcome->time->worst_loss > (worst ? worst->time->worst_loss : 0))
            worst = outcome;
    }
    if (timed == 0)
        return;
    const char *what = study->sides->len > 2 ? "comparison" : "workload";
    g_autoptr(GString) text = g_string_new(NULL);
    if (has_findings)
        g_string_printf(text, "The clock shows no change in the %u other timed %s%s.", timed, what,
                        text_plural(timed));
    else
        g_string_printf(text, "Nothing is shown to be slower or faster, in %u timed %s%s.", timed,
                        what, text_plural(timed));
    if (cleared)
        g_string_append_printf(text, " A loss of over %s%% is ruled out for %s.",
                               number_exact(study->options.criteria.margin).text,
                               cleared == timed ? "each" : text_intern("%u of them", cleared));
    if (worst)
        g_string_append_printf(text, " The largest loss that is not ruled out is %s, for %s.",
                               display_size(worst->time->worst_loss).text, title_of(study, worst));
    document_add(document, BLOCK_BULLET, "%s", text->str);
}

static void add_limits(Document *document, const Study *study)
{
    const Run *run = array_at(study->runs, 0);
    double cores = run && run->machine ? labels_get_number(run->machine->facts, FACT_CORES) : NAN;
    document_add(
        document, BLOCK_BULLET,
        "Not measured: %sthe cost of I/O, since the data is small and the library turns fsync off.",
        cores < CORES_FOR_CONTENTION
            ? text_intern("contention among many clients, which %.0f core%s cannot "
                          "show, and ",
                          cores, text_plural((gint64)cores))
            : "");
}

static void add_crashes(Document *document, const Study *study, const Variant *variant)
{
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    ARRAY_FOREACH(const Run, run, study->runs) {
        if (run->variant != variant || !run_facts(run, "", FACTS_CRASH))
            continue;
        const char *place = review_fatal_workload(run);
        if (!place)
            place = labels_get(run->labels, LABEL_WORKLOAD);
        array_add_once(places, place ? place : text_intern_string("a run of many scripts"));
    }
    g_autofree char *list = text_list(places, "and", MOST_NAMED);
    if (places->len)
        document_add(
            document, BLOCK_BULLET, "Crash: the server of %s crashed in %s.%s", variant->name, list,
            study->comparisons->len ? " What follows leaves out the runs that crashed." : "");
}

static const char *purpose_of(const char *instrument)
{
    if (!instrument)
        return "timed";
    return text_equal(instrument, INSTRUMENT_REACH) ? "traced" : "counted";
}

/*
 * Traces and counts are in no round, so "Runs left out" does not list their failures. Those of
 * timed runs belong here too if there is nothing else to tell.
 */
static void add_failed_probes(Document *document, const Study *study)
{
    guint count = 0;
    ARRAY_FOREACH(const Run, run, study->runs) {
        const RunDetails *details = run_details(run);
        const char *instrument = run_provenance(run)->instrument;
        if ((!instrument && study->comparisons->len) || !details->failure ||
            run_facts(run, "", FACTS_CRASH) || count++ >= REVIEW_MOST_TOLD)
            continue;
        document_add(document, BLOCK_BULLET, "Failed: %s, while it was %s: %.*s%s%s",
                     job_name(run->variant->name, run->labels), purpose_of(instrument),
                     (int)strcspn(details->failure, "\n"), details->failure,
                     details->note ? ". " : "", details->note ? details->note : "");
    }
    if (count > REVIEW_MOST_TOLD)
        document_add(document, BLOCK_BULLET, "Such runs failed %u times in all.", count);
}

static gboolean has_trace(const Study *study)
{
    ARRAY_FOREACH(const Run, run, study->runs)
        if (run_facts(run, "", FACTS_REACH))
            return TRUE;
    return FALSE;
}

void review_add_answer(Document *document, const Study *study)
{
    g_autoptr(GPtrArray) outcomes = review_outcomes(study);
    const Labels *facts = study->revision->facts;
    ARRAY_FOREACH(const Variant, variant, study->revision->variants)
        add_crashes(document, study, variant);
    add_failed_probes(document, study);
    regress_add_crashes(document, facts, BLOCK_BULLET);
    if (study->comparisons->len == 0) {
        document_add(document, BLOCK_BULLET,
                     "Failed runs left nothing to compare, so this says nothing about speed.");
        return;
    }
    highlights_add_opening(document, study, BLOCK_BULLET);
    guint slower = add_kind(document, study, outcomes, OUTCOME_SLOWER, REVIEW_MOST_TOLD);
    guint faster = add_kind(document, study, outcomes, OUTCOME_FASTER, REVIEW_MOST_TOLD);
    guint found = slower + faster;
    found += add_kind(document, study, outcomes, OUTCOME_COSTLIER, slower ? 1 : REVIEW_MOST_TOLD);
    found += add_kind(document, study, outcomes, OUTCOME_CHEAPER, faster ? 0 : REVIEW_MOST_TOLD);
    add_the_unchanged(document, study, outcomes, found > 0);
    add_kind(document, study, outcomes, OUTCOME_SUSPECT, 0);
    regress_add_plans(document, facts, BLOCK_BULLET);
    g_autoptr(GPtrArray) measured = g_ptr_array_new();
    ARRAY_FOREACH(const WorkloadOutcome, outcome, outcomes)
        g_ptr_array_add(measured, (gpointer)outcome->name);
    reach_add_of_library(document, study, measured);
    if (!has_trace(study) && !study->options.where)
        document_add(document, BLOCK_BULLET,
                     "No changed line could be traced, so only the basic workloads were measured.");
    regress_add_reach(document, facts, BLOCK_BULLET);
    add_limits(document, study);
}
