#include "analysis/compare/effects.h"

#include "analysis/compare/noise.h"
#include "base/text.h"
#include "stats/factorial.h"

#include <math.h>

static const Labels *settings_of(const Study *study, const Side *side)
{
    return g_hash_table_lookup(study->grouping->side_labels, side->name);
}

static gboolean can_be_modelled(const Comparison *comparison)
{
    return comparison && comparison->scale == SCALE_LOGARITHM && !isnan(comparison->p);
}

static const Comparison *find_alone(const Study *study, const Comparison *together, Label setting)
{
    const Labels *wanted =
        labels_with(settings_of(study, together->baseline), setting.key, setting.value);
    ARRAY_FOREACH(const Comparison, comparison, study->all_comparisons)
        if (comparison->baseline == together->baseline &&
            settings_of(study, comparison->candidate) == wanted)
            return comparison;
    return NULL;
}

static void fit(Effects *effects, Criteria criteria)
{
    const Side *sides[] = {effects->together->baseline, effects->alone[0]->candidate,
                           effects->alone[1]->candidate, effects->together->candidate};
    Centre cells[G_N_ELEMENTS(sides)];
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        cells[i] = noise_of_side(sides[i], SCALE_LOGARITHM).trimmed;
    Shift terms[TERM_COUNT];
    factorial_fit(cells, terms);
    /* Pairing can move the table's estimates a little, and the three effects must still add up. */
    double estimate = terms[TERM_INTERACTION].estimate;
    if (effects->together->pairs)
        estimate = effects->together->shift.estimate - effects->alone[0]->shift.estimate -
                   effects->alone[1]->shift.estimate;
    double half_width = shift_half_width(terms[TERM_INTERACTION], criteria.confidence / 100);
    effects->interaction = 100 * expm1(estimate);
    effects->low = 100 * expm1(estimate - half_width);
    effects->high = 100 * expm1(estimate + half_width);
}

GArray *effects_of_panel(const Study *study, const Panel *panel)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Effects));
    ARRAY_FOREACH(const Comparison, together,
                  array_length(study->options.by) > 1 ? panel->comparisons : NULL) {
        const Labels *changed = labels_except(settings_of(study, together->candidate),
                                              settings_of(study, together->baseline));
        if (labels_count(changed) != 2 || !can_be_modelled(together))
            continue;
        Effects effects = {.together = together};
        int i = 0;
        ARRAY_FOREACH(const char, key, study->options.by)
            if (labels_get(changed, key) && i < 2) {
                effects.names[i] = text_intern("%s=%s", key, labels_get(changed, key));
                effects.alone[i++] =
                    find_alone(study, together, (Label){key, labels_get(changed, key)});
            }
        if (can_be_modelled(effects.alone[0]) && can_be_modelled(effects.alone[1])) {
            fit(&effects, study->options.criteria);
            g_array_append_val(all, effects);
        }
    }
    return all;
}
