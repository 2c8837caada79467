/* Gathers the private values from every place where a user's text enters the results. */
#include "reports/redact/redactor.h"

#include "base/text.h"
#include "model/facts.h"
#include "model/manifest.h"
#include "model/run_cursor.h"
#include "plan/yaml_tree.h"
#include "reports/redact/redact.h"

#include <string.h>

/* A word or a number up to this long may well be in a text by chance. */
enum { LONGEST_ORDINARY = 8, LONGEST_TRIFLE = 3 };

/* The text on either side of $(name) by which its value is known again. */
enum { CONTEXT_BYTES = 16 };

/* These tell nothing about anyone. */
static gboolean is_stock_word(const char *value)
{
    return text_find_word(value, WORDS("root", "postgres", "postgresql", "pgbench", "localhost",
                                       "user", "nobody", "test", "host", "head", "main", "master",
                                       "node", "server", "primary", "bench", "benchmark", "debian",
                                       "ubuntu", "admin", "runner", "none", "password",
                                       "replication", "regression")) >= 0;
}

static gboolean is_ordinary(const char *value)
{
    const char *gist = needles_gist(value);
    gsize length = strlen(gist);
    gboolean is_word = g_ascii_isalpha(*gist) && (strspn(gist + 1, G_CSET_a_2_z) == length - 1 ||
                                                  strspn(gist, G_CSET_A_2_Z) == length);
    return length <= LONGEST_TRIFLE ||
           (length <= LONGEST_ORDINARY && (is_word || strspn(gist, G_CSET_DIGITS ".") == length));
}

/* A host or a user that is named after a node or a variant says no more than they do. */
static Reach reach_of_name(const Redactor *redactor, PrivateKind kind, const char *value)
{
    if (kind == KIND_HOST && strchr(value, '.'))
        return REACH_WORDS;
    if (!g_ascii_isalpha(*value) ||
        g_hash_table_contains(redactor->taken, text_intern_string(value)))
        return REACH_NOWHERE;
    return is_ordinary(value) ? REACH_ADDRESSES : REACH_WORDS;
}

static Reach reach_of(const Redactor *redactor, PrivateKind kind, const char *value)
{
    gsize length = strlen(needles_gist(value));
    if (is_stock_word(value) || length <= LONGEST_TRIFLE)
        return REACH_NOWHERE;
    if (kind != KIND_SECRET)
        return reach_of_name(redactor, kind, value);
    if (is_ordinary(value))
        return REACH_STRINGS;
    return length < 6 ? REACH_WORDS : REACH_ANYWHERE;
}

static void expect_in_output(Redactor *redactor, Private *secret)
{
    secret->may_be_printed = TRUE;
    redactor->has_printable_secret = TRUE;
}

static Private *note_value(Redactor *redactor, PrivateKind kind, const char *name,
                           const char *value)
{
    Reach reach = reach_of(redactor, kind, value);
    Private *private = redactor_note(redactor, name, value, reach);
    if (reach == REACH_STRINGS)
        expect_in_output(redactor, private);
    return private;
}

static Private *learn_value(Redactor *redactor, PrivateKind kind, const char *name,
                            const char *value)
{
    Private *private = note_value(redactor, kind, name, value);
    redactor_stand_in(redactor, private);
    /* A program may print one line of a key. */
    g_autoptr(GPtrArray) lines = strchr(value, '\n') ? text_split(value, "\n") : NULL;
    ARRAY_FOREACH(const char, line, lines)
        if (!is_ordinary(line))
            needles_add(redactor->needles, "", line, "", private);
    /* The name of a file or a folder has dashes in place of most punctuation. */
    g_autofree char *slug = text_slug(value);
    if (!is_ordinary(slug) && !text_equal(slug, value))
        needles_add(redactor->needles, "", slug, "", private);
    return private;
}

void redactor_learn_text(Redactor *redactor, const char *text)
{
    g_autoptr(GArray) mentions = syntax_find(text);
    for (guint i = 0; i < mentions->len; i++) {
        const Mention *mention = &g_array_index(mentions, Mention, i);
        g_autofree char *value = g_strndup(text + mention->start, mention->end - mention->start);
        if (mention->variable && mention->kind == KIND_SECRET)
            g_hash_table_add(redactor->secret_variables, (gpointer)mention->variable);
        else if (!mention->variable && mention->kind != KIND_HOME)
            learn_value(redactor, mention->kind, mention->name, value);
    }
}

/* NAME is interned. Returns NULL unless NAME makes VALUE private. */
static Private *learn_pair(Redactor *redactor, const char *name, const char *value)
{
    PrivateKind kind = syntax_kind_of(
        g_hash_table_contains(redactor->secret_variables, name) ? "password" : name, value);
    if (kind == KIND_PUBLIC || strstr(value, "$("))
        return NULL;
    Private *private = learn_value(redactor, kind, name, value);
    if (kind == KIND_SECRET && !is_stock_word(value))
        expect_in_output(redactor, private);
    g_hash_table_insert(redactor->pairs, (gpointer)text_intern("%s=%s", name, value), private);
    for (const char *const *sign = WORDS("=", ":"); *sign && kind == KIND_SECRET; sign++)
        needles_add(redactor->needles, text_intern("%s%s", name, *sign), value, "", private);
    return private;
}

/* VARIABLES leads from a name to the private values that it takes. */
static void learn_variable(Redactor *redactor, GHashTable *variables, const char *name,
                           const char *value)
{
    name = text_intern_string(name);
    if (learn_pair(redactor, name, value))
        array_add_once(array_under(variables, name), value);
}

static void learn_map(Redactor *redactor, GHashTable *variables, const Yaml *map)
{
    ARRAY_FOREACH(const Yaml, item, map->keys ? map->items : NULL) {
        const char *name = yaml_key(map, item_index);
        learn_variable(redactor, variables, name, item->text);
        ARRAY_FOREACH(const Yaml, choice, item->kind == YAML_LIST ? item->items : NULL)
            learn_variable(redactor, variables, name, choice->text);
    }
}

/*
 * Learns the text on either side of each $(name) in TEMPLATE. That finds a private value in the
 * expanded steps even if it is an ordinary word, which cannot be hidden everywhere.
 */
static void learn_uses(Redactor *redactor, GHashTable *variables, const char *template)
{
    const char *literal = template;
    for (const char *use, *end; (use = strstr(literal, "$(")) && (end = strchr(use, ')'));
         literal = end + 1) {
        const char *name = text_intern_span(use + 2, end - use - 2), *from = use;
        while (from > literal && use - from < CONTEXT_BYTES && from[-1] != '\n')
            from--;
        g_autofree char *before = g_strndup(from, use - from),
                        *after = g_strndup(end + 1, CONTEXT_BYTES);
        after[strcspn(after, "$\n;")] = '\0';
        const GPtrArray *values = g_hash_table_lookup(variables, name);
        ARRAY_FOREACH(const char, value, values)
            needles_add(redactor->needles, before, value, after,
                        redactor_note(redactor, name, value, REACH_NOWHERE));
    }
}

/* Adds to TEMPLATES its texts, in which variables may be used. */
static void learn_tree(Redactor *redactor, const YamlTree *tree, GPtrArray *templates)
{
    const Yaml *nodes = tree->root && tree->root->keys ? yaml_get(tree->root, "nodes") : NULL;
    ARRAY_FOREACH(const Yaml, name, nodes ? nodes->keys : NULL)
        g_hash_table_add(redactor->taken, (gpointer)name->text);
    ARRAY_FOREACH(const Yaml, node, tree->nodes) {
        redactor_learn_text(redactor, node->text);
        ARRAY_FOREACH(const Yaml, item, node->items) {
            gboolean is_alias = node->keys && text_after(item->text, "$(");
            const char *text = item->text;
            if (is_alias)
                text = text_intern("%s=%s", yaml_key(node, item_index), text);
            g_ptr_array_add(templates, (gpointer)text);
        }
    }
}

/* PAIRS are variables or settings that are in no experiment file. */
static void learn_given(Redactor *redactor, GHashTable *variables, const Labels *pairs)
{
    LABELS_FOREACH(pair, pairs) {
        redactor_learn_text(redactor, pair.value);
        learn_variable(redactor, variables, redact_plain_name(pair.key), pair.value);
    }
}

static void learn_plan(Redactor *redactor, const StoredPlan *plan)
{
    g_autoptr(GPtrArray) templates = g_ptr_array_new();
    g_autoptr(GPtrArray) trees = g_ptr_array_new_with_free_func((GDestroyNotify)yaml_tree_free);
    g_autoptr(GHashTable) variables = array_groups_new();
    const char *name;
    json_t *text;
    json_object_foreach(plan->experiment_files, name, text) {
        YamlTree *tree = yaml_tree_new("", json_string_value(text), NULL);
        if (tree) {
            g_ptr_array_add(trees, tree);
            learn_tree(redactor, tree, templates);
        }
        redactor_learn_text(redactor, json_string_value(text));
    }
    json_object_foreach(plan->files, name, text) {
        redactor_learn_text(redactor, json_string_value(text));
        g_ptr_array_add(templates, (gpointer)json_string_value(text));
    }
    ARRAY_FOREACH(const YamlTree, tree, trees)
        ARRAY_FOREACH(const Yaml, node, tree->nodes)
            learn_map(redactor, variables, node);
    for (const char *const *option = WORDS("set", "setting"); *option; option++)
        learn_given(redactor, variables, labels_from_json(json_object_get(plan->options, *option)));
    if (json_get_text(plan->options, "git"))
        redactor_learn_text(redactor, json_get_text(plan->options, "git"));
    ARRAY_FOREACH(const char, template, templates)
        learn_uses(redactor, variables, template);
}

static void learn_texts(Redactor *redactor, const Labels *facts)
{
    LABELS_FOREACH(fact, facts)
        redactor_learn_text(redactor, fact.value);
}

/* Runs share most of what they hold, so each thing is noted in SEEN and dealt with only once. */
static gboolean is_new(GHashTable *seen, gconstpointer interned)
{
    return interned && g_hash_table_add(seen, (gpointer)interned);
}

static void learn_pairs(Redactor *redactor, GHashTable *seen, const Labels *pairs,
                        gboolean are_labels)
{
    LABELS_FOREACH(pair, is_new(seen, pairs) ? pairs : NULL) {
        if (is_new(seen, pair.value))
            redactor_learn_text(redactor, pair.value);
        Private *private = learn_pair(redactor, pair.key, pair.value);
        /* A label's value stands without its name in cells, sentences and charts. */
        if (private && are_labels && strlen(pair.value) >= LONGEST_TRIFLE &&
            !is_stock_word(pair.value))
        private->reach = MAX(private->reach, REACH_WORDS);
    }
}

/* Something interned that a run holds: labels, other pairs or a text. */
typedef struct {
    const Labels *pairs;
    gboolean are_labels;
    const char *text;
} Holding;

/* What all the runs hold. It is gathered in one pass, since runs may come from the database. */
typedef struct {
    GArray *holdings; /* each once, in the order of the runs */
    GHashTable *listed;
    gboolean has_folders, has_messages;
} Inventory;

static void list_pairs(Inventory *inventory, const Labels *pairs, gboolean are_labels)
{
    if (is_new(inventory->listed, pairs))
        g_array_append_vals(inventory->holdings,
                            &(Holding){.pairs = pairs, .are_labels = are_labels}, 1);
}

static void list_run(Inventory *inventory, const Run *run)
{
    const RunDetails *details = run_details(run);
    inventory->has_folders |= details->sequence != 0;
    inventory->has_messages |=
        details->failure || details->note || details->facts || details->parts;
    list_pairs(inventory, run->labels, TRUE);
    ARRAY_FOREACH(const Part, part, details->parts)
        list_pairs(inventory, part->labels, TRUE);
    ARRAY_FOREACH(const RunFacts, facts, details->facts)
        if (g_strv_contains(WORDS(FACTS_SETTINGS, FACTS_DEFAULTS, FACTS_PARAMETERS), facts->kind))
            list_pairs(inventory, facts->facts, FALSE);
    const char *texts[] = {details->failure, details->exclusion, details->note};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (is_new(inventory->listed, texts[i]))
            g_array_append_vals(inventory->holdings, &(Holding){.text = texts[i]}, 1);
}

/*
 * A line of a message that has a secret is hidden whole. If only the word were hidden, anyone who
 * knows the message could tell what the secret is.
 */
static void learn_message(Redactor *redactor, GHashTable *seen, const char *message)
{
    g_autoptr(GPtrArray) lines = is_new(seen, message) ? text_split(message, "\n") : NULL;
    ARRAY_FOREACH(const char, line, lines) {
        g_autofree char *clean = redact_log(redactor, line);
        if (!clean)
            redactor_note(redactor, "message", line, REACH_WORDS);
    }
}

/* What programs said of the runs. All the secrets must be known by now. */
static void learn_messages(Redactor *redactor, const Results *results)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    RUNS_FOREACH(run, results, RUNS_WITHOUT_FIGURES) {
        const RunDetails *details = run_details(run);
        learn_message(redactor, seen, details->failure);
        learn_message(redactor, seen, details->note);
        ARRAY_FOREACH(const RunFacts, facts, details->facts)
            if (text_equal(facts->kind, FACTS_ERRORS))
                learn_message(redactor, seen, labels_get(facts->facts, ERRORS_FIRST));
        ARRAY_FOREACH(const Part, part, details->parts)
            learn_message(redactor, seen, labels_get(part->facts, PART_ERROR));
    }
}

static gboolean has_private_label(Redactor *redactor, const Run *run)
{
    LABELS_FOREACH(label, run->labels) {
        g_autofree char *clean = redact_value(redactor, label.key, label.value);
        if (!text_equal(clean, label.value))
            return TRUE;
    }
    return FALSE;
}

/* A run's folder is named after its labels, and the name may end in the middle of a value. */
static void learn_folder(Redactor *redactor, const Run *run)
{
    int sequence = run_details(run)->sequence;
    if (!sequence || !has_private_label(redactor, run))
        return;
    g_autofree char *name = manifest_folder_name(sequence, run->variant->name, run->labels),
                    *start = manifest_folder_name(sequence, run->variant->name, NULL);
    if (!name[strlen(start)])
        return;
    const char *labels = name + strlen(start) + 1;
    needles_add(redactor->needles, text_intern("%s-", start + strspn(start, G_CSET_DIGITS)), labels,
                "", redactor_note(redactor, "labels", labels, REACH_NOWHERE));
}

void redactor_learn_results(Redactor *redactor, const Results *results)
{
    g_autoptr(GHashTable) reserved = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) holdings = g_array_new(FALSE, FALSE, sizeof(Holding));
    Inventory inventory = {.holdings = holdings, .listed = listed};
    /* The names in use must all be known before anything gets a stand-in. */
    RUNS_FOREACH(run, results, RUNS_WITHOUT_FIGURES) {
        list_run(&inventory, run);
        g_hash_table_add(redactor->taken, (gpointer)run->variant->name);
        LABELS_FOREACH(label, is_new(reserved, run->labels) ? run->labels : NULL)
            g_hash_table_add(redactor->taken, (gpointer)label.value);
    }
    ARRAY_FOREACH(const Revision, revision, results->revisions) {
        learn_texts(redactor, is_new(seen, revision->facts) ? revision->facts : NULL);
        if (revision->plan)
            learn_plan(redactor, revision->plan);
        ARRAY_FOREACH(const Variant, variant, revision->variants)
            learn_texts(redactor, is_new(seen, variant->facts) ? variant->facts : NULL);
    }
    for (guint i = 0; i < holdings->len; i++) {
        const Holding *holding = &g_array_index(holdings, Holding, i);
        learn_pairs(redactor, seen, holding->pairs, holding->are_labels);
        if (is_new(seen, holding->text))
            redactor_learn_text(redactor, holding->text);
    }
    if (inventory.has_messages && redactor->has_printable_secret)
        learn_messages(redactor, results);
    if (!inventory.has_folders)
        return;
    redactor_learn_experiment_folders(redactor, results);
    RUNS_FOREACH(run, results, RUNS_WITHOUT_FIGURES)
        learn_folder(redactor, run);
}

static void learn_own_name(Redactor *redactor, const char *name, const char *stand_in,
                           gboolean is_telling)
{
    if (name && strlen(name) >= LONGEST_TRIFLE && !is_stock_word(name))
        redactor_note(redactor, stand_in, name, is_telling ? REACH_WORDS : REACH_ADDRESSES)
            ->stand_in = stand_in;
}

void redactor_learn_machine(Redactor *redactor)
{
    if (strlen(g_get_home_dir()) > strlen("/root"))
        learn_own_name(redactor, g_get_home_dir(), REDACTED_HOME, TRUE);
    g_autofree char *short_host = g_strndup(g_get_host_name(), strcspn(g_get_host_name(), "."));
    learn_own_name(redactor, g_get_host_name(), "host", TRUE);
    learn_own_name(redactor, short_host, "host", TRUE);
    for (const char *const *user = WORDS(g_get_user_name(), g_getenv("SUDO_USER")); *user; user++)
        learn_own_name(redactor, *user, "user", !is_ordinary(*user));

    /* Commands inherit the environment, and may print it. */
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++) {
        const char *value = g_getenv(*name);
        if (value && *value != '/' && syntax_kind_of(*name, value) == KIND_SECRET)
            note_value(redactor, KIND_SECRET, *name, value);
    }
}
