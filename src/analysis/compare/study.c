#include "analysis/compare/study.h"

#include "analysis/compare/family.h"
#include "analysis/compare/grouping.h"
#include "analysis/compare/mismatch.h"
#include "analysis/compare/selection.h"
#include "analysis/validity/validity.h"
#include "base/error.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/names.h"

#include <math.h>
#include <string.h>

static void panel_free(gpointer data)
{
    g_ptr_array_unref(((Panel *)data)->comparisons);
    g_free(data);
}

void study_free(Study *study)
{
    GPtrArray *arrays[] = {study->sides,           study->declared_sides, study->comparisons,
                           study->panels,          study->runs,           study->notes,
                           study->all_comparisons, study->relatives};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_ptr_array_unref(arrays[i]);
    g_clear_pointer(&study->general_warnings, g_ptr_array_unref);
    g_clear_pointer(&study->declared_by, g_ptr_array_unref);
    g_clear_pointer(&study->grouping, grouping_free);
    g_free(study);
}

const char *study_baseline(const Study *study)
{
    return study->sides->pdata[0];
}

const char *study_side_of(const Study *study, const Run *run)
{
    return grouping_side_of(study->grouping, run);
}

const Labels *study_case_of(const Study *study, const Run *run)
{
    return grouping_case_of(study->grouping, run);
}

/* Takes the runs of the newest revision, and returns the names of their variants. */
static GPtrArray *select_runs(Study *study, const Results *results)
{
    gboolean pools = study->options.ignore &&
                     g_ptr_array_find(study->options.ignore, text_intern_string("revision"), NULL);
    GPtrArray *variants = g_ptr_array_new();
    guint others = 0;
    ARRAY_FOREACH(const Revision, revision, results->revisions)
        if (pools || revision == study->revision)
            ARRAY_FOREACH(const Variant, variant, revision->variants)
                array_add_once(variants, variant->name);
        else
            others += revision->variants->len > 0;
    ARRAY_FOREACH(Run, run, results->runs)
        if (others == 0 || run->variant->revision == study->revision)
            g_ptr_array_add(study->runs, run);
    if (others) {
        const char *title = revision_title(study->revision);
        g_ptr_array_add(study->notes, (gpointer)text_intern(
                                          "This is the newest of %u revisions%s%s. Import them to "
                                          "keep each, or pool them with --ignore revision.",
                                          others + 1, title ? ", " : "", title ? title : ""));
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
    ARRAY_FOREACH(const char, side, sides)
        if (name_is_baseline(side))
            return side;
    if (sides->len == 0)
        error_input(error, "nothing to compare: no run has all the labels to compare along");
    return array_at(sides, 0);
}

static void compare_cell(Study *study, const GroupCell *cell, GPtrArray *family)
{
    const StudyOptions *options = &study->options;
    const Side *baseline = cell_side(cell, study_baseline(study));
    if (!baseline)
        return;
    gboolean is_asked_for = selection_has_metric(options, cell->subject.metric);
    ARRAY_FOREACH(Side, side, cell->sides)
        side_summarise(side, options->criteria);
    ARRAY_FOREACH(const char, name, study->grouping->sides) {
        const Side *candidate = cell_side(cell, name);
        if (!candidate || candidate == baseline)
            continue;
        Comparison *comparison = comparison_new(cell->subject, baseline, candidate,
                                                options->criteria, !options->never_pair);
        g_ptr_array_add(is_asked_for ? study->all_comparisons : study->relatives, comparison);
        g_ptr_array_add(family, comparison);
    }
}

/* Every comparison of a family counts towards its q values, whether or not it will be shown. */
static void compare_cells(Study *study)
{
    g_autoptr(Families) families = families_new(study->grouping);
    g_autoptr(GHashTable) members =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    ARRAY_FOREACH(const GroupCell, cell, study->grouping->cells) {
        const char *name = family_of(families, cell->subject.metric);
        if (!g_hash_table_contains(members, name) &&
            selection_has_metric(&study->options, cell->subject.metric))
            g_hash_table_insert(members, (gpointer)name, g_ptr_array_new());
    }
    ARRAY_FOREACH(const GroupCell, cell, study->grouping->cells) {
        GPtrArray *family = g_hash_table_lookup(members, family_of(families, cell->subject.metric));
        if (family)
            compare_cell(study, cell, family);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, members);
    for (gpointer name, value; g_hash_table_iter_next(&each, &name, &value);) {
        const GPtrArray *family = value;
        comparisons_judge(family, study->options.criteria);
        ARRAY_FOREACH(Comparison, comparison, family) {
            comparison->family = name;
            comparison->family_size = family->len;
        }
    }
}

static int compare_cases(gconstpointer a, gconstpointer b)
{
    return labels_compare(((const Comparison *)a)->subject.labels,
                          ((const Comparison *)b)->subject.labels);
}

static int compare_panels(gconstpointer a, gconstpointer b)
{
    const Panel *x = a, *y = b;
    return subject_compare_places(&(Subject){x->metric, x->node, x->machine},
                                  &(Subject){y->metric, y->node, y->machine});
}

static guint panel_hash(gconstpointer data)
{
    const Panel *panel = data;
    return (g_direct_hash(panel->metric) * 31 + g_direct_hash(panel->node)) * 31 +
           g_direct_hash(panel->machine);
}

static gboolean panel_equal(gconstpointer a, gconstpointer b)
{
    const Panel *x = a, *y = b;
    return x->metric == y->metric && x->node == y->node && x->machine == y->machine;
}

static Panel *panel_for(Study *study, GHashTable *index, const Subject *subject)
{
    Panel *panel =
        g_hash_table_lookup(index, &(Panel){subject->metric, subject->node, subject->machine});
    if (panel)
        return panel;
    panel = g_new(Panel, 1);
    *panel = (Panel){subject->metric, subject->node, subject->machine, g_ptr_array_new(),
                     subject->labels};
    g_ptr_array_add(study->panels, panel);
    g_hash_table_add(index, panel);
    return panel;
}

static void arrange_panels(Study *study)
{
    g_autoptr(GHashTable) index = g_hash_table_new(panel_hash, panel_equal);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    ARRAY_FOREACH(Comparison, comparison, study->all_comparisons)
        if (grouping_is_wanted(&study->options, &comparison->subject,
                               comparison->candidate->name)) {
            Panel *panel = panel_for(study, index, &comparison->subject);
            g_ptr_array_add(panel->comparisons, comparison);
            panel->shared = labels_common(panel->shared, comparison->subject.labels);
            array_add_once(candidates, comparison->candidate->name);
        }
    array_sort(study->panels, compare_panels);
    ARRAY_FOREACH(const Panel, panel, study->panels) {
        study->has_several_machines |=
            panel->machine != ((Panel *)study->panels->pdata[0])->machine;
        array_sort(panel->comparisons, compare_cases);
        g_ptr_array_extend(study->comparisons, panel->comparisons, NULL, NULL);
        study->shared = panel_index ? labels_common(study->shared, panel->shared) : panel->shared;
    }
    /* A case that lacks a side counts too, or a sentence about the rest would seem to cover it. */
    ARRAY_FOREACH(const GroupCell, cell, study->grouping->cells)
        if (cell->sides->len < study->grouping->sides->len && cell->subject.metric->primary &&
            grouping_is_wanted(&study->options, &cell->subject, NULL))
            study->shared = labels_common(study->shared, cell->subject.labels);
    ARRAY_FOREACH(const char, side, study->grouping->sides)
        if (g_ptr_array_find(candidates, side, NULL))
            g_ptr_array_add(study->sides, (gpointer)side);
}

static GPtrArray *general_warnings(const Study *study)
{
    GPtrArray *general = g_ptr_array_new();
    const Comparison *first = study->comparisons->pdata[0];
    ARRAY_FOREACH(const char, warning, first->warnings) {
        gboolean everywhere = TRUE;
        ARRAY_FOREACH(const Comparison, comparison, study->comparisons)
            if (!(everywhere = comparison->warnings &&
                               g_ptr_array_find(comparison->warnings, warning, NULL)))
                break;
        if (everywhere)
            g_ptr_array_add(general, (gpointer)warning);
    }
    return general;
}

static Study *start(const Revision *revision, const StudyOptions *options)
{
    Study *study = g_new(Study, 1);
    *study = (Study){revision,
                     *options,
                     g_ptr_array_new(),
                     g_ptr_array_new(),
                     g_ptr_array_new(),
                     g_ptr_array_new_with_free_func(panel_free),
                     .runs = g_ptr_array_new(),
                     .notes = g_ptr_array_new(),
                     .all_comparisons = g_ptr_array_new_with_free_func(comparison_free),
                     .relatives = g_ptr_array_new_with_free_func(comparison_free)};
    /* A matrix of settings is compared along its own labels, unless the user names others. */
    const char *by = study->revision ? labels_get(study->revision->facts, FACT_BY) : NULL;
    if (by && array_length(options->by) == 0)
        study->options.by = study->declared_by = text_split(by, ",");
    return study;
}

/* Takes STARTED over, which has its runs by now. */
static Study *finish(Study *started, const GPtrArray *variants, GError **error)
{
    g_autoptr(Study) study = started;
    if (!study->revision || study->runs->len == 0) {
        error_input(error, "nothing to compare: there are no runs yet");
        return NULL;
    }
    if (!selection_check_labels(study->runs, &study->options, error))
        return NULL;
    study->grouping = grouping_new(study->runs, variants, &study->options);
    const char *baseline = choose_baseline(study, error);
    if (!baseline || !selection_check_metrics(study->grouping, &study->options, error))
        return NULL;
    g_ptr_array_add(study->sides, (gpointer)baseline);
    g_ptr_array_add(study->declared_sides, (gpointer)baseline);
    ARRAY_FOREACH(const char, side, study->grouping->sides)
        array_add_once(study->declared_sides, side);

    compare_cells(study);
    if (study->all_comparisons->len == 0) {
        mismatch_explain(study, error);
        ARRAY_FOREACH(const char, note, study->notes)
            error_detail(error, "%s", note);
        return NULL;
    }
    arrange_panels(study);
    if (study->comparisons->len == 0) {
        error_input(error, "nothing to compare: no comparison meets the conditions of --where");
        return NULL;
    }
    mismatch_add_notes(study);
    validity_check(study);
    study->general_warnings = general_warnings(study);
    return g_steal_pointer(&study);
}

Study *study_new(const Results *results, const StudyOptions *options, GError **error)
{
    Study *study = start(results_newest_revision(results), options);
    g_autoptr(GPtrArray) variants = select_runs(study, results);
    return finish(study, variants, error);
}

Study *study_of_revision(const Revision *revision, const GPtrArray *runs,
                         const StudyOptions *options, GError **error)
{
    Study *study = start(revision, options);
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        g_ptr_array_add(variants, (gpointer)variant->name);
    ARRAY_FOREACH(Run, run, runs)
        g_ptr_array_add(study->runs, run);
    return finish(study, variants, error);
}

Study *study_of_lone_side(const Results *results, const StudyOptions *options)
{
    g_autoptr(Study) study = start(results_newest_revision(results), options);
    ARRAY_FOREACH(Run, run, results->runs)
        if (run->variant->revision == study->revision && run_is_ok(run)) {
            g_ptr_array_add(study->runs, run);
            array_add_once(study->declared_sides, run->variant->name);
        }
    if (study->declared_sides->len != 1 || array_length(study->options.by) || options->baseline)
        return NULL;
    study->grouping = grouping_new(study->runs, study->declared_sides, &study->options);
    ARRAY_FOREACH(const GroupCell, cell, study->grouping->cells) {
        if (!selection_has_metric(options, cell->subject.metric))
            continue;
        Side *side = cell->sides->pdata[0];
        side_summarise(side, options->criteria);
        Comparison lone = {cell->subject, side, side, .verdict = VERDICT_TOO_FEW_RUNS};
        g_ptr_array_add(study->all_comparisons, g_memdup2(&lone, sizeof lone));
    }
    arrange_panels(study);
    return study->panels->len ? g_steal_pointer(&study) : NULL;
}

double panel_mean_change(const Panel *panel, const char *candidate)
{
    g_autofree double *ratios = g_new(double, panel->comparisons->len);
    guint count = 0;
    ARRAY_FOREACH(const Comparison, comparison, panel->comparisons)
        if (comparison->candidate->name == candidate)
            ratios[count++] = 1 + comparison->change / 100;
    return count > 1 ? 100 * (sample_geometric_mean(ratios, count) - 1) : NAN;
}
