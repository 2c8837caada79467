#include "analysis/check/validity.h"

#include "analysis/blame.h"
#include "analysis/check/counts.h"
#include "analysis/estimate/noise.h"
#include "analysis/estimate/rounding.h"
#include "analysis/reach.h"
#include "base/text.h"
#include "model/servers.h"

#include <math.h>

static void check_noise(const Study *study, Comparison *comparison)
{
    if (isnan(comparison->p))
        return;
    if (rounding_dominates(comparison, study->options.criteria))
        comparison_add_finding(comparison, FINDING_COARSE_TIMER,
                               "The values vary by less than their timer's step, so the interval "
                               "allows for rounding, which more runs do not narrow.");
    else if (comparison->shift.error == 0)
        comparison_add_finding(comparison, FINDING_NO_NOISE,
                               "The values show no noise, so the interval is a single point.");
}

static void check_hollow_gain(Comparison *comparison)
{
    if (isnan(comparison->p) || !comparison_has_hollow_gain(comparison))
        return;
    /*
     * Warn only if the interval excludes zero. Near zero, the two estimates differ in sign by
     * chance.
     */
    if (comparison->low * comparison->high > 0)
        comparison_add_finding(comparison, FINDING_HOLLOW_GAIN,
                               "Most runs of %s gain, but the few that trimming leaves out lose "
                               "more than that, so this is no improvement.",
                               comparison->candidate->name);
}

static void check_lopsided_noise(const Study *study, Comparison *comparison)
{
    double alpha = 1 - study->options.criteria.confidence / 100;
    if (!(comparison->q < alpha) || !noise_is_lopsided(comparison))
        return;
    Shift of_medians = comparison->shift;
    of_medians.estimate = scale_apply(comparison->scale, comparison->candidate->median) -
                          scale_apply(comparison->scale, comparison->baseline->median);
    if (shift_p_value(comparison->untrimmed_shift) >= alpha || shift_p_value(of_medians) >= alpha)
        comparison_add_finding(
            comparison, FINDING_LOPSIDED_NOISE,
            "One side is far noisier than the other, and the means or the medians do not show this "
            "change. It may be in the shape of the noise, not in the level.");
}

static void pass_on_notes(Comparison *comparison, const Side *side)
{
    for (guint i = 0; side->has_details && i < side_count(side); i++) {
        const char *note = run_details(side_observation(side, i)->run)->note;
        if (note)
            comparison_add_finding(comparison, FINDING_RUN_NOTE, "%s", note);
    }
}

/*
 * Whether a difference in PARAMETER makes a comparison invalid. A run's length does not, and nor
 * does anything that an experiment file declared.
 */
static gboolean changes_the_work(const Run *run, const char *parameter)
{
    return !run_details(run)->sequence &&
           text_find_word(parameter, WORDS("seconds", "transactions", "repeat")) < 0;
}

/*
 * A benchmark's parameters are normally labels, so runs that differ in them are never compared.
 * Where the user has declared the case they are not, and only this check sees a difference.
 */
static void check_parameters(const Study *study, Comparison *comparison)
{
    const char *node = comparison->subject.node;
    const Run *first = side_observation(comparison->baseline, 0)->run;
    const Labels *expected = run_facts(first, node, FACTS_PARAMETERS);
    const Side *sides[] = {comparison->baseline, comparison->candidate};
    for (int s = 0; s < 2 && expected; s++)
        for (guint i = 0; i < side_count(sides[s]); i++) {
            const Run *run = side_observation(sides[s], i)->run;
            const Labels *found = run_facts(run, node, FACTS_PARAMETERS);
            if (!found || found == expected)
                continue;
            LABELS_FOREACH(label, labels_merge(labels_except(found, expected),
                                               labels_except(expected, found))) {
                const char *ours = labels_get(expected, label.key),
                           *theirs = labels_get(found, label.key);
                gboolean is_compared =
                    labels_get(g_hash_table_lookup(study->grouping->side_labels, sides[s]->name),
                               label.key) != NULL;
                if (is_compared || study_options_ignore(&study->options, label.key) ||
                    (study->grouping->script_note && text_equal(label.key, "script")))
                    continue;
                Finding *finding = comparison_add_finding(
                    comparison, FINDING_DIFFERENT_PARAMETERS,
                    "The runs differ in %s: %s for %s, but %s in a run of %s.", label.key,
                    ours ? ours : "not given", sides[0]->name, theirs ? theirs : "not given",
                    sides[s]->name);
                if (changes_the_work(run, label.key)) {
                    finding->severity = SEVERITY_INVALID;
                    finding->hint = text_intern("Make it the same, or a label. If it is what the "
                                                "sides are meant to differ in, add --ignore %s.",
                                                label.key);
                }
            }
        }
}

static void check_own_servers(const Study *study, Comparison *comparison)
{
    const Run *before = side_observation(comparison->baseline, 0)->run,
              *after = side_observation(comparison->candidate, 0)->run;
    if (before->variant == after->variant ||
        revision_is_control(study->revision, after->variant->name))
        return;
    ARRAY_FOREACH(const RunFacts, server, run_details(before)->facts)
        if (text_equal(server->kind, FACTS_SERVER) &&
            run_facts(after, server->node, FACTS_SERVER) == server->facts)
            comparison_add_finding(comparison, FINDING_SAME_SERVER,
                                   "%s and %s used one and the same server%s%s, which was already "
                                   "running, so no difference is due to that server's build.",
                                   before->variant->name, after->variant->name,
                                   *server->node ? " as node " : "", server->node);
}

void validity_check(Study *study)
{
    validity_check_setup(study);
    validity_check_workload(study);
    validity_check_failures(study);
    reach_check(study);
    ARRAY_FOREACH(Comparison, comparison, study->all_comparisons) {
        if (comparison->is_count)
            continue;
        validity_check_results(study, comparison);
        validity_check_turns(study, comparison);
        if (study->grouping->script_note)
            comparison_add_finding(comparison, FINDING_DIFFERENT_SCRIPTS, "%s",
                                   study->grouping->script_note);
        check_parameters(study, comparison);
        check_own_servers(study, comparison);
        check_noise(study, comparison);
        check_hollow_gain(comparison);
        check_lopsided_noise(study, comparison);
        validity_check_shape(study, comparison);
        blame_check(study, comparison);
        pass_on_notes(comparison, comparison->baseline);
        pass_on_notes(comparison, comparison->candidate);
    }
    counts_check(study);
}
