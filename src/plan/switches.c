#include "plan/switches.h"

#include "plan/server_setup.h"

const PlanVariant *switches_find_patched(const Experiment *experiment)
{
    const PlanVariant *patched = experiment->variants->pdata[0];
    ARRAY_FOREACH(const PlanVariant, variant, experiment->variants)
        if (variant->patches->len > patched->patches->len)
            patched = variant;
    return patched;
}

static const char *name_of_twin(const PlanVariant *patched, Label flipped)
{
    return text_intern("%s-%s-%s", patched->name, flipped.key, flipped.value);
}

const PlanVariant *switches_find_enabled(const Experiment *experiment, const PlanOptions *options)
{
    const PlanVariant *patched = switches_find_patched(experiment);
    LABELS_FOREACH(flipped, labels_from_json(plan_option(options, "switches")))
        if (text_equal(flipped.value, "on"))
            return experiment_find_variant(experiment, name_of_twin(patched, flipped));
    return patched;
}

void switches_add_variants(Experiment *experiment, const PlanOptions *options)
{
    const PlanVariant *patched = switches_find_patched(experiment);
    const Labels *given =
        labels_except(server_setup_given_settings(experiment, patched),
                      server_setup_given_settings(experiment, experiment_baseline(experiment)));
    LABELS_FOREACH(flipped, labels_from_json(plan_option(options, "switches"))) {
        PlanVariant *twin =
            experiment_add_twin(experiment, patched, name_of_twin(patched, flipped));
        twin->acts_as = NULL;
        twin->ref = patched->ref;
        g_ptr_array_extend(twin->patches, patched->patches, NULL, NULL);
        LABELS_FOREACH(setting, labels_with(given, flipped.key, flipped.value))
            experiment->settings = labels_with(
                experiment->settings, text_intern("%s:%s", twin->name, setting.key), setting.value);
    }
}
