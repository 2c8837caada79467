#include "analysis/estimate/effects.h"

#include "analysis/estimate/noise.h"
#include "base/text.h"

#include <math.h>

static const Labels *settings_of(const Study *study, const Side *side)
{
    return g_hash_table_lookup(study->grouping->side_labels, side->name);
}

static gboolean can_be_modelled(const Comparison *comparison)
{
    return comparison && comparison->verdict != VERDICT_INVALID &&
           comparison->scale == SCALE_LOGARITHM && !isnan(comparison->p);
}

static const Comparison *find_alone(const Study *study, const Comparison *together, Label setting)
{
    const Labels *wanted =
        labels_with(settings_of(study, together->baseline), setting.key, setting.value);
    return study_find(study, together->subject,
                      g_hash_table_lookup(study->grouping->side_names, wanted));
}

static Centre shift_of(const Side *before, const Side *after)
{
    return shift_as_centre(shift_between(noise_of_side(before, SCALE_LOGARITHM).trimmed,
                                         noise_of_side(after, SCALE_LOGARITHM).trimmed));
}

/* The first setting's effect when the second is on, less its effect alone. */
static Percentages interaction_of(const Effects *effects, Criteria criteria)
{
    const Comparison *first = effects->alone[0], *second = effects->alone[1],
                     *both = effects->together;
    Shift shift = shift_between(shift_of(first->baseline, first->candidate),
                                shift_of(second->candidate, both->candidate));
    /* Pairing can move the table's estimates a little, and the three effects must still add up. */
    if (both->pairs)
        shift.estimate = both->shift.estimate - first->shift.estimate - second->shift.estimate;
    return shift_percentages(shift, criteria.confidence / 100);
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
            effects.interaction = interaction_of(&effects, study->options.criteria);
            g_array_append_val(all, effects);
        }
    }
    return all;
}
