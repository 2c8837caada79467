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

void switches_add_variants(Experiment *experiment, const PlanOptions *options)
{
    const PlanVariant *patched = switches_find_patched(experiment);
    const Labels *given =
        labels_except(server_setup_given_settings(experiment, patched),
                      server_setup_given_settings(experiment, experiment_baseline(experiment)));
    LABELS_FOREACH(flipped, labels_from_json(plan_option(options, "switches"))) {
        PlanVariant *twin =
            experiment_add_twin(experiment, patched,
                                text_intern("%s-%s-%s", patched->name, flipped.key, flipped.value));
        twin->acts_as = NULL;
        twin->ref = patched->ref;
        g_ptr_array_extend(twin->patches, patched->patches, NULL, NULL);
        LABELS_FOREACH(setting, labels_with(given, flipped.key, flipped.value))
            experiment->settings = labels_with(
                experiment->settings, text_intern("%s:%s", twin->name, setting.key), setting.value);
    }
}
