#include "analysis/compare/layouts.h"

#include "base/number.h"
#include "base/text.h"
#include "model/facts.h"

#include <math.h>

enum { LUCK_PERCENT = 5 };

static const Variant *variant_of(const Side *side)
{
    return side_observation(side, 0)->run->variant;
}

int layouts_of(const Side *side)
{
    double count = labels_get_number(variant_of(side)->revision->facts, FACT_LAYOUTS);
    return count > 1 && count <= MOST_LAYOUTS ? (int)count : 0;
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

static Layout *gather(const Side *side)
{
    Layout *layouts = g_new0(Layout, layouts_of(side));
    for (guint i = 0; i < side_count(side); i++) {
        const Observation *one = side_observation(side, i);
        Layout *layout = &layouts[layout_of_round(one->run->round, layouts_of(side)) - 1];
        double value = scale_apply(scale_of(side), one->value), gap = value - layout->mean;
        if (!layout->first || one->run->round < layout->first->round)
            layout->first = one->run;
        layout->mean += gap / ++layout->count;
        layout->squares += gap * (value - layout->mean);
    }
    return layouts;
}

Side *layouts_collapse(const Side *side, Criteria criteria)
{
    g_autofree Layout *layouts = gather(side);
    Side *collapsed = side_new(side->name);
    for (int i = 0; i < layouts_of(side); i++) {
        Observation one = {.run = layouts[i].first,
                           .value = scale_of(side) == SCALE_LOGARITHM ? exp(layouts[i].mean)
                                                                      : layouts[i].mean};
        if (one.run)
            g_array_append_val(collapsed->observations, one);
    }
    side_summarise(collapsed, criteria);
    return collapsed;
}

/* The variance among the layouts' means, and the part of it that the noise of runs explains or NaN.
 */
static void split_variance(const Side *side, double *among, double *by_noise)
{
    g_autofree Layout *layouts = gather(side);
    g_autofree double *means = g_new(double, layouts_of(side));
    guint count = 0;
    double squares = 0, shares = 0;
    for (int i = 0; i < layouts_of(side); i++)
        if (layouts[i].first) {
            means[count++] = layouts[i].mean;
            squares += layouts[i].squares;
            shares += 1 / layouts[i].count;
        }
    *among = pow(sample_deviation(means, count), 2);
    *by_noise =
        side_count(side) > count ? squares / (side_count(side) - count) * shares / count : NAN;
}

static void note_luck(Study *study, const Panel *panel)
{
    double among = 0, by_noise = 0, count = 0;
    ARRAY_FOREACH(const Comparison, one, panel->comparisons)
        for (int s = 0; s < 2 && one->layouts && one->scale == SCALE_LOGARITHM; s++) {
            double own_among, own_noise;
            split_variance(s ? one->candidate : one->baseline, &own_among, &own_noise);
            among += own_among;
            by_noise += own_noise;
            count++;
        }
    if (count == 0)
        return;
    double luck = 100 * sqrt(fmax(among - (isnan(by_noise) ? 0 : by_noise), 0) / count);
    study_note(study,
               "Each build was linked in %d layouts, and the intervals count layouts, not runs. "
               "%s %s by about %s%% (a standard deviation).",
               layouts_of(((const Comparison *)panel->comparisons->pdata[0])->baseline),
               isnan(by_noise) ? "Layout and noise together move" : "Layout alone moves",
               metric_title(panel->metric), number_fixed(luck, 1).text);
}

static gboolean could_be_luck(const Comparison *one)
{
    const char *before = labels_get(variant_of(one->baseline)->facts, FACT_BINARY),
               *after = labels_get(variant_of(one->candidate)->facts, FACT_BINARY);
    const Metric *metric = one->subject.metric;
    return verdict_is_change(one->verdict) && fabs(one->change) < LUCK_PERCENT && before && after &&
           before != after && metric->primary && metric_is_timed(metric);
}

void layouts_add_note(Study *study)
{
    if (labels_get(study->revision->facts, FACT_LAYOUTS)) {
        ARRAY_FOREACH(const Panel, panel, study->panels)
            if (panel->metric->primary) {
                note_luck(study, panel);
                return;
            }
        return;
    }
    ARRAY_FOREACH(const Comparison, one, study->comparisons)
        if (could_be_luck(one)) {
            study_note(
                study,
                "Code layout alone could explain a change of under %d%% between two binaries.",
                LUCK_PERCENT);
            return;
        }
}
