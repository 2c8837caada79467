#include "analysis/study.h"

#include "analysis/group/axes.h"
#include "base/text.h"
#include "model/facts.h"

#include <math.h>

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
    g_clear_pointer(&study->general_findings, g_ptr_array_unref);
    g_clear_pointer(&study->patches, g_ptr_array_unref);
    g_clear_pointer(&study->declared_by, g_ptr_array_unref);
    g_clear_pointer(&study->grouping, grouping_free);
    g_hash_table_unref(study->by_sides);
    arena_clear(&study->views);
    g_free(study);
}

void study_note(Study *study, const char *format, ...)
{
    g_ptr_array_add(study->notes, TEXT_FORMAT_ARGUMENTS(format));
}

const char *study_baseline(const Study *study)
{
    return study->sides->pdata[0];
}

const char *study_side_of(const Study *study, const Run *run)
{
    return axes_side_of(study->options.by, run);
}

const Labels *study_case_of(const Study *study, const Run *run)
{
    return grouping_case_of(study->grouping, run).labels;
}

static int compare_cases(gconstpointer a, gconstpointer b)
{
    return labels_compare(((const Comparison *)a)->subject.labels,
                          ((const Comparison *)b)->subject.labels);
}

static gboolean has_counts(const Panel *panel)
{
    return ((const Comparison *)panel->comparisons->pdata[0])->is_count;
}

static int compare_panels(gconstpointer a, gconstpointer b)
{
    const Panel *x = a, *y = b;
    if (has_counts(x) != has_counts(y))
        return has_counts(x) ? 1 : -1;
    return subject_compare(&(Subject){.metric = x->metric, .node = x->node, .machine = x->machine},
                           &(Subject){.metric = y->metric, .node = y->node, .machine = y->machine});
}

static Panel *panel_for(Study *study, GHashTable *index, const Subject *subject)
{
    Subject place = {.metric = subject->metric, .node = subject->node, .machine = subject->machine};
    Panel *panel = g_hash_table_lookup(index, &place);
    if (panel)
        return panel;
    panel = g_new(Panel, 1);
    *panel = (Panel){.metric = place.metric, .node = place.node, .machine = place.machine};
    panel->comparisons = g_ptr_array_new();
    panel->shared = subject->labels;
    g_ptr_array_add(study->panels, panel);
    g_hash_table_insert(index, g_memdup2(&place, sizeof place), panel);
    return panel;
}

static guint sides_hash(gconstpointer data)
{
    const Comparison *one = data;
    return 31 * subject_hash(&one->subject) + g_direct_hash(one->candidate->name);
}

static gboolean sides_equal(gconstpointer a, gconstpointer b)
{
    const Comparison *x = a, *y = b;
    return subject_equal(&x->subject, &y->subject) && x->candidate->name == y->candidate->name;
}

void study_arrange_panels(Study *study)
{
    if (array_length(study->options.by) > 1)
        ARRAY_FOREACH(Comparison, comparison, study->all_comparisons)
            g_hash_table_add(study->by_sides, comparison);
    g_autoptr(GHashTable) index = g_hash_table_new_full(subject_hash, subject_equal, g_free, NULL);
    g_autoptr(GHashTable) candidates = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Comparison, comparison, study->all_comparisons)
        if (grouping_is_wanted(&study->options, &comparison->subject,
                               comparison->candidate->name)) {
            Panel *panel = panel_for(study, index, &comparison->subject);
            g_ptr_array_add(panel->comparisons, comparison);
            panel->shared = labels_common(panel->shared, comparison->subject.labels);
            g_hash_table_add(candidates, (gpointer)comparison->candidate->name);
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
        if (g_hash_table_contains(candidates, side))
            g_ptr_array_add(study->sides, (gpointer)side);
}

Study *study_start(const Revision *revision, const StudyOptions *options)
{
    Study *study = g_new(Study, 1);
    *study = (Study){.revision = revision,
                     .options = *options,
                     .shares_noise = study_options_share_noise(options, revision),
                     .sides = g_ptr_array_new(),
                     .declared_sides = g_ptr_array_new(),
                     .comparisons = g_ptr_array_new(),
                     .panels = g_ptr_array_new_with_free_func(panel_free),
                     .by_sides = g_hash_table_new(sides_hash, sides_equal),
                     .runs = g_ptr_array_new(),
                     .notes = g_ptr_array_new_with_free_func(g_free),
                     .all_comparisons = g_ptr_array_new_with_free_func(comparison_free),
                     .relatives = g_ptr_array_new_with_free_func(comparison_free)};
    study->options.view.margin = options->criteria.margin;
    /* A matrix of settings is compared along its own labels, unless the user names others. */
    const char *by = study->revision ? labels_get(study->revision->facts, FACT_BY) : NULL;
    if (by && array_length(options->by) == 0)
        study->options.by = study->declared_by = text_split(by, ",");
    return study;
}

GPtrArray *comparisons_valid(const GPtrArray *all)
{
    GPtrArray *valid = g_ptr_array_sized_new(all->len);
    ARRAY_FOREACH(Comparison, one, all)
        if (one->verdict != VERDICT_INVALID)
            g_ptr_array_add(valid, one);
    return valid;
}

double comparisons_mean_change(const GPtrArray *all)
{
    g_autoptr(GPtrArray) comparisons = comparisons_valid(all);
    guint count = comparisons->len;
    g_autofree double *ratios = g_new(double, count);
    ARRAY_FOREACH(const Comparison, one, comparisons)
        ratios[one_index] = 1 + one->change / 100;
    return count > 1 ? 100 * (sample_geometric_mean(ratios, count) - 1) : NAN;
}

const Comparison *study_find(const Study *study, Subject subject, const char *candidate)
{
    g_assert(array_length(study->options.by) > 1);
    return g_hash_table_lookup(
        study->by_sides,
        &(Comparison){.subject = subject, .candidate = &(Side){.name = candidate}});
}
