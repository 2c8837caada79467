#include "plan/load.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "model/facts.h"
#include "plan/cases.h"
#include "plan/server_setup.h"
#include "plan/sql_file.h"
#include "plan/switches.h"
#include "plan/turns.h"
#include "plan/variables.h"
#include "plan/variants.h"
#include "plan/workload.h"
#include "plan/workload_files.h"

#include <string.h>

enum { DEFAULT_ROUNDS = 3, DEFAULT_MOST_ROUNDS = 20, MOST_ROUNDS_IN_A_BUDGET = 100 };

static void read_extensions(Experiment *experiment, const Yaml *node, const Variables *vars)
{
    g_autoptr(GPtrArray) folders = yaml_texts(node, "extensions", variables_error(vars));
    g_autoptr(GHashTable) names = text_table_new();
    experiment->build.extensions = g_ptr_array_new();
    ARRAY_FOREACH(const char, folder, folders) {
        const char *expanded = variables_expand(vars, folder, node);
        if (!*expanded)
            continue;
        const char *path = experiment_path(experiment, expanded);
        if (!g_hash_table_add(names, g_path_get_basename(path)))
            variables_fail(vars, node, "two extensions have folders of the same name");
        g_ptr_array_add(experiment->build.extensions, (gpointer)path);
    }
}

static void read_build(Experiment *experiment, const PlanOptions *options, const Variables *vars)
{
    const Yaml *node = yaml_get(experiment->tree->root, "build"),
               *command = yaml_get(node, "command");
    if (!yaml_expect_keys(node, "build",
                          WORDS("command", "tool", "options", "cflags", "extensions"),
                          variables_error(vars)) ||
        !yaml_expect(command, YAML_TEXT, "command", variables_error(vars)))
        return;
    PlanBuild *build = &experiment->build;
    *build = (PlanBuild){.command = command ? command->text : NULL};
    build->ignores_layout =
        command && !g_regex_match_simple("\\blayout\\b", command->text, G_REGEX_RAW, 0);
    build->tool = variables_text(vars, node, "tool", NULL);
    build->cflags = variables_text(vars, node, "cflags", NULL);
    build->options = yaml_texts(yaml_get(node, "options"), "options", variables_error(vars));
    const json_t *added = json_object_get(options->given, "build_options");
    JSON_FOREACH(option, build->options ? added : NULL)
        g_ptr_array_add(build->options, (gpointer)text_intern_string(json_string_value(option)));
    if (command && added)
        variables_fail(vars, command, "--build-option cannot go with a build's command");
    if (command &&
        (node->keys->len > 1U + (yaml_get(node, "extensions") != NULL) || !*command->text))
        variables_fail(
            vars, node,
            "a build's command needs some text, and no other key beside it but extensions");
    if (build->tool && !text_equal(build->tool, "configure") && !text_equal(build->tool, "meson"))
        variables_fail(vars, node, "tool must be configure or meson, not \"%s\"",
                       text_excerpt(build->tool).text);
    read_extensions(experiment, yaml_get(node, "extensions"), vars);
    ARRAY_FOREACH(const PlanVariant, variant, experiment->variants)
        if (command && variant->git && variant->cflags && !strstr(command->text, "cflags"))
            variables_fail(vars, command, "the command must use $cflags, which variant \"%s\" has",
                           variant->name);
}

static void read_rounds(Experiment *experiment, const PlanOptions *options, const Variables *vars)
{
    const Yaml *root = experiment->tree->root, *range = yaml_get(root, "rounds");
    if (range && range->kind == YAML_MAP) {
        yaml_expect_keys(range, "rounds", WORDS("min", "max"), variables_error(vars));
        experiment->least_rounds = variables_int(vars, range, "min", 1, DEFAULT_ROUNDS);
        experiment->most_rounds = variables_int(vars, range, "max", experiment->least_rounds,
                                                MAX(experiment->least_rounds, DEFAULT_MOST_ROUNDS));
    } else {
        experiment->least_rounds = experiment->most_rounds =
            variables_int(vars, root, "rounds", 1, DEFAULT_ROUNDS);
    }
    experiment->layouts = experiment->build.ignores_layout
                              ? MIN(plan_option_count(options, "layouts"), 1)
                              : plan_option_count(options, "layouts");
    experiment->least_rounds = MAX(experiment->least_rounds, experiment->layouts);
    experiment->most_rounds = MAX(experiment->most_rounds, experiment->layouts);
    if (plan_option_count(options, "rounds"))
        experiment->least_rounds = experiment->most_rounds = plan_option_count(options, "rounds");
    if (options->has_budget && experiment->least_rounds == experiment->most_rounds)
        experiment->most_rounds = MAX(experiment->most_rounds, MOST_ROUNDS_IN_A_BUDGET);
    experiment->decide = yaml_texts(yaml_get(root, "decide"), "decide", variables_error(vars));
}

static void read_metrics(Experiment *experiment, const Variables *vars)
{
    const Yaml *node = yaml_get(experiment->tree->root, "metrics");
    if (!node || !yaml_expect(node, YAML_MAP, "metrics", variables_error(vars)))
        return;
    ARRAY_FOREACH(const Yaml, item, node->items) {
        yaml_expect_keys(item, "a metric", WORDS("unit", "better", "title"), variables_error(vars));
        Metric metric = {.name = yaml_key(node, item_index),
                         .unit = variables_text(vars, item, "unit", ""),
                         .title = variables_text(vars, item, "title", NULL)};
        const char *better = variables_text(vars, item, "better", NULL);
        if (better && !better_parse(better, &metric.better))
            variables_fail(vars, item, "better must be higher, lower or neither, not \"%s\"",
                           text_excerpt(better).text);
        g_hash_table_insert(experiment->metrics, (gpointer)metric.name,
                            g_memdup2(&metric, sizeof metric));
    }
}

static void read_primary(Experiment *experiment, const Variables *vars)
{
    const Yaml *node = yaml_get(experiment->tree->root, "primary");
    g_autoptr(GPtrArray) names = yaml_texts(node, "primary", variables_error(vars));
    experiment->primary = g_ptr_array_new();
    ARRAY_FOREACH(const char, name, names) {
        const char *expanded = variables_expand(vars, name, node);
        if (*expanded)
            array_add_once(experiment->primary, expanded);
    }
}

/* Twins are compared with each other, in every cell of a matrix. */
static void read_compare(Experiment *experiment, const PlanOptions *options, const Variables *vars)
{
    const Yaml *node =
        plan_option(options, "twins") ? NULL : yaml_get(experiment->tree->root, "compare");
    experiment->compare = yaml_texts(node, "compare", variables_error(vars));
    ARRAY_FOREACH(const char, key, experiment->compare)
        ARRAY_FOREACH(const PlanCase, one, experiment->cases)
            if (!labels_get(one->labels, key))
                variables_fail(vars, node,
                               "compare names \"%s\", which is not a label of every case",
                               text_excerpt(key).text);
}

static void read_heading(Experiment *experiment, const Variables *vars)
{
    const Yaml *root = experiment->tree->root;
    g_autofree char *stem = g_path_get_basename(experiment->file);
    experiment->name =
        variables_text(vars, root, "name", text_intern_span(stem, strcspn(stem, ".")));
    if (strchr(experiment->name, '@') || !*experiment->name)
        variables_fail(vars, yaml_get(root, "name") ? yaml_get(root, "name") : root,
                       "the experiment needs a name without an @");
    /* These are prose, in which $(name) is only text. */
    const char *keys[] = {"title", "description"},
               **texts[] = {&experiment->title, &experiment->description};
    for (int i = 0; i < 2; i++) {
        const Yaml *node = yaml_get(root, keys[i]);
        if (node && yaml_expect(node, YAML_TEXT, keys[i], variables_error(vars)) && *node->text)
            *texts[i] = node->text;
    }
    experiment->required_version = variables_int(vars, root, "requires", 1, 0);
    const char *noise = variables_choice(vars, root, "noise", WORDS(NOISE_OWN, NOISE_SHARED));
    experiment->noise = experiment->noise ? experiment->noise : noise;
    experiment->prewarm |= variables_flag(vars, root, "prewarm");
}

static void read_turns(Experiment *experiment, const PlanOptions *options, const Variables *vars)
{
    const Yaml *root = experiment->tree->root;
    const char *text = variables_text(vars, root, "turns", NULL);
    double seconds = text_equal(text, "0") ? 0 : variables_seconds(vars, root, "turns", 0);
    if (seconds > 0 && seconds < SHORTEST_TURN)
        variables_fail(vars, yaml_get(root, "turns"), "turns must be 0, or at least %g s",
                       SHORTEST_TURN);
    const json_t *given = plan_option(options, "turns");
    experiment->names_turns = text || given;
    /* One variant, as in a nightly job, has nobody to take turns with. */
    if (experiment->variants->len > 1 || array_length(experiment->compare))
        experiment->turn_seconds = given ? json_number_value(given) : seconds;
}

static gboolean read_root(Experiment *experiment, const PlanOptions *options, GError **error)
{
    const Yaml *root = experiment->tree->root, *nodes = yaml_get(root, "nodes");
    const char *const *keys =
        WORDS("name", "title", "description", "requires", "variants", "cases", "vars", "rounds",
              "nodes", "setup", "steps", "metrics", "compare", "decide", "prewarm", "build",
              "primary", "noise", "turns");
    if (!yaml_expect_keys(root, "an experiment", keys, error))
        return FALSE;
    if (!cases_read_variables(yaml_get(root, "vars"), &experiment->variables, error))
        return FALSE;
    if (!cases_read(experiment, yaml_get(root, "cases"), error))
        return FALSE;
    if (!yaml_expect(nodes, YAML_MAP, "nodes", error))
        return FALSE;
    ARRAY_FOREACH(const Yaml, key, nodes ? nodes->keys : NULL) {
        if (!g_regex_match_simple("^[A-Za-z][\\w-]{0,40}$", key->text, G_REGEX_RAW, 0) ||
            key_index >= LIMIT_NODES)
            return yaml_error(
                key, error, "there may be up to %d nodes, each named with letters, digits, _ and -",
                LIMIT_NODES);
        g_ptr_array_add(experiment->nodes, (gpointer)key->text);
    }
    Variables vars = {.values = labels_merge(experiment->variables, experiment->set),
                      .error = error,
                      .experiment = experiment};
    read_heading(experiment, &vars);
    variants_read(experiment, options, &vars);
    if (variables_is_ok(&vars))
        switches_add_variants(experiment, options);
    read_build(experiment, options, &vars);
    read_rounds(experiment, options, &vars);
    read_metrics(experiment, &vars);
    read_primary(experiment, &vars);
    read_compare(experiment, options, &vars);
    if (plan_option(options, "control"))
        variants_add_control(experiment, &vars);
    read_turns(experiment, options, &vars);
    server_setup_check_given(experiment, &vars);
    if ((guint64)experiment->cases->len * experiment->variants->len * experiment->most_rounds >
        LIMIT_RUNS)
        variables_fail(&vars, root, "the experiment has more than %d runs", LIMIT_RUNS);
    return variables_is_ok(&vars);
}

Experiment *experiment_parse(const char *file, const char *folder, const char *text,
                             const PlanOptions *options, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autoptr(Experiment) experiment = g_new(Experiment, 1);
    TextPool *texts = text_pool_new();
    *experiment = (Experiment){.texts = texts,
                               .file = text_pool_keep(texts, file),
                               .folder = text_pool_keep(texts, absolute),
                               .stored_folder = "",
                               .text = g_strdup(text),
                               .text_before = text_usage(),
                               .sql_files = sql_file_table_new(),
                               .workloads = g_hash_table_new_full(NULL, NULL, NULL, workload_free),
                               .is_builtin = experiment_is_builtin(file) ||
                                             text_equal(text, experiment_builtin_text(file)),
                               .prewarm = plan_option(options, "prewarm") != NULL,
                               .noise = options->noise,
                               .variants = g_ptr_array_new_with_free_func(plan_variant_free),
                               .cases = g_ptr_array_new_with_free_func(g_free),
                               .nodes = g_ptr_array_new(),
                               .set = labels_from_json(plan_option(options, "set")),
                               .settings = labels_from_json(plan_option(options, "setting")),
                               .read_script = options->read_script ? options->read_script
                                                                   : experiment_read_file,
                               .metrics = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    GError *failure = NULL;
    experiment->tree = yaml_tree_new(file, text, &failure);
    gboolean is_read = experiment->tree && read_root(experiment, options, &failure);
    if (is_read)
        return g_steal_pointer(&experiment);
    g_propagate_error(error, failure);
    return NULL;
}

gboolean experiment_is_builtin(const char *file)
{
    return !g_file_test(file, G_FILE_TEST_IS_REGULAR) && experiment_builtin_text(file);
}

static char *read_experiment(const char *file, GError **error)
{
    char *text = experiment_is_builtin(file) ? g_strdup(experiment_builtin_text(file))
                                             : experiment_read_file(file, error);
    if (!text && !strpbrk(file, "./")) {
        g_autoptr(GPtrArray) names = experiment_builtin_names(),
                             library = workload_files_list(NULL, NULL);
        g_ptr_array_extend_and_steal(names, workload_files_sets(library));
        error_suggest(error, file, names);
    }
    return text;
}

Experiment *experiment_load(const char *file, const PlanOptions *options, GError **error)
{
    g_autofree char *text = read_experiment(file, error), *folder = g_path_get_dirname(file);
    return text ? experiment_parse(file, folder, text, options, error) : NULL;
}

const char *experiment_peek_name(const char *file, const Labels *set, GError **error)
{
    g_autofree char *text = read_experiment(file, error);
    if (!text)
        return NULL;
    Experiment experiment = {.file = file, .tree = yaml_tree_new(file, text, error)};
    if (!experiment.tree)
        return NULL;
    GError *failure = NULL;
    if (cases_read_variables(yaml_get(experiment.tree->root, "vars"), &experiment.variables,
                             &failure))
        read_heading(&experiment, &(Variables){.values = labels_merge(experiment.variables, set),
                                               .error = &failure});
    yaml_tree_free(experiment.tree);
    if (failure)
        g_propagate_error(error, failure);
    return failure ? NULL : experiment.name;
}
