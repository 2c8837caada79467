#include "analysis/analyse.h"

#include "analysis/check/counts.h"
#include "analysis/check/validity.h"
#include "analysis/estimate/estimator.h"
#include "analysis/estimate/family.h"
#include "analysis/estimate/link_order.h"
#include "analysis/estimate/pooled_variance.h"
#include "analysis/group/alignment.h"
#include "analysis/group/counted_runs.h"
#include "analysis/group/mismatch.h"
#include "analysis/group/parts.h"
#include "analysis/group/rounds.h"
#include "analysis/group/selection.h"
#include "analysis/group/stack.h"
#include "analysis/judge.h"
#include "analysis/reach.h"
#include "base/error.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/names.h"

/* Takes the runs of the newest revision, and returns the names of their variants. */
static GPtrArray *select_runs(Study *study, const Results *results)
{
    gboolean pools = study_options_ignore(&study->options, "revision");
    GPtrArray *variants = g_ptr_array_new();
    guint others = 0;
    ARRAY_FOREACH(const Revision, revision, results->revisions)
        if (pools || revision == study->revision)
            ARRAY_FOREACH(const Variant, variant, revision->variants)
                array_add_once(variants, variant->name);
        else
            others += revision->variants->len > 0;
    if (others == 0)
        g_ptr_array_extend(study->runs, results->runs, NULL, NULL);
    ARRAY_FOREACH(Run, run, others ? results->runs : NULL)
        if (run->variant->revision == study->revision)
            g_ptr_array_add(study->runs, run);
    names_order_versions(variants);
    if (others) {
        const char *title = revision_title(study->revision);
        study_note(study,
                   "This is the newest of %u revisions%s%s. Import them to "
                   "keep each, or pool them with --ignore revision.",
                   others + 1, title ? ", " : "", title ? title : "");
    }
    return variants;
}

/* Whether TEXT names SIDE: as it is written, by its labels in any order, or by its only value. */
static gboolean names_side(const Study *study, const char *text, const char *side)
{
    const Labels *labels = g_hash_table_lookup(study->grouping->side_labels, side), *named = NULL;
    if (text_equal(text, side) || !labels)
        return text_equal(text, side);
    g_auto(GStrv) pairs = g_strsplit(text, ",", -1);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) parts = g_strsplit(g_strstrip(*pair), "=", 2);
        if (parts[0])
            named = parts[1] ? labels_with(named, parts[0], parts[1])
                             : labels_with(named, study->options.by->pdata[0], parts[0]);
    }
    return named == labels;
}

static const char *choose_baseline(const Study *study, GError **error)
{
    const GPtrArray *sides = study->grouping->sides;
    const char *wanted = study->options.baseline;
    /* An experiment file declares its baseline, since it runs the sides in shuffled order. */
    const char *declared = wanted ? wanted : labels_get(study->revision->facts, FACT_BASELINE);
    ARRAY_FOREACH(const char, side, sides)
        if (declared && names_side(study, declared, side))
            return side;
    if (wanted) {
        error_input(error, "the baseline \"%s\" has no runs", wanted);
        error_suggest(error, wanted, sides);
        return NULL;
    }
    const char *baseline = array_at(sides, 0);
    ARRAY_FOREACH(const char, side, sides)
        if (name_is_better_baseline(side, baseline))
            baseline = side;
    if (!baseline)
        error_input(error, "nothing to compare: no run has all the labels to compare along");
    return baseline;
}

static void estimate_cell(Study *study, const GroupCell *cell, const Families *families,
                          GPtrArray *family)
{
    const StudyOptions *options = &study->options;
    const Side *baseline = cell_side(cell, study_baseline(study));
    gboolean is_asked_for = selection_has_metric(options, cell->subject.metric);
    const Side *before = baseline;
    ARRAY_FOREACH(const char, side, study->grouping->sides) {
        const Side *candidate = cell_side(cell, side);
        if (!candidate || candidate == baseline ||
            (options->only_candidate && side != options->only_candidate))
            continue;
        /* Tables and charts show a baseline once for all the candidates that share its Side. */
        const Side *shared = rounds_shared_with(baseline, candidate, options->criteria);
        before = side_has_same_runs(shared, before) ? before : shared;
        Comparison *comparison = estimator_find_shift(
            cell->subject, before, rounds_shared_with(candidate, baseline, options->criteria),
            options->criteria, !options->never_pair);
        if (!study->shares_noise)
            estimator_conclude(comparison, options->criteria);
        comparison->family = family_of(families, cell->subject.metric);
        comparison->measure = family_measure_of(families, cell->subject.metric);
        g_ptr_array_add(is_asked_for ? study->all_comparisons : study->relatives, comparison);
        g_ptr_array_add(family, comparison);
    }
}

/*
 * Returns an array of Comparison for each family that has a metric that was asked for. Every
 * member counts towards the q values, whether or not it will be shown.
 */
static GPtrArray *estimate_all(Study *study)
{
    g_autoptr(Families) families = families_new(study->grouping, study->shares_noise);
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    ARRAY_FOREACH(const GroupCell, cell, study->grouping->cells) {
        const char *name = family_of(families, cell->subject.metric);
        if (g_hash_table_contains(by_name, name) ||
            !selection_has_metric(&study->options, cell->subject.metric))
            continue;
        GPtrArray *family = g_ptr_array_new();
        g_ptr_array_add(all, family);
        g_hash_table_insert(by_name, (gpointer)name, family);
    }
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    g_autoptr(GPtrArray) sides = g_ptr_array_new();
    ARRAY_FOREACH(GroupCell, cell, study->grouping->cells)
        if (g_hash_table_contains(by_name, family_of(families, cell->subject.metric)) &&
            cell_side(cell, study_baseline(study))) {
            g_ptr_array_add(cells, cell);
            g_ptr_array_extend(sides, cell->sides, NULL, NULL);
        }
    sides_summarise(sides, study->options.criteria);
    ARRAY_FOREACH(const GroupCell, cell, cells)
        estimate_cell(study, cell, families,
                      g_hash_table_lookup(by_name, family_of(families, cell->subject.metric)));
    return all;
}

/*
 * Whether FINDING is on every comparison of the first one's kind. Counts of instructions seldom
 * share the warnings of times, and must not keep those from being given just once.
 */
static gboolean is_everywhere(const Study *study, const Finding *finding)
{
    const Comparison *first = study->comparisons->pdata[0];
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons)
        if (comparison->is_count == first->is_count &&
            !findings_find(comparison->findings, finding->code, finding->text))
            return FALSE;
    return TRUE;
}

static GPtrArray *general_findings(const Study *study)
{
    GPtrArray *general = g_ptr_array_new();
    const Comparison *first = study->comparisons->pdata[0];
    ARRAY_FOREACH(Finding, finding, first->findings)
        if (is_everywhere(study, finding))
            g_ptr_array_add(general, finding);
    return general;
}

/* Sorts the runs of STUDY into cells, and chooses its baseline. */
static gboolean group_runs(Study *study, const GPtrArray *variants, GError **error)
{
    if (!study->revision || study->runs->len == 0) {
        error_input(error, "nothing to compare: there are no runs yet");
        return FALSE;
    }
    guint replaced = rounds_drop_replaced(study->runs);
    if (replaced)
        study_note(study, "%u run%s not counted, since a repeat of the whole round took %s place.",
                   replaced, replaced == 1 ? " is" : "s are", replaced == 1 ? "its" : "their");
    alignment_drop_shifted(study);
    if (study->runs->len == 0) {
        error_input(error, "nothing to compare: the logs have different statements");
        error_detail(error, "%s", (const char *)study->notes->pdata[study->notes->len - 1]);
        return FALSE;
    }
    parts_split(study->runs, &study->views);
    g_autoptr(GPtrArray) compared = counted_runs_join(study);
    if (!selection_check_labels(compared, &study->options, error))
        return FALSE;
    study->grouping = grouping_new(compared, variants, &study->options);
    const char *baseline = choose_baseline(study, error);
    if (!baseline || !selection_check_metrics(study->grouping, &study->options, error))
        return FALSE;
    g_ptr_array_add(study->sides, (gpointer)baseline);
    g_ptr_array_add(study->declared_sides, (gpointer)baseline);
    ARRAY_FOREACH(const char, side, study->grouping->sides)
        if (side != baseline)
            g_ptr_array_add(study->declared_sides, (gpointer)side);
    return TRUE;
}

/* Completes STARTED, whose runs have been selected. On failure it is freed. */
static Study *finish(Study *started, const GPtrArray *variants, GError **error)
{
    g_autoptr(Study) study = started;
    if (!group_runs(study, variants, error))
        return NULL;
    g_autoptr(GPtrArray) families = estimate_all(study);
    ARRAY_FOREACH(const GPtrArray, family, families) {
        if (study->shares_noise)
            pooled_variance_apply(study, family);
        family_adjust(family);
        if (study->shares_noise)
            family_set_certain_changes_aside(family, 1 - study->options.criteria.confidence / 100);
    }
    study->options.memory = NULL; /* the caller is about to free it */
    if (study->all_comparisons->len == 0) {
        mismatch_explain(study, error);
        ARRAY_FOREACH(const char, note, study->notes)
            error_detail(error, "%s", note);
        return NULL;
    }
    study_arrange_panels(study);
    if (study->comparisons->len == 0) {
        error_input(error, "nothing to compare: no comparison meets the conditions of --where");
        return NULL;
    }
    validity_check(study);
    ARRAY_FOREACH(const GPtrArray, family, families)
        judge_family(family, study->options.criteria);
    counts_compare_with_times(study);
    mismatch_add_notes(study);
    link_order_add_note(study);
    study->general_findings = general_findings(study);
    return g_steal_pointer(&study);
}

Study *study_new(const Results *results, const StudyOptions *options, GError **error)
{
    Study *study = study_start(results_newest_revision(results), options);
    g_autoptr(GPtrArray) variants = select_runs(study, results);
    counted_runs_choose_counter(study);
    if ((study = finish(study, variants, error)))
        study->patches = reach_of_patches(study);
    return study;
}

Study *study_without_comparisons(const Results *results, const StudyOptions *options)
{
    g_autoptr(Study) study = study_start(results_newest_revision(results), options);
    g_autoptr(GPtrArray) variants = select_runs(study, results);
    counted_runs_choose_counter(study);
    return group_runs(study, variants, NULL) ? g_steal_pointer(&study) : NULL;
}

/* Gives STUDY the RUNS of its revision, and returns the names of that revision's variants. */
static GPtrArray *take_runs(Study *study, const GPtrArray *runs)
{
    GPtrArray *variants = g_ptr_array_new();
    ARRAY_FOREACH(const Variant, variant, study->revision->variants)
        g_ptr_array_add(variants, (gpointer)variant->name);
    ARRAY_FOREACH(Run, run, runs)
        g_ptr_array_add(study->runs, run);
    return variants;
}

Study *study_of_revision(const Revision *revision, const GPtrArray *runs,
                         const StudyOptions *options, GError **error)
{
    Study *study = study_start(revision, options);
    g_autoptr(GPtrArray) variants = take_runs(study, runs);
    return finish(study, variants, error);
}

Study *study_of_revision_without_comparisons(const Revision *revision, const GPtrArray *runs,
                                             const StudyOptions *options)
{
    g_autoptr(Study) study = study_start(revision, options);
    g_autoptr(GPtrArray) variants = take_runs(study, runs);
    return group_runs(study, variants, NULL) ? g_steal_pointer(&study) : NULL;
}

Study *study_of_lone_side(const Results *results, const StudyOptions *options)
{
    g_autoptr(Study) study = study_start(results_newest_revision(results), options);
    ARRAY_FOREACH(Run, run, results->runs)
        if (run->variant->revision == study->revision && (run_is_ok(run) || run_has_counts(run))) {
            g_ptr_array_add(study->runs, run);
            array_add_once(study->declared_sides, run->variant->name);
        }
    if (study->declared_sides->len != 1 || array_length(study->options.by) || options->baseline)
        return NULL;
    parts_split(study->runs, &study->views);
    counted_runs_choose_counter(study);
    g_autoptr(GPtrArray) shown = counted_runs_join(study);
    study->grouping = grouping_new(shown, study->declared_sides, &study->options);
    ARRAY_FOREACH(const GroupCell, cell, study->grouping->cells) {
        if (!selection_has_metric(options, cell->subject.metric))
            continue;
        Side *side = cell->sides->pdata[0];
        side_summarise(side, options->criteria);
        Comparison lone = {.subject = cell->subject, .baseline = side, .candidate = side};
        lone.is_count = side_is_count(side);
        lone.verdict = VERDICT_TOO_FEW_RUNS;
        g_ptr_array_add(study->all_comparisons, g_memdup2(&lone, sizeof lone));
    }
    study_arrange_panels(study);
    return study->panels->len ? g_steal_pointer(&study) : NULL;
}

static NoiseMemory *recall_noise(const Results *history, GHashTable *runs_of,
                                 const Revision *revision, const StudyOptions *options)
{
    NoiseMemory *memory = noise_memory_new();
    StudyOptions own = *options;
    own.noise = NOISE_OWN;
    own.where = NULL;
    guint end = history->revisions->len;
    g_ptr_array_find(history->revisions, revision, &end);
    for (guint i = end - MIN(end, POOLED_REVISIONS); i < end; i++) {
        const Revision *earlier = history->revisions->pdata[i];
        if (revisions_differ_in_fingerprint(earlier, revision))
            continue;
        g_autoptr(Study) study =
            study_of_revision(earlier, g_hash_table_lookup(runs_of, earlier), &own, NULL);
        if (study)
            noise_memory_add(memory, study, MEMORY_OF_REVISION);
    }
    return memory;
}

NoiseMemory *study_recall_noise(const Results *history, const Revision *revision,
                                const StudyOptions *options)
{
    g_autoptr(GHashTable) runs_of = results_group_by_revision(history);
    return recall_noise(history, runs_of, revision, options);
}

Study *study_in_history(const Results *history, GHashTable *runs_of, const Revision *revision,
                        const StudyOptions *options)
{
    g_autoptr(NoiseMemory) memory = study_options_share_noise(options, revision)
                                        ? recall_noise(history, runs_of, revision, options)
                                        : NULL;
    StudyOptions own = *options;
    own.memory = memory;
    return study_of_revision(revision, g_hash_table_lookup(runs_of, revision), &own, NULL);
}

GPtrArray *study_steps_of_stack(const Results *results, const Study *study)
{
    GPtrArray *steps = g_ptr_array_new_with_free_func((GDestroyNotify)study_free);
    g_autoptr(GPtrArray) builds = stack_of_builds(study);
    for (guint i = 2; i < builds->len; i++) {
        StudyOptions options = study->options;
        options.baseline = builds->pdata[i - 1];
        options.only_candidate = builds->pdata[i];
        Study *step = study_new(results, &options, NULL);
        if (step)
            g_ptr_array_add(steps, step);
    }
    return steps;
}
