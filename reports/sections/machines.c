#include "reports/sections/machines.h"

#include "base/text.h"
#include "reports/document/figures.h"
#include "reports/sections/wording.h"

#define HOST_LABEL "host"

typedef enum { OUTCOME_UP, OUTCOME_DOWN, OUTCOME_LEVEL, OUTCOME_OPEN } Outcome;

static const char *machine_of(const Study *study, const Comparison *one)
{
    return study->has_several_machines ? subject_machine_name(&one->subject)
                                       : labels_get(one->subject.labels, HOST_LABEL);
}

static const Labels *case_of(const Comparison *one)
{
    return labels_with(one->subject.labels, HOST_LABEL, NULL);
}

static Outcome outcome_of(const Study *study, const Comparison *one)
{
    if (comparison_shows_change(one, study->options.criteria.margin))
        return comparison_went_up(one) ? OUTCOME_UP : OUTCOME_DOWN;
    if (one->verdict >= VERDICT_NO_REGRESSION || one->verdict == VERDICT_TOO_FEW_RUNS)
        return OUTCOME_LEVEL;
    return OUTCOME_OPEN;
}

/* An array for each comparison that some machine made, with those of all machines. */
static GPtrArray *match_machines(const Study *study, guint *machine_count)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = text_table_new(), machines = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Comparison, one, study->comparisons) {
        if (!machine_of(study, one) || revision_is_control(study->revision, one->candidate->name))
            continue;
        g_hash_table_add(machines, (gpointer)machine_of(study, one));
        g_autofree char *key = g_strdup_printf(
            "%p %p %p %p", (const void *)one->subject.metric, (const void *)one->subject.node,
            (const void *)case_of(one), (const void *)one->candidate->name);
        GPtrArray *group = g_hash_table_lookup(by_key, key);
        if (!group) {
            g_ptr_array_add(groups, group = g_ptr_array_new());
            g_hash_table_insert(by_key, g_steal_pointer(&key), group);
        }
        g_ptr_array_add(group, one);
    }
    *machine_count = g_hash_table_size(machines);
    return groups;
}

/* How far they disagree, as the two changes that lie furthest apart. */
typedef struct {
    const Comparison *least, *most;
} Gap;

static Gap gap_of(const Study *study, const GPtrArray *group)
{
    Gap gap = {0};
    ARRAY_FOREACH(const Comparison, one, group) {
        if (outcome_of(study, one) == OUTCOME_OPEN)
            continue;
        gap.least = !gap.least || one->change < gap.least->change ? one : gap.least;
        gap.most = !gap.most || one->change > gap.most->change ? one : gap.most;
    }
    /* Different verdicts are no disagreement if their intervals overlap. */
    if (!gap.least || outcome_of(study, gap.least) == outcome_of(study, gap.most) ||
        gap.least->high >= gap.most->low)
        return (Gap){0};
    return gap;
}

static double width_of(Gap gap)
{
    return gap.least ? gap.most->change - gap.least->change : 0;
}

static void append_gap(GString *text, const Study *study, Gap gap)
{
    const Subject *subject = &gap.least->subject;
    const Labels *labels = labels_except(case_of(gap.least), study->shared);
    g_string_append_printf(text, ": %s%s%s%s%s", metric_title(subject->metric),
                           *subject->node ? " on " : "", subject->node, labels ? " with " : "",
                           text_excerpt(labels_text(labels)).text);
    if (study->sides->len > 2)
        g_string_append_printf(text, " for %s", wording_side(study, gap.least->candidate->name));
    /* A host's name is private, and in a sentence the redactor could not know a short one. */
    gboolean names_them = study->has_several_machines;
    g_string_append_printf(
        text, " is %s on %s, but %s on %s",
        display_change_in(subject->metric, comparison_quoted_change(gap.least)).text,
        names_them ? machine_of(study, gap.least) : "one",
        display_change_in(subject->metric, comparison_quoted_change(gap.most)).text,
        names_them ? machine_of(study, gap.most) : "another");
}

char *machines_describe_agreement(const Study *study)
{
    guint machines = 0, shared = 0, disputed = 0, open = 0;
    g_autoptr(GPtrArray) groups = match_machines(study, &machines);
    if (machines < 2)
        return NULL;
    Gap widest = {0};
    ARRAY_FOREACH(const GPtrArray, group, groups) {
        if (group->len < 2)
            continue;
        Gap gap = gap_of(study, group);
        gboolean is_open = FALSE;
        ARRAY_FOREACH(const Comparison, one, group)
            is_open |= outcome_of(study, one) == OUTCOME_OPEN;
        shared++;
        disputed += gap.least != NULL;
        open += !gap.least && is_open;
        widest = !widest.least || width_of(gap) > width_of(widest) ? gap : widest;
    }
    if (shared == 0)
        return g_strdup_printf("The %u machines share no case, so none confirms another.",
                               machines);
    if (open == shared)
        return g_strdup_printf("These runs cannot tell whether the %u machines agree.", machines);
    GString *text = g_string_new(NULL);
    guint count = disputed ? disputed : shared - open;
    g_string_printf(text, "The %u machines %s in ", machines, disputed ? "disagree" : "agree");
    if (shared == 1)
        g_string_append(text, "the one comparison that they share");
    else
        g_string_append_printf(text, "%s the %u comparisons that they share",
                               count == shared ? "all" : text_intern("%u of", count), shared);
    if (widest.least)
        append_gap(text, study, widest);
    else if (open)
        g_string_append(text, ", and the rest are open");
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}
