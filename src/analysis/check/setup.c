/* Warns about builds and settings. */
#include "analysis/check/validity.h"

#include "analysis/check/setting.h"
#include "base/text.h"
#include "model/facts.h"

#include <string.h>

static char *flags_of(const BuildFacts *build)
{
    return g_strstrip(
        g_strconcat(build->optimisation ? build->optimisation : "", " ", build->options, NULL));
}

static void check_build(Comparison *comparison, const Variant *variant, const BuildFacts *build)
{
    if (build->has_assertions)
        comparison_add_finding(comparison, FINDING_ASSERTIONS,
                               "%s was built with assertions, which change where the time goes.",
                               variant->name);
    if (text_equal(build->optimisation, "-O0") || text_equal(build->optimisation, "-Og"))
        comparison_add_finding(comparison, FINDING_UNOPTIMISED_BUILD,
                               "%s is an unoptimised build (%s).", variant->name,
                               build->optimisation);
}

static gboolean builds_differ(const BuildFacts *a, const BuildFacts *b)
{
    return a->is_known && b->is_known &&
           (a->options != b->options ||
            (a->optimisation && b->optimisation && a->optimisation != b->optimisation));
}

/* Of the variants that one experiment built, only their own cflags can set the flags apart. */
static gboolean has_declared_flags(const Variant *a, const Variant *b)
{
    return a->revision == b->revision && a->commit && b->commit &&
           labels_get(a->facts, FACT_OWN_CFLAGS) != labels_get(b->facts, FACT_OWN_CFLAGS);
}

/* Whether the experiment's file gives it a value with a variable in it, such as $(variant). */
static gboolean has_variable(const Setting *setting, const Revision *revision)
{
    if (!revision->plan || !setting->is_chosen)
        return FALSE;
    g_autofree char *name = g_regex_escape_string(setting->name, -1);
    g_autofree char *pattern = g_strdup_printf(
        "(?im)^[^#\\n]*(?<![\\w.])%s[\"']?\\s*:\\s*(\"[^\"]*|'[^']*|[^\"'#,}\\n]*)\\$\\(", name);
    const char *file;
    json_t *text;
    json_object_foreach(revision->plan->experiment_files, file, text) {
        if (g_regex_match_simple(pattern, json_string_value(text), 0, 0))
            return TRUE;
    }
    return FALSE;
}

/* A chosen setting may follow from a variable, whose name says nothing of the setting's. */
static gboolean is_declared(const Setting *setting, const Variant *variant)
{
    const char *declared = labels_get(variant->facts, FACT_DECLARED);
    if (!text_is_empty(declared) && (setting->is_chosen || strstr(declared, setting->name)))
        return TRUE;
    return has_variable(setting, variant->revision);
}

/* Whether the variants have other options for initdb or another environment, which decide it. */
static gboolean follows_from_setup(const Setting *setting, const Variant *before,
                                   const Variant *after)
{
    const char *setups[] = {labels_get(before->facts, FACT_SERVER_SETUP),
                            labels_get(after->facts, FACT_SERVER_SETUP)};
    if (setups[0] == setups[1])
        return FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(setups); i++)
        if (setups[i] && strstr(setups[i], setting->name))
            return TRUE;
    return g_regex_match_simple("^(data_checksums|wal_segment_size|m(in|ax)_wal_size|lc_.*|"
                                ".*_encoding|datestyle|(log_)?timezone|default_text_search_config|"
                                "(data_directory|log_file)_mode|password_encryption)$",
                                setting->name, G_REGEX_CASELESS, 0);
}

static void check_setting(Comparison *comparison, const Setting *setting, const Variant *before,
                          const Variant *after)
{
    if (!setting->differs || is_declared(setting, before) || is_declared(setting, after) ||
        follows_from_setup(setting, before, after))
        return;
    for (guint i = 0; i < setting->uses->len; i++)
        for (guint k = 0; k < setting->uses->len; k++) {
            const SettingUse *a = &g_array_index(setting->uses, SettingUse, i),
                             *b = &g_array_index(setting->uses, SettingUse, k);
            if (a->variant == before->name && b->variant == after->name && a->node == b->node &&
                !setting_uses_agree(a, b))
                comparison_add_finding(
                    comparison, FINDING_UNDECLARED_SETTING,
                    "%s%s%s is %s for %s but %s for %s, and the experiment does not say so.",
                    setting->name, *a->node ? " on " : "", a->node,
                    (const char *)a->values->pdata[0], before->name,
                    (const char *)b->values->pdata[0], after->name);
        }
}

/* The facts hold the programs' hash, the patches, and all that the experiment gives a variant. */
static void check_same_build(const Study *study, Comparison *comparison, const Variant *before,
                             const Variant *after)
{
    if (before != after && before->facts == after->facts && variants_are_one_build(before, after) &&
        !array_length(study->options.by))
        comparison_add_finding(comparison, FINDING_SAME_BUILD,
                               "%s is the same build as %s, with the same settings, so no patch "
                               "was measured.",
                               after->name, before->name);
}

static const BuildFacts *build_of(GHashTable *builds, const Study *study, const Variant *variant)
{
    BuildFacts *build = g_hash_table_lookup(builds, variant);
    if (!build) {
        build = g_new(BuildFacts, 1);
        *build = build_of_variant(study, variant);
        g_hash_table_insert(builds, (gpointer)variant, build);
    }
    return build;
}

/* Whether any run has settings. If none has, the slow pass over every run is skipped. */
static gboolean has_settings(const Study *study)
{
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons) {
        const Run *run = side_observation(comparison->baseline, 0)->run;
        if (run->details &&
            (run_facts(run, NULL, FACTS_SETTINGS) || run_facts(run, NULL, FACTS_DEFAULTS)))
            return TRUE;
    }
    return FALSE;
}

void validity_check_setup(const Study *study)
{
    g_autoptr(GHashTable) builds = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) settings = has_settings(study) ? settings_of_study(study) : NULL;
    ARRAY_FOREACH(Comparison, comparison, study->all_comparisons) {
        const Variant *before = side_observation(comparison->baseline, 0)->run->variant,
                      *after = side_observation(comparison->candidate, 0)->run->variant;
        const BuildFacts *a = build_of(builds, study, before), *b = build_of(builds, study, after);
        check_build(comparison, before, a);
        check_build(comparison, after, b);
        check_same_build(study, comparison, before, after);
        if (builds_differ(a, b) && !has_declared_flags(before, after)) {
            g_autofree char *ours = flags_of(a), *theirs = flags_of(b);
            comparison_add_finding(
                comparison, FINDING_DIFFERENT_FLAGS,
                "The builds have different flags: \"%s\" for %s, but \"%s\" for %s.", ours,
                before->name, theirs, after->name);
        }
        ARRAY_FOREACH(const Setting, setting, settings)
            check_setting(comparison, setting, before, after);
    }
}
