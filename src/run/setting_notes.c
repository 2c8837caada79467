#include "run/setting_notes.h"

#include "model/new_settings.h"

static void fill_from_plan(NewSetting *setting, const Variant *variant, gconstpointer data)
{
    const Plan *plan = data;
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    ARRAY_FOREACH(const Job, job, plan->jobs)
        ARRAY_FOREACH(const JobNode, node, job->variant->name == variant->name ? job->nodes : NULL)
            if (labels_get(node->settings, setting->name))
                array_add_once(values, labels_get(node->settings, setting->name));
    if (values->len)
        new_setting_take_values(setting, values, TRUE);
}

/*
 * Finds the new settings that nobody has set. Those of another major version are mostly not the
 * patch's.
 */
static void find_unset(const Plan *plan, const Variant *variant, GPtrArray *off, GPtrArray *others)
{
    g_autoptr(GPtrArray) settings =
        new_settings_span_versions(variant) ? NULL : new_settings_of(variant);
    ARRAY_FOREACH(NewSetting, setting, settings) {
        fill_from_plan(setting, variant, plan);
        if (!setting->is_chosen)
            array_add_once(new_setting_is_left_off(setting) ? off : others, setting->name);
    }
}

void setting_notes_tell(const Programs *programs, const Revision *revision, SettingNote say,
                        SettingNote warn)
{
    const Plan *plan = programs->plan;
    ARRAY_FOREACH(const PlanVariant, variant, plan->common->variants)
        if (programs_of(programs, variant)->listing_failure)
            warn("could not list the settings of variant \"%s\": %s", variant->name,
                 programs_of(programs, variant)->listing_failure);
    g_autoptr(GPtrArray) sentences =
        new_settings_describe(revision->variants, fill_from_plan, plan);
    ARRAY_FOREACH(const char, sentence, sentences)
        say("%s", sentence);
    g_autoptr(GPtrArray) off = g_ptr_array_new(), others = g_ptr_array_new();
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        find_unset(plan, variant, off, others);
    g_autofree char *list = text_list(off, "and", 4);
    if (off->len)
        warn("the new setting%s %s %s off by default\nhint: Turn %s on with --setting %s=on.",
             text_plural(off->len), list, off->len > 1 ? "are" : "is", off->len > 1 ? "one" : "it",
             (const char *)off->pdata[0]);
    else if (others->len)
        say("Try another value with --setting %s=VALUE.", (const char *)others->pdata[0]);
}
