#include "reports/sections/new_settings.h"

#include "model/facts.h"
#include "model/new_settings.h"

/* The distinct sets of settings that the servers of each Variant have shown. */
typedef struct {
    GHashTable *chosen, *defaults;
} Shown;

static void add_values(GPtrArray *values, const GPtrArray *sets, const char *name)
{
    ARRAY_FOREACH(const Labels, set, sets)
        LABELS_FOREACH(setting, set)
            if (g_ascii_strcasecmp(setting.key, name) == 0)
                array_add_once(values, setting.value);
}

/* A server does not show the setting of a module that it has not loaded, unless that was set. */
static void fill_from_runs(NewSetting *setting, const Variant *variant, gconstpointer data)
{
    const Shown *shown = data;
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    add_values(values, array_under(shown->chosen, variant), setting->name);
    gboolean is_chosen = values->len > 0;
    add_values(values, array_under(shown->defaults, variant), setting->name);
    if (values->len)
        new_setting_take_values(setting, values, is_chosen);
}

static gboolean has_any(const Revision *revision)
{
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        if (labels_get(variant->facts, FACT_NEW_SETTINGS) ||
            labels_get(variant->facts, FACT_LACKED_SETTINGS))
            return TRUE;
    return FALSE;
}

void new_settings_add(Document *document, const Study *study)
{
    if (!has_any(study->revision))
        return;
    g_autoptr(GHashTable) chosen = array_groups_new(), defaults = array_groups_new();
    ARRAY_FOREACH(const Run, run, study->runs)
        ARRAY_FOREACH(const RunFacts, facts, run_is_ok(run) ? run_details(run)->facts : NULL)
            if (facts->facts && text_equal(facts->kind, FACTS_SETTINGS))
                array_add_once(array_under(chosen, run->variant), facts->facts);
            else if (facts->facts && text_equal(facts->kind, FACTS_DEFAULTS))
                array_add_once(array_under(defaults, run->variant), facts->facts);
    /* A variant without a good run has shown no values, and is left out. */
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    ARRAY_FOREACH(Variant, variant, study->revision->variants)
        if (g_hash_table_contains(defaults, variant))
            g_ptr_array_add(variants, variant);
    g_autoptr(GPtrArray) sentences =
        new_settings_describe(variants, fill_from_runs, &(Shown){chosen, defaults});
    ARRAY_FOREACH(const char, sentence, sentences)
        document_add(document, BLOCK_BULLET, "%s", sentence);
}
