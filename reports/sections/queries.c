/* The plans that changed. */
#include "reports/sections/sections.h"

#include "analysis/group/parts.h"
#include "base/percent.h"
#include "base/text.h"
#include "reports/document/figures.h"

enum { MOST_NAMED = 8, MOST_PLANS = 3 };

/* "query=q1", with whatever else tells it from the study's other comparisons. */
static const char *title_of(const Study *study, const Comparison *comparison)
{
    const Subject *subject = &comparison->subject;
    const Part *part = run_details(side_observation(comparison->baseline, 0)->run)->part;
    const Labels *labels =
        labels_merge(labels_except(subject->labels, study->shared), part->labels);
    if (study->has_several_machines)
        labels = labels_with(labels, "machine", subject_machine_name(subject));
    ARRAY_FOREACH(const Panel, panel, study->panels)
        if (panel->metric == subject->metric && panel->node != subject->node)
            return text_intern("%s on %s", labels_text(labels), subject->node);
    return labels_text(labels);
}

static int largest_first(gconstpointer a, gconstpointer b)
{
    double x = percent_distance(((const Comparison *)a)->change);
    double y = percent_distance(((const Comparison *)b)->change);
    return (x < y) - (x > y);
}

static void add_plans(Document *document, const Study *study, const Comparison *comparison)
{
    const Side *baseline = comparison->baseline, *candidate = comparison->candidate;
    document_add(document, BLOCK_PARAGRAPH, "With %s, the plan of %s:", title_of(study, comparison),
                 baseline->name);
    document_add(document, BLOCK_CODE, "%s", parts_fact(baseline, PART_PLAN));
    document_add(
        document, BLOCK_PARAGRAPH, "And that of %s (%s %s, %s):", candidate->name,
        metric_title(comparison->subject.metric),
        display_change_in(comparison->subject.metric, comparison_quoted_change(comparison)).text,
        verdict_name(comparison->verdict));
    document_add(document, BLOCK_CODE, "%s", parts_fact(candidate, PART_PLAN));
}

void queries_add_changed_plans(Document *document, const Study *study)
{
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    ARRAY_FOREACH(Comparison, comparison, study->comparisons)
        if (comparison->plan == SAMENESS_CHANGED && parts_fact(comparison->baseline, PART_PLAN) &&
            parts_fact(comparison->candidate, PART_PLAN))
            g_ptr_array_add(changed, comparison);
    array_sort(changed, largest_first);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    ARRAY_FOREACH(const Comparison, comparison, changed)
        if (comparison_index < MOST_PLANS)
            add_plans(document, study, comparison);
        else
            array_add_once(others, title_of(study, comparison));
    g_autofree char *list = text_list(others, "and", MOST_NAMED);
    if (others->len)
        document_add(document, BLOCK_PARAGRAPH,
                     "The plan also changed with %s, where the time changed less.", list);
}
