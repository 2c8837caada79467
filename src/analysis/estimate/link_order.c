#include "analysis/estimate/link_order.h"

#include "base/number.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/upgrade.h"

#include <math.h>

static const Variant *variant_of(const Side *side)
{
    return side_observation(side, 0)->run->variant;
}

static const Revision *revision_of(const Side *side)
{
    const Variant *variant = variant_of(side); /* NULL for a made-up run */
    return variant ? variant->revision : NULL;
}

static int *own_layouts(const Side *side)
{
    int *layouts = g_new(int, side_count(side));
    for (guint i = 0; i < side_count(side); i++)
        layouts[i] = run_layout(side_observation(side, i)->run);
    return layouts;
}

guint link_order_count(const int *layouts, guint count)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < count; i++)
        g_hash_table_add(seen, GINT_TO_POINTER(layouts[i]));
    return g_hash_table_size(seen);
}

static guint count_own_layouts(const Side *side)
{
    g_autofree int *layouts = own_layouts(side);
    return link_order_count(layouts, side_count(side));
}

static gboolean has_several_layouts(const Side *side)
{
    /* A layout is either among a run's details, or follows from its round. */
    if (!side->has_details && !side->in_rounds)
        return FALSE;
    int first = run_layout(side_observation(side, 0)->run);
    for (guint i = 1; i < side_count(side); i++)
        if (run_layout(side_observation(side, i)->run) != first)
            return TRUE;
    return FALSE;
}

/*
 * Whether the runs of each layout count as one observation. Under --layouts they do from the start,
 * even before any layout is used twice.
 */
static gboolean counts_by_layout(const Side *side)
{
    return has_several_layouts(side) && (labels_get(revision_of(side)->facts, FACT_LAYOUTS) ||
                                         count_own_layouts(side) < side_count(side));
}

int *link_order_layouts(const Side *side, const Side *other)
{
    if (has_several_layouts(side))
        return counts_by_layout(side) ? own_layouts(side) : NULL;
    if (revision_of(side) != revision_of(other) || !counts_by_layout(other))
        return NULL;
    /* An installed side is grouped as the other side's rounds are, so that the two stay paired. */
    g_autoptr(GHashTable) by_round = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < side_count(other); i++) {
        const Run *run = side_observation(other, i)->run;
        g_hash_table_insert(by_round, GINT_TO_POINTER(run->round),
                            GINT_TO_POINTER(run_layout(run)));
    }
    int *layouts = g_new(int, side_count(side));
    for (guint i = 0; i < side_count(side); i++) {
        int round = side_observation(side, i)->run->round;
        layouts[i] = GPOINTER_TO_INT(g_hash_table_lookup(by_round, GINT_TO_POINTER(round)));
    }
    return layouts;
}

/* The values of one layout, on the scale of the test. */
typedef struct {
    const Run *first;
    double count, mean, squares;
} Layout;

static Scale scale_of(const Side *side)
{
    return side->sorted[0] > 0 ? SCALE_LOGARITHM : SCALE_ABSOLUTE;
}

/* A Layout for each distinct value in NUMBERS, which has the layout of each observation of SIDE. */
static GPtrArray *gather(const Side *side, const int *numbers)
{
    GPtrArray *layouts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_number = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < side_count(side); i++) {
        Layout *layout = g_hash_table_lookup(by_number, GINT_TO_POINTER(numbers[i]));
        if (!layout) {
            layout = g_new0(Layout, 1);
            g_ptr_array_add(layouts, layout);
            g_hash_table_insert(by_number, GINT_TO_POINTER(numbers[i]), layout);
        }
        const Observation *one = side_observation(side, i);
        double value = scale_apply(scale_of(side), one->value), gap = value - layout->mean;
        if (!layout->first || one->run->round < layout->first->round)
            layout->first = one->run;
        layout->mean += gap / ++layout->count;
        layout->squares += gap * (value - layout->mean);
    }
    return layouts;
}

const Side *link_order_collapse(const Side *side, const Side *other, Criteria criteria)
{
    g_autofree int *numbers = link_order_layouts(side, other);
    if (!numbers)
        return side;
    g_autoptr(GPtrArray) layouts = gather(side, numbers);
    Side *collapsed = side_new(side->arena, side->name, layouts->len);
    ARRAY_FOREACH(const Layout, layout, layouts)
        side_add(collapsed, layout->first,
                 scale_of(side) == SCALE_LOGARITHM ? exp(layout->mean) : layout->mean);
    side_summarise(collapsed, criteria);
    return collapsed;
}

/*
 * Sets *AMONG to the variance of the layouts' means, and *BY_NOISE to the part of it that the noise
 * of runs explains. That is NaN unless some layout has two runs.
 */
static void split_variance(const Side *side, double *among, double *by_noise)
{
    g_autofree int *numbers = own_layouts(side);
    g_autoptr(GPtrArray) layouts = gather(side, numbers);
    guint count = layouts->len;
    g_autofree double *means = g_new(double, count);
    double squares = 0, shares = 0;
    ARRAY_FOREACH(const Layout, layout, layouts) {
        means[layout_index] = layout->mean;
        squares += layout->squares;
        shares += 1 / layout->count;
    }
    *among = pow(sample_deviation(means, count), 2);
    *by_noise =
        side_count(side) > count ? squares / (side_count(side) - count) * shares / count : NAN;
}

/*
 * The ratios of candidate to baseline within each round. Otherwise a slow spell of the machine
 * would pass for an unlucky layout.
 */
static Side *ratios_of(const Comparison *one, Criteria criteria)
{
    Side *ratios =
        side_new(one->candidate->arena, one->candidate->name, side_count(one->candidate));
    for (guint i = 0; i < side_count(one->candidate); i++)
        for (guint k = 0; k < side_count(one->baseline); k++) {
            const Observation *after = side_observation(one->candidate, i),
                              *before = side_observation(one->baseline, k);
            if (after->run->round == before->run->round)
                side_add(ratios, after->run, after->value / before->value);
        }
    side_summarise(ratios, criteria);
    return ratios;
}

/*
 * A sentence on how far layout moves the metric of PANEL, or "". The control is left out, since
 * under a build command it has the very layouts of the baseline.
 */
static const char *describe_luck(const Study *study, const Panel *panel)
{
    double among = 0, by_noise = 0, count = 0;
    ARRAY_FOREACH(const Comparison, one, panel->comparisons) {
        if (!one->layouts || one->scale != SCALE_LOGARITHM ||
            revision_is_control(study->revision, one->candidate->name))
            continue;
        Side *ratios = ratios_of(one, study->options.criteria);
        double own_among = NAN, own_noise = NAN;
        if (side_count(ratios) > 1 && has_several_layouts(ratios))
            split_variance(ratios, &own_among, &own_noise);
        if (isnan(own_among))
            continue;
        among += own_among;
        by_noise += own_noise;
        count += 2; /* a ratio varies with the layouts of both sides */
    }
    if (count == 0)
        return "";
    double luck = 100 * sqrt(fmax(among - (isnan(by_noise) ? 0 : by_noise), 0) / count);
    return text_intern(" %s %s by roughly %s%% (a standard deviation).",
                       isnan(by_noise) ? "Layout and noise together move" : "Layout alone moves",
                       metric_title(panel->metric), number_fixed(luck, 1).text);
}

/*
 * Whether SIDE was run in varied layouts. A single run cannot show a second layout, so then it is
 * enough that its program was linked anew.
 */
static gboolean is_relinked(const Side *side)
{
    if (side_count(side) == 1)
        return run_layout(side_observation(side, 0)->run) != LAYOUT_AS_BUILT;
    return has_several_layouts(side);
}

gboolean link_order_is_left_to_luck(const Comparison *one)
{
    const Variant *before = variant_of(one->baseline), *after = variant_of(one->candidate);
    if (!before || !after || (is_relinked(one->baseline) && is_relinked(one->candidate)))
        return FALSE;
    const char *old = labels_get(before->facts, FACT_BINARY),
               *fresh = labels_get(after->facts, FACT_BINARY);
    return old && fresh && old != fresh && metric_is_timed(one->subject.metric);
}

static gboolean has_counted_layouts(const Comparison *one)
{
    return counts_by_layout(one->baseline) && counts_by_layout(one->candidate);
}

/* A follow-up under --only leaves some cases with more layouts than others. */
static void note_layouts(Study *study, const Panel *panel)
{
    guint least = G_MAXUINT, most = 0, counted = 0;
    ARRAY_FOREACH(const Comparison, one, panel->comparisons) {
        if (!has_counted_layouts(one))
            continue;
        guint before = count_own_layouts(one->baseline), after = count_own_layouts(one->candidate);
        least = MIN(least, MIN(before, after));
        most = MAX(most, MAX(before, after));
        counted++;
    }
    const char *opening = "Each";
    if (counted < panel->comparisons->len)
        opening = text_intern("In %u of %u comparisons, each", counted, panel->comparisons->len);
    study_note(
        study, "%s build was linked in %s layouts, and the intervals count layouts, not runs.%s",
        opening, least == most ? text_intern("%u", most) : text_intern("%u to %u", least, most),
        describe_luck(study, panel));
}

void link_order_add_note(Study *study)
{
    gboolean has_lucky = FALSE, has_relinked = FALSE;
    ARRAY_FOREACH(const Comparison, one, study->comparisons) {
        if (!one->subject.metric->primary)
            continue;
        has_lucky |= link_order_is_left_to_luck(one);
        has_relinked |= is_relinked(one->baseline) && is_relinked(one->candidate);
    }
    if (has_lucky)
        study_note(study,
                   "%s verdicts are about the builds as they were linked, and not about a "
                   "patch: where the linker put the code can alone move a figure by several "
                   "percent, and one statement by 20%% or more.",
                   has_relinked ? "Where a build had only one layout, the" : "These");
    ARRAY_FOREACH(const Panel, panel, study->panels)
        ARRAY_FOREACH(const Comparison, one, panel->metric->primary ? panel->comparisons : NULL)
            if (has_counted_layouts(one)) {
                note_layouts(study, panel);
                return;
            }
}
