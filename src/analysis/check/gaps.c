#include "analysis/check/gaps.h"

#include "analysis/group/mismatch.h"
#include "analysis/group/parts.h"
#include "analysis/group/selection.h"
#include "base/error.h"
#include "base/text.h"
#include "model/facts.h"

#include <math.h>
#include <string.h>

enum { MOST_LISTED = 4 };

typedef struct {
    const Study *study;
    GHashTable
        *runs; /* by the key of a case and side: a Run that counts, or else the first to fail */
    GPtrArray *causes, *hints;
    gboolean has_more; /* there are more gaps than are listed */
} Gaps;

gboolean gaps_watches(const StudyOptions *options, const Metric *metric)
{
    return array_length(options->metrics) ? selection_has_metric(options, metric) : metric->primary;
}

gboolean gaps_counts(const Study *study, const Comparison *comparison)
{
    return gaps_watches(&study->options, comparison->subject.metric) &&
           !revision_is_control(study->revision, comparison->candidate->name);
}

gboolean gaps_lacks_direction(const Metric *metric, Verdict verdict)
{
    return verdict == VERDICT_CHANGED && metric->better == BETTER_UNSTATED;
}

static char *key_of(const Subject *subject, const char *side)
{
    return g_strdup_printf("%p %p %s", (const void *)subject->labels,
                           (const void *)subject->machine, side);
}

const char *gaps_title(const Subject *subject)
{
    const char *title = subject->metric ? metric_title(subject->metric) : "the case";
    if (!text_is_empty(subject->node))
        title = text_intern("%s on %s", title, subject->node);
    return subject->labels ? text_intern("%s with %s", title, labels_text(subject->labels)) : title;
}

static const Run *run_of(const Gaps *gaps, const Subject *subject, const char *side)
{
    g_autofree char *key = key_of(subject, side);
    return g_hash_table_lookup(gaps->runs, key);
}

static void add_sentence(Gaps *gaps, const char *sentence, const char *hint)
{
    if (gaps->causes->len == MOST_LISTED && !g_ptr_array_find(gaps->causes, sentence, NULL)) {
        gaps->has_more = TRUE;
        return;
    }
    array_add_once(gaps->causes, sentence);
    array_add_once(gaps->hints, text_intern_string(hint));
}

static void add(Gaps *gaps, const Subject *subject, const char *cause, const char *hint)
{
    add_sentence(gaps, text_intern("No verdict on %s: %s.", gaps_title(subject), cause), hint);
}

static void add_failure(Gaps *gaps, const Subject *subject, const Run *run)
{
    const char *reason = run_details(run)->failure;
    add(gaps, subject,
        text_intern("the runs of %s failed (%.*s)", study_side_of(gaps->study, run),
                    (int)strcspn(reason, "\n"), reason),
        "Run the case again, or name the other cases with --where.");
}

/* A label, or "machine", that alone keeps a cell with only SIDE apart from CELL; or NULL. */
static const char *find_near_miss(const Gaps *gaps, const GroupCell *cell, const char *side,
                                  const char **value)
{
    const Labels *ours = mismatch_describe_subject(&cell->subject);
    const char *present = ((const Side *)cell->sides->pdata[0])->name;
    ARRAY_FOREACH(const GroupCell, other, gaps->study->grouping->cells) {
        if (other->subject.metric != cell->subject.metric ||
            other->subject.node != cell->subject.node || !cell_side(other, side) ||
            cell_side(other, present))
            continue;
        const Labels *theirs = mismatch_describe_subject(&other->subject);
        const Labels *apart =
            labels_merge(labels_except(ours, theirs), labels_except(theirs, ours));
        if (labels_count(apart) == 1)
            LABELS_FOREACH(label, apart) {
                *value = labels_get(theirs, label.key);
                return label.key;
            }
    }
    return NULL;
}

static void add_missing_side(Gaps *gaps, const GroupCell *cell, const char *side)
{
    const Subject *subject = &cell->subject;
    const Run *run = run_of(gaps, subject, side);
    const char *value = NULL, *key = run ? NULL : find_near_miss(gaps, cell, side, &value);
    if (run && run_is_ok(run))
        add(gaps, subject, text_intern("the runs of %s lack that figure", side),
            "Name the metrics to judge with --metric, or the nodes with --where.");
    else if (run && parts_failed(run))
        return; /* check_failed_parts() reports this one */
    else if (run)
        add_failure(gaps, subject, run);
    else if (key)
        add(gaps, subject, text_intern("%s is %s for %s", key, value ? value : "not given", side),
            text_intern("If the sides mean the same, give them the same %s. If it makes no "
                        "difference, add --ignore %s.",
                        key, key));
    else
        add(gaps, subject, text_intern("%s has no such run that counts", side),
            "Add the runs, or name the other cases or variants with --where.");
}

static void check_cell(Gaps *gaps, const GroupCell *cell)
{
    const Study *study = gaps->study;
    const Side *baseline = cell_side(cell, study_baseline(study));
    ARRAY_FOREACH(const char, name, study->declared_sides) {
        if (name_index == 0 || revision_is_control(study->revision, name) ||
            !grouping_is_wanted(&study->options, &cell->subject, name))
            continue;
        const Side *candidate = cell_side(cell, name);
        if (baseline && candidate) {
            const Side *fewer = side_count(baseline) < side_count(candidate) ? baseline : candidate;
            if (side_count(fewer) < 2 && !side_is_count(fewer))
                add(gaps, &cell->subject,
                    text_intern("%s has only one run that counts", fewer->name),
                    "A verdict takes two runs a side. Add runs, as with --rounds, or name the "
                    "other cases with --where.");
        } else if (baseline || candidate) {
            add_missing_side(gaps, cell, baseline ? name : study_baseline(study));
        }
    }
}

static void index_runs(Gaps *gaps)
{
    ARRAY_FOREACH(const Run, run, gaps->study->runs) {
        const char *side = study_side_of(gaps->study, run);
        if (!side || run_exclusion(run))
            continue;
        Subject subject = grouping_case_of(gaps->study->grouping, run);
        if (run_is_ok(run) || !run_of(gaps, &subject, side))
            g_hash_table_insert(gaps->runs, key_of(&subject, side), (gpointer)run);
    }
}

/* These runs are in no cell, as when a case failed on every side. */
static void check_runs_left_out(Gaps *gaps)
{
    const Study *study = gaps->study;
    const Labels *parts = parts_asked_for(study->runs, study->options.where);
    ARRAY_FOREACH(const Run, run, study->runs) {
        const char *side = study_side_of(study, run);
        Subject subject = grouping_case_of(study->grouping, run), with_parts = subject;
        if (parts && !run_is_ok(run))
            with_parts.labels = labels_merge(parts, subject.labels);
        if ((side && run_is_ok(run)) || run_exclusion(run) || parts_is_remainder(run) ||
            parts_failed(run) || revision_is_control(study->revision, run->variant->name) ||
            !grouping_is_wanted(&study->options, &with_parts, side))
            continue;
        if (!side)
            add(gaps, &subject, "it lacks a label to compare along",
                "Name the sides to judge with --where.");
        else if (!run_is_ok(run_of(gaps, &subject, side)))
            add_failure(gaps, &subject, run);
    }
}

/* One failure of a query leaves a gap, since the runs that did not time out are its fastest. */
static void check_failed_parts(Gaps *gaps)
{
    const Study *study = gaps->study;
    ARRAY_FOREACH(const Run, run, study->runs) {
        const Part *part = parts_failed(run);
        if (!part || !gaps_watches(&study->options, part->metric) ||
            revision_is_control(study->revision, run->variant->name))
            continue;
        Subject subject = grouping_case_of(study->grouping, run);
        subject.metric = part->metric;
        subject.node = part->node;
        const char *side = study_side_of(study, run), *reason = run_details(run)->failure;
        if (side && grouping_is_wanted(&study->options, &subject,
                                       side == study_baseline(study) ? NULL : side))
            add(gaps, &subject,
                text_intern("it failed for %s (%.*s)", side, (int)strcspn(reason, "\n"), reason),
                "Mend what failed, or name the other cases with --where.");
    }
}

/*
 * A finding can turn a regression into an open verdict, and that must not get it through a gate.
 * The exception is a change that fresh rounds did not show again.
 */
static void check_comparison(Gaps *gaps, const Comparison *one)
{
    const Finding *obstacle = one->obstacle;
    if (obstacle && obstacle->code != FINDING_NOT_REPEATED &&
        (one->verdict == VERDICT_INVALID || isinf(obstacle->bias) ||
         one->bare_verdict == VERDICT_REGRESSION || one->bare_verdict == VERDICT_CHANGED))
        add_sentence(gaps,
                     text_intern("The verdict on %s is %s. %s", gaps_title(&one->subject),
                                 verdict_name(one->verdict), obstacle->text),
                     obstacle->hint);
    else if (gaps_lacks_direction(one->subject.metric, one->verdict))
        add(gaps, &one->subject, "it changed, and nothing says which way is better",
            GAPS_DIRECTION_HINT);
}

static gboolean watches_any(const Study *study)
{
    ARRAY_FOREACH(const Panel, panel, study->panels)
        if (gaps_watches(&study->options, panel->metric))
            return TRUE;
    return FALSE;
}

gboolean gaps_check(const Study *study, GError **error)
{
    g_autoptr(GHashTable) runs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) causes = g_ptr_array_new();
    g_autoptr(GPtrArray) hints = g_ptr_array_new();
    Gaps gaps = {.study = study, .runs = runs, .causes = causes, .hints = hints};
    index_runs(&gaps);
    check_failed_parts(&gaps);
    ARRAY_FOREACH(const Comparison, one, study->comparisons)
        if (gaps_counts(study, one))
            check_comparison(&gaps, one);
    ARRAY_FOREACH(const GroupCell, cell, study->grouping->cells)
        if (!gaps.has_more && gaps_watches(&study->options, cell->subject.metric))
            check_cell(&gaps, cell);
    if (causes->len == 0)
        check_runs_left_out(&gaps);
    if (causes->len == 0 && !watches_any(study))
        add(&gaps, &(Subject){0}, "no primary metric is compared",
            "Name the metrics to judge with --metric.");
    if (causes->len == 0)
        return TRUE;

    const char *title = revision_title(study->revision);
    error_input(error, "not every case%s%s could be judged", title ? " of " : "",
                title ? title : "");
    ARRAY_FOREACH(const char, cause, causes)
        error_detail(error, "%s", cause);
    if (gaps.has_more)
        error_detail(error, "There are more.");
    ARRAY_FOREACH(const char, hint, hints)
        error_hint(error, "%s", hint);
    return FALSE;
}

char *gaps_missing_cases(const Study *study)
{
    double planned = labels_get_number(study->revision->facts, FACT_CASES);
    g_autoptr(GHashTable) cases = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Run, run, planned > 0 ? study->runs : NULL)
        if (run->variant->revision == study->revision)
            g_hash_table_add(cases, (gpointer)parts_whole_run(run)->labels);
    if (g_hash_table_size(cases) < planned)
        return g_strdup_printf(
            "There are runs for only %u of the %.0f cases: a shard is missing, or "
            "the experiment did not finish.",
            g_hash_table_size(cases), planned);
    return NULL;
}
