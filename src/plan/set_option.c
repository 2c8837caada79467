#include "plan/set_option.h"

#include "base/error.h"

#include <string.h>

static void add_names(GHashTable *names, const Labels *variables)
{
    LABELS_FOREACH(variable, variables)
        g_hash_table_add(names, (gpointer)variable.key);
}

static void add_declared(GHashTable *names, const Experiment *experiment)
{
    add_names(names, experiment->variables);
    ARRAY_FOREACH(const PlanVariant, variant, experiment->variants)
        add_names(names, variant->variables);
    ARRAY_FOREACH(const PlanCase, one, experiment->cases)
        add_names(names, one->variables);
}

static gboolean is_mentioned(const Experiment *experiment, const char *name)
{
    return strstr(experiment->text, text_intern("$(%s)", name)) ||
           strstr(experiment->text, text_intern("$%s", name));
}

static gboolean refuse(const GPtrArray *experiments, const char *name, GError **error)
{
    error_at(error, ((const Experiment *)experiments->pdata[0])->file, 0,
             "--set names \"%s\", which %s", name,
             experiments->len > 1 ? "none of the files uses" : "the experiment does not use");
    g_autoptr(GHashTable) declared = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Experiment, experiment, experiments)
        add_declared(declared, experiment);
    g_autofree gpointer *keys = g_hash_table_get_keys_as_array(declared, NULL);
    g_autoptr(GPtrArray) names = text_array((const char *const *)keys);
    array_sort(names, (GCompareFunc)strcmp);
    error_suggest(error, name, names);
    return FALSE;
}

gboolean set_option_share_out(const GPtrArray *experiments, const Labels *set, GError **error)
{
    const Labels *unused = set;
    ARRAY_FOREACH(Experiment, experiment, set ? experiments : NULL) {
        g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
        add_declared(names, experiment);
        LABELS_FOREACH(variable, set)
            if (g_hash_table_contains(names, variable.key) ||
                is_mentioned(experiment, variable.key))
                unused = labels_with(unused, variable.key, NULL);
            else
                experiment->set = labels_with(experiment->set, variable.key, NULL);
    }
    /*
     * An unused name is an error, since a typing mistake would silently leave the runs at their
     * full size.
     */
    LABELS_FOREACH(variable, unused)
        return refuse(experiments, variable.key, error);
    return TRUE;
}
