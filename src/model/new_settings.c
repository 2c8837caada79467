#include "model/new_settings.h"

#include "model/facts.h"

enum { MOST_NAMED = 8, MOST_VALUES = 4 };

static GPtrArray *lines_of(const Variant *variant, const char *key)
{
    const char *text = labels_get(variant->facts, key);
    return text_split(text, "\n");
}

GPtrArray *new_settings_of(const Variant *variant)
{
    GPtrArray *settings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) lines = lines_of(variant, FACT_NEW_SETTINGS);
    ARRAY_FOREACH(const char, line, lines) {
        g_auto(GStrv) words = g_strsplit(line, " ", 3);
        if (!words[1])
            continue;
        NewSetting setting = {.name = text_intern_string(words[0]),
                              .type = text_intern_string(words[1]),
                              .default_value = text_intern_string(words[2] ? words[2] : "")};
        setting.value = setting.default_value;
        g_ptr_array_add(settings, g_memdup2(&setting, sizeof setting));
    }
    return settings;
}

void new_setting_take_values(NewSetting *setting, GPtrArray *values, gboolean is_chosen)
{
    array_sort(values, (GCompareFunc)text_compare_naturally);
    g_autofree char *list = text_list(values, "or", MOST_VALUES);
    setting->value = text_intern_string(list);
    setting->is_chosen = is_chosen;
}

gboolean new_setting_is_left_off(const NewSetting *setting)
{
    return !setting->is_chosen && text_equal(setting->type, "bool") &&
           text_equal(setting->value, "off");
}

int variant_major_version(const Variant *variant)
{
    const char *version = labels_get(variant->facts, FACT_VERSION);
    return version ? (int)g_ascii_strtoll(version, NULL, 10) : 0;
}

gboolean new_settings_span_versions(const Variant *variant)
{
    ARRAY_FOREACH(const Variant, baseline, variant->revision->variants)
        if (baseline->name == labels_get(variant->facts, FACT_NEW_AGAINST))
            return variant_major_version(baseline) != variant_major_version(variant);
    return FALSE;
}

/* The servers are asked before the steps begin, so a SET among those is not seen. */
static gboolean may_be_set_by_step(const NewSetting *setting, const StoredPlan *plan)
{
    if (!plan || setting->is_chosen)
        return FALSE;
    g_autofree char *escaped = g_regex_escape_string(setting->name, -1);
    g_autofree char *pattern = g_strdup_printf("(?i)(?<![\\w.])%s(?!\\w)", escaped);
    json_t *groups[] = {plan->experiment_files, plan->files};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        const char *name;
        json_t *text;
        json_object_foreach(groups[i], name, text) {
            if (json_is_string(text) &&
                g_regex_match_simple(pattern, json_string_value(text), G_REGEX_RAW, 0))
                return TRUE;
        }
    }
    return FALSE;
}

static const char *shown(const char *value)
{
    return *value ? value : "''";
}

static const char *describe_setting(const NewSetting *setting, const Variant *variant)
{
    if (setting->is_chosen && setting->value != setting->default_value)
        return text_intern("%s = %s (%s by default)", setting->name, shown(setting->value),
                           shown(setting->default_value));
    return text_intern(
        "%s = %s (its default%s)", setting->name, shown(setting->value),
        may_be_set_by_step(setting, variant->revision->plan) ? ", unless a step sets it" : "");
}

static int rank(const NewSetting *setting)
{
    return setting->is_chosen ? 2 : new_setting_is_left_off(setting);
}

static int most_telling_first(gconstpointer a, gconstpointer b)
{
    return rank(b) - rank(a);
}

/* What follows "has" in a sentence on VARIANT, or NULL. */
static const char *describe_new(const Variant *variant, NewSettingFill fill, gconstpointer data)
{
    g_autoptr(GPtrArray) settings = new_settings_of(variant);
    const char *baseline = labels_get(variant->facts, FACT_NEW_AGAINST);
    if (settings->len == 0 || !baseline)
        return NULL;
    ARRAY_FOREACH(NewSetting, setting, settings)
        fill(setting, variant, data);
    array_sort(settings, most_telling_first);
    gboolean spans_versions = new_settings_span_versions(variant);
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    ARRAY_FOREACH(const NewSetting, setting, settings)
        if (named->len < MOST_NAMED && (setting->is_chosen || !spans_versions))
            g_ptr_array_add(named, (gpointer)describe_setting(setting, variant));
    g_autofree char *list = text_list(named, "and", MOST_NAMED);
    const char *start =
        text_intern("%u setting%s that %s%s lacks", settings->len, text_plural(settings->len),
                    baseline, spans_versions ? ", of another major version," : "");
    if (named->len == 0)
        return text_intern("%s; none was set", start);
    return text_intern("%s%s %s", start, named->len < settings->len ? ", among them" : ":", list);
}

static const char *describe_lacked(const Variant *variant)
{
    g_autoptr(GPtrArray) names = lines_of(variant, FACT_LACKED_SETTINGS);
    g_autofree char *list = text_list(names, "or", MOST_NAMED);
    return names->len ? text_intern("no setting %s, so --setting leaves %s out there", list,
                                    names->len > 1 ? "them" : "it")
                      : NULL;
}

GPtrArray *new_settings_describe(const GPtrArray *variants, NewSettingFill fill, gconstpointer data)
{
    g_autoptr(GPtrArray) endings = g_ptr_array_new();
    g_autoptr(GHashTable) subjects = array_groups_new();
    for (int of_lacked = 0; of_lacked <= 1; of_lacked++)
        ARRAY_FOREACH(const Variant, variant, variants) {
            const char *ending =
                of_lacked ? describe_lacked(variant) : describe_new(variant, fill, data);
            if (!ending)
                continue;
            array_add_once(endings, ending);
            g_ptr_array_add(array_under(subjects, ending), (gpointer)variant->name);
        }
    GPtrArray *sentences = g_ptr_array_new();
    ARRAY_FOREACH(const char, ending, endings) {
        const GPtrArray *names = array_under(subjects, ending);
        g_autofree char *list = text_list(names, "and", MOST_NAMED);
        g_ptr_array_add(sentences, (gpointer)text_intern("%s %s %s.", list,
                                                         names->len > 1 ? "have" : "has", ending));
    }
    return sentences;
}
