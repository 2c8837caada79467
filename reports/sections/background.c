/* The parts of a report that say what was measured, on what, and how. Each may add nothing. */
#include "reports/sections/sections.h"

#include "analysis/check/setting.h"
#include "base/number.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/servers.h"
#include "reports/sections/workload.h"

#include <string.h>

enum { SHORT_COMMIT = 11, SHORT_DIGEST = 16 };

static const char *fact(const Labels *facts, const char *key)
{
    const char *text = labels_get(facts, key);
    return text_is_empty(text) ? NULL : text;
}

static void add_part(GPtrArray *parts, const char *format, const char *text)
{
    if (text)
        g_ptr_array_add(parts, g_strdup_printf(format, text));
}

void background_add_words(Document *document, const Study *study, const char *key)
{
    document_add_as_typed(document, fact(study->revision->facts, key));
}

static const char *describe_build(const Study *study, const Variant *variant)
{
    BuildFacts build = build_of_variant(study, variant);
    if (!build.is_known)
        return NULL;
    return text_intern("%s%s%s assertions%s%s", build.optimisation ? build.optimisation : "",
                       build.optimisation ? " and " : "", build.has_assertions ? "with" : "no",
                       *build.options ? ": " : "", build.options);
}

/* Whether one of the run's servers was started from its variant's programs, or it had none. */
static gboolean uses_own_build(const Run *run)
{
    ARRAY_FOREACH(const RunFacts, facts, run_details(run)->facts)
        if (text_equal(facts->kind, FACTS_DEFAULTS) && !run_facts(run, facts->node, FACTS_SERVER))
            return TRUE;
    return !run_facts(run, NULL, FACTS_SERVER);
}

/* A server that was already running is of the version that it gave, whatever the programs are. */
static void add_versions(GPtrArray *parts, const Study *study, const Variant *variant)
{
    g_autoptr(GPtrArray) running = g_ptr_array_new();
    gboolean is_server = TRUE;
    ARRAY_FOREACH(const Run, run, study->runs) {
        if (run->variant != variant || !run_is_ok(run))
            continue;
        is_server = uses_own_build(run);
        ARRAY_FOREACH(const RunFacts, server, run_details(run)->facts)
            if (text_equal(server->kind, FACTS_SERVER) && fact(server->facts, FACT_VERSION))
                array_add_once(running,
                               text_intern("PostgreSQL %s, already running%s%s",
                                           fact(server->facts, FACT_VERSION),
                                           *server->node ? " as node " : "", server->node));
    }
    if (is_server)
        add_part(parts, "PostgreSQL %s", fact(variant->facts, FACT_VERSION));
    ARRAY_FOREACH(const char, version, running)
        add_part(parts, "%s", version);
    if (!is_server)
        add_part(parts, "with the client programs of %s", fact(variant->facts, FACT_VERSION));
}

/* LIST, which may be NULL, has a name and its hash on each line. */
static void add_hashed(GPtrArray *parts, const char *before, const char *list)
{
    g_autoptr(GPtrArray) lines = text_split(list, "\n");
    ARRAY_FOREACH(const char, line, lines) {
        const char *digest = strrchr(line, ' ');
        g_ptr_array_add(parts, digest ? g_strdup_printf("%s %.*s (SHA-256 %.*s)", before,
                                                        (int)(digest - line), line, SHORT_DIGEST,
                                                        digest + 1)
                                      : g_strdup_printf("%s %s", before, line));
    }
}

/* Each step of a long series would otherwise repeat the names of all before it. */
static void add_patches(GPtrArray *parts, const Variant *variant)
{
    const char *own = fact(variant->facts, FACT_PATCHES), *rest = own, *below = NULL;
    ARRAY_FOREACH(const Variant, other, own ? variant->revision->variants : NULL) {
        const char *first = fact(other->facts, FACT_PATCHES);
        const char *after = first && strchr(first, '\n') ? text_after(own, first) : NULL;
        if (after && *after == '\n' && after > rest) {
            rest = after;
            below = other->name;
        }
    }
    add_part(parts, "plus the patches of %s", below);
    add_hashed(parts, "plus", rest);
}

static void add_variant(Document *document, const Study *study, const Variant *variant,
                        gboolean with_build)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    add_part(parts, "%s", fact(variant->facts, FACT_SOURCE));
    add_versions(parts, study, variant);
    if (variant->commit)
        add_part(parts, "commit %s",
                 strlen(variant->commit) < 40 ? variant->commit
                                              : text_intern("%.*s", SHORT_COMMIT, variant->commit));
    add_patches(parts, variant);
    add_hashed(parts, "with the extension", fact(variant->facts, FACT_EXTENSIONS));
    add_part(parts, "compiled with %s", fact(variant->facts, FACT_OWN_CFLAGS));
    add_part(parts, "run with %s", fact(variant->facts, FACT_DECLARED));
    add_part(parts, "set up with %s", fact(variant->facts, FACT_SERVER_SETUP));
    add_part(parts, "built with %s", with_build ? describe_build(study, variant) : NULL);
    g_autofree char *text = text_join(parts, ", ");
    const char *title =
        fact(study->revision->facts, text_intern(FACT_VARIANT_TITLE_PREFIX "%s", variant->name));
    if (*text)
        document_add(document, BLOCK_BULLET, "%s: %s",
                     title ? text_intern("%s (%s)", title, variant->name) : variant->name, text);
}

/* A fixed number of layouts has a note of its own. */
static void add_layouts(Document *document, const Study *study)
{
    gboolean has_runs = FALSE;
    ARRAY_FOREACH(const Run, run, study->runs) {
        if (!run_is_ok(run) || run->variant->revision != study->revision)
            continue;
        if (!run->round || run_provenance(run)->build.layout != run->round)
            return;
        has_runs = TRUE;
    }
    if (has_runs && !fact(study->revision->facts, FACT_LAYOUTS))
        document_add(document, BLOCK_BULLET,
                     "Each build was linked anew for each round, so the intervals include the luck "
                     "of code layout");
}

void background_add_source(Document *document, const Study *study)
{
    const GPtrArray *variants = study->revision->variants;
    const char *shared = describe_build(study, variants->pdata[0]);
    ARRAY_FOREACH(const Variant, variant, variants)
        shared = describe_build(study, variant) == shared && variants->len > 1 ? shared : NULL;
    gboolean is_one_build = variants->len > 1;
    ARRAY_FOREACH(const Variant, variant, variants) {
        add_variant(document, study, variant, !shared);
        is_one_build &= variants_are_one_build(variants->pdata[0], variant);
    }
    g_autoptr(GPtrArray) sentences =
        text_split(fact(study->revision->facts, FACT_SOURCE_NOTES), "\n");
    ARRAY_FOREACH(const char, sentence, sentences)
        document_add(document, BLOCK_BULLET, "%s", sentence);
    if (is_one_build)
        document_add(document, BLOCK_BULLET, "%s are the same build.",
                     variants->len == 2 ? "Both" : "All");
    if (shared)
        document_add(document, BLOCK_BULLET, "%s are built with %s",
                     variants->len == 2 ? "Both" : "All", shared);
    add_layouts(document, study);
}

void background_add_machines(Document *document, const Study *study)
{
    g_autoptr(GPtrArray) machines = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Run, run, study->runs)
        if (run->machine && g_hash_table_add(seen, (gpointer)run->machine))
            g_ptr_array_add(machines, (gpointer)run->machine);
    ARRAY_FOREACH(const Machine, machine, machines) {
        g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
        add_part(parts, "%s", fact(machine->facts, FACT_CPU));
        add_part(parts, "%s cores", fact(machine->facts, FACT_CORES));
        add_part(parts, "%s RAM", fact(machine->facts, FACT_MEMORY));
        add_part(parts, "%s", fact(machine->facts, FACT_KERNEL));
        add_part(parts, "data on %s", fact(machine->facts, FACT_FILE_SYSTEM));
        g_autofree char *text = text_join(parts, ", ");
        gboolean is_named = machines->len > 1 || !*text;
        document_add(document, machines->len > 1 ? BLOCK_BULLET : BLOCK_PARAGRAPH, "%s%s%s",
                     is_named ? machine->name : "", is_named && *text ? ": " : "", text);
    }
    background_add_words(document, study, FACT_MACHINE_NOTES);
}

static const char *describe_values(const GPtrArray *values)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_copy((GPtrArray *)values, NULL, NULL);
    array_sort(sorted, (GCompareFunc)text_compare_naturally);
    if (sorted->len == 1)
        return *(char *)sorted->pdata[0] ? sorted->pdata[0] : "''";
    return text_intern("%s %s %s by case", (char *)sorted->pdata[0], sorted->len == 2 ? "or" : "to",
                       (char *)sorted->pdata[sorted->len - 1]);
}

static gboolean is_limit(const char *name)
{
    return text_find_word(name, WORDS("max_logical_replication_workers", "max_worker_processes",
                                      "max_wal_senders", "max_replication_slots",
                                      "max_active_replication_origins")) >= 0;
}

static const char *scope_of(const Setting *setting, const SettingUse *use, gboolean nodes_differ)
{
    if (setting->differs)
        return nodes_differ ? text_intern("%s on %s", use->variant, use->node) : use->variant;
    if (nodes_differ && *use->node)
        return use->node;
    if (is_limit(setting->name))
        return "Limits";
    return *g_array_index(setting->uses, SettingUse, 0).node ? "All nodes" : "Settings";
}

/* Adds "name = value" to the line of the widest scope in which it holds. */
static void place_setting(const Setting *setting, GPtrArray *scopes, GPtrArray *lines)
{
    const SettingUse *first = &g_array_index(setting->uses, SettingUse, 0);
    gboolean nodes_differ = FALSE;
    for (guint i = 0; i < setting->uses->len; i++)
        for (guint k = 0; k < i; k++) {
            const SettingUse *a = &g_array_index(setting->uses, SettingUse, i),
                             *b = &g_array_index(setting->uses, SettingUse, k);
            nodes_differ |= a->variant == b->variant &&
                            describe_values(a->values) != describe_values(b->values);
        }
    for (guint i = 0; i < setting->uses->len; i++) {
        const SettingUse *use = &g_array_index(setting->uses, SettingUse, i);
        if ((!setting->differs && use->variant != first->variant) ||
            (!nodes_differ && use->node != first->node))
            continue;
        const char *scope = text_intern_string(scope_of(setting, use, nodes_differ));
        guint line = array_add_once(scopes, scope);
        if (line == lines->len)
            g_ptr_array_add(lines, g_ptr_array_new_with_free_func(g_free));
        g_ptr_array_add(lines->pdata[line],
                        g_strdup_printf("%s = %s", setting->name, describe_values(use->values)));
    }
}

void background_add_setup(Document *document, const Study *study)
{
    background_add_words(document, study, FACT_SETUP_NOTES);
    workload_add_nodes(document, study);
    g_autoptr(GPtrArray) settings = settings_of_study(study);
    g_autoptr(GPtrArray) scopes = g_ptr_array_new();
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    ARRAY_FOREACH(const Setting, setting, settings)
        place_setting(setting, scopes, lines);
    ARRAY_FOREACH(const char, scope, scopes) {
        g_autofree char *line = text_join(lines->pdata[scope_index], ", ");
        document_add(document, BLOCK_BULLET, "%s: %s", scope, line);
    }
    workload_add_setup(document, study);
}

void background_add_workload(Document *document, const Study *study)
{
    background_add_words(document, study, FACT_WORKLOAD_NOTES);
    const Run *first = study->runs->pdata[0];
    const Labels *parameters =
        fact(study->revision->facts, FACT_STEPS) ? NULL : run_facts(first, NULL, FACTS_PARAMETERS);
    ARRAY_FOREACH(const Run, run, study->runs)
        ARRAY_FOREACH(const RunFacts, facts, run_is_ok(run) ? run_details(run)->facts : NULL)
            if (text_equal(facts->kind, FACTS_PARAMETERS))
                parameters = labels_common(parameters, facts->facts);
    const Labels *shared = labels_merge(parameters, study->shared);
    if (shared)
        document_add(document, BLOCK_PARAGRAPH, "Every case has %s.", labels_text(shared));
    workload_add_steps(document, study);
    double turn = labels_get_number(study->revision->facts, FACT_TURNS);
    if (turn > 0)
        document_add(
            document, BLOCK_PARAGRAPH,
            "The servers of all sides were up together, and took turns: %s s of pgbench, or one "
            "execution of a query, at a time. A side's turns in one round make one run.",
            number_exact(turn).text);
}
