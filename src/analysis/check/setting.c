#include "analysis/check/setting.h"

#include "base/text.h"
#include "model/facts.h"

#include <string.h>

static void use_clear(gpointer use)
{
    g_ptr_array_unref(((SettingUse *)use)->values);
}

static void setting_free(gpointer data)
{
    g_array_unref(((Setting *)data)->uses);
    g_free(data);
}

static void add_use(Setting *setting, const char *variant, const char *node, const char *value)
{
    for (guint i = 0; i < setting->uses->len; i++) {
        const SettingUse *use = &g_array_index(setting->uses, SettingUse, i);
        if (use->variant == variant && use->node == node) {
            array_add_once(use->values, value);
            return;
        }
    }
    SettingUse use = {.variant = variant, .node = node, .values = text_array(WORDS(value))};
    g_array_append_val(setting->uses, use);
}

static void add_facts(GHashTable *by_name, GPtrArray *all, const char *variant,
                      const RunFacts *facts)
{
    gboolean is_chosen = text_equal(facts->kind, FACTS_SETTINGS);
    if (!is_chosen && !text_equal(facts->kind, FACTS_DEFAULTS))
        return;
    LABELS_FOREACH(fact, facts->facts) {
        Setting *setting = g_hash_table_lookup(by_name, fact.key);
        if (!setting) {
            setting = g_memdup2(
                &(Setting){.name = fact.key, .uses = g_array_new(FALSE, FALSE, sizeof(SettingUse))},
                sizeof *setting);
            g_array_set_clear_func(setting->uses, use_clear);
            g_hash_table_insert(by_name, (gpointer)fact.key, setting);
            g_ptr_array_add(all, setting);
        }
        setting->is_chosen |= is_chosen;
        add_use(setting, variant, facts->node, fact.value);
    }
}

/* A switch that has become a list, as log_connections has, shows "off" as an empty one. */
static const char *meaning_of(const char *value)
{
    return *value ? value : "off";
}

gboolean setting_uses_agree(const SettingUse *a, const SettingUse *b)
{
    ARRAY_FOREACH(const char, ours, a->values)
        ARRAY_FOREACH(const char, theirs, b->values)
            if (text_equal(meaning_of(ours), meaning_of(theirs)))
                return TRUE;
    return FALSE;
}

static gboolean differs_between_variants(const Setting *setting)
{
    for (guint i = 0; i < setting->uses->len; i++)
        for (guint k = 0; k < i; k++) {
            const SettingUse *a = &g_array_index(setting->uses, SettingUse, i),
                             *b = &g_array_index(setting->uses, SettingUse, k);
            if (a->node == b->node && !setting_uses_agree(a, b))
                return TRUE;
        }
    return FALSE;
}

static gboolean has_use(const Setting *setting, const char *variant, const char *node)
{
    for (guint i = 0; i < setting->uses->len; i++) {
        const SettingUse *use = &g_array_index(setting->uses, SettingUse, i);
        if (use->variant == variant && use->node == node)
            return TRUE;
    }
    return FALSE;
}

/* Whether it was set on a node where some variant has none. NODES has those of each variant. */
static gboolean is_set_for_only_some(const Setting *setting, GHashTable *nodes)
{
    GHashTableIter variants;
    gpointer variant, own_nodes;
    g_hash_table_iter_init(&variants, nodes);
    while (setting->is_chosen && g_hash_table_iter_next(&variants, &variant, &own_nodes))
        for (guint i = 0; i < setting->uses->len; i++) {
            const char *node = g_array_index(setting->uses, SettingUse, i).node;
            if (g_ptr_array_find(own_nodes, node, NULL) && !has_use(setting, variant, node))
                return TRUE;
        }
    return FALSE;
}

/*
 * Whether the setting NAME is read-only: it reports the version, or what follows from other
 * settings.
 */
static gboolean is_report(const char *name)
{
    return text_after(name, "server_version") || text_after(name, "shared_memory_size") ||
           text_find_word(name, WORDS("num_os_semaphores", "debug_assertions", "huge_pages_status",
                                      "effective_wal_level")) >= 0;
}

/* Whether its default follows from other settings, which are checked themselves. */
static gboolean follows_others(const char *name)
{
    return text_find_word(name,
                          WORDS("wal_buffers", "commit_timestamp_buffers", "subtransaction_buffers",
                                "transaction_buffers", "io_max_concurrency", "ssl_ciphers",
                                "ssl_groups", "ssl_ecdh_curve")) >= 0;
}

/* Whether it says where something is. Such a default follows from where the server is installed. */
static gboolean is_location(const char *name)
{
    return g_regex_match_simple("(file|directory|directories|path)$", name, 0, 0);
}

static gboolean is_derived(const Setting *setting)
{
    if (is_report(setting->name))
        return TRUE;
    return !setting->is_chosen && (follows_others(setting->name) || is_location(setting->name));
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(((const Setting *)a)->name, ((const Setting *)b)->name);
}

GPtrArray *settings_of_study(const Study *study)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(setting_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) nodes = array_groups_new();
    ARRAY_FOREACH(const Run, run, study->runs)
        ARRAY_FOREACH(const RunFacts, facts, run_details(run)->facts) {
            if (!g_hash_table_add(seen, g_strdup_printf("%p %p %p", (void *)run->variant,
                                                        (const void *)facts->node,
                                                        (const void *)facts->facts)))
                continue;
            add_facts(by_name, all, run->variant->name, facts);
            if (text_equal(facts->kind, FACTS_DEFAULTS))
                array_add_once(array_under(nodes, run->variant->name), facts->node);
        }
    for (guint i = all->len; i-- > 0;) {
        Setting *setting = all->pdata[i];
        setting->differs =
            (differs_between_variants(setting) || is_set_for_only_some(setting, nodes)) &&
            !is_derived(setting);
        if (!setting->is_chosen && !setting->differs)
            g_ptr_array_remove_index_fast(all, i);
    }
    array_sort(all, compare_names);
    return all;
}

static gboolean asserts_at_run_time(const Study *study, const Variant *variant)
{
    ARRAY_FOREACH(const Run, run, study->runs)
        if (run->variant == variant && run_facts(run, NULL, FACTS_DEFAULTS))
            return text_equal(labels_get(run_facts(run, NULL, FACTS_DEFAULTS), "debug_assertions"),
                              "on");
    return FALSE;
}

BuildFacts build_of_variant(const Study *study, const Variant *variant)
{
    const char *configure = labels_get(variant->facts, FACT_CONFIGURE),
               *cflags = labels_get(variant->facts, FACT_CFLAGS);
    BuildFacts build = {.is_known = configure || cflags};
    if (!build.is_known)
        return build;
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    g_autofree char *words = g_strdelimit(
        g_strjoin(" ", configure ? configure : "", cflags ? cflags : "", NULL), "'\"", ' ');
    g_auto(GStrv) split = g_strsplit(words, " ", -1);
    for (char **word = split; *word; word++) {
        const char *flag = text_after(*word, "CFLAGS=") ? *word + strlen("CFLAGS=") : *word;
        if (text_after(flag, "-O"))
            build.optimisation = text_intern_string(flag);
        else if (!strchr(flag, '/') && !text_after(flag, "--with-extra-version") &&
                 g_regex_match_simple(
                     "^(--(enable|disable|with)|-(march|mcpu|flto|fsanitize|fprofile|pg$|D[a-z]))",
                     flag, G_REGEX_RAW, 0))
            array_add_once(options, text_intern_string(flag));
    }
    array_sort(options, (GCompareFunc)strcmp);
    g_autofree char *joined = text_join(options, " ");
    build.options = text_intern_string(joined);
    build.has_assertions = strstr(joined, "--enable-cassert") || strstr(joined, "cassert=true") ||
                           asserts_at_run_time(study, variant);
    /* meson leaves the level out of what pg_config shows, and then configure's line is empty too.
     */
    if (!build.optimisation && cflags && !text_is_empty(configure) &&
        !strstr(configure, "buildtype"))
        build.optimisation = text_intern_string("-O0");
    return build;
}

/* The hash is of the server alone, and a patch may change only a module or a client. */
gboolean variants_are_one_build(const Variant *a, const Variant *b)
{
    for (const char *const *key =
             WORDS(FACT_BINARY, FACT_BINDIR, FACT_PATCHES, FACT_EXTENSIONS, FACT_OWN_CFLAGS);
         *key; key++)
        if (labels_get(a->facts, *key) != labels_get(b->facts, *key))
            return FALSE;
    return a->commit == b->commit && labels_get(a->facts, FACT_BINARY);
}
