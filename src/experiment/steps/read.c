#include "experiment/steps/step.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

/* In the order of StepVerb. */
#define VERBS "init", "sql", "pgbench", "command", "parallel", "group", "wait", "log", "check"

typedef struct {
    const Plan *plan;
    Variables vars;
    gint64 *budget;
    const char *node, *database; /* inherited from the enclosing step */
} Context;

static Step *step_new(const Context *context, StepVerb verb, const Yaml *yaml)
{
    if (--*context->budget < 0 && yaml)
        yaml_error(yaml, variables_error(&context->vars), "the experiment has more than %d steps",
                   LIMIT_STEPS);
    Step step = {verb, yaml, context->node, context->database};
    if (verb == STEP_GROUP || verb == STEP_PARALLEL)
        step.children = g_ptr_array_new_with_free_func(step_free);
    return g_memdup2(&step, sizeof step);
}

void step_free(gpointer data)
{
    Step *step = data;
    g_clear_pointer(&step->children, g_ptr_array_unref);
    g_clear_pointer(&step->pgbench.options, g_ptr_array_unref);
    g_free(step);
}

static void add_flattened(GPtrArray *steps, const Step *step)
{
    g_ptr_array_add(steps, (gpointer)step);
    ARRAY_FOREACH(const Step, child, step->children)
        add_flattened(steps, child);
}

GPtrArray *step_flatten(const Step *step)
{
    GPtrArray *steps = g_ptr_array_new();
    add_flattened(steps, step);
    return steps;
}

const char *step_table_name(const char *pattern, const char *table)
{
    g_autoptr(GString) name = g_string_new(pattern ? pattern : "pgbench_*");
    g_string_replace(name, "*", table, 1);
    return text_intern_string(name->str);
}

const char *step_figure_node(const Plan *plan, const Step *step)
{
    return step->node && plan->nodes->len > 1 ? step->node : "";
}

static void read_tables(Step *step, const Yaml *options, const Variables *vars)
{
    step->scale = variables_int(vars, options, "scale", 1, step->verb == STEP_INIT);
    step->tables = variables_text(vars, options, "tables", NULL);
    const char *form = step->verb == STEP_INIT ? "^\\w{0,25}\\*\\w{0,20}$" : "^[\\w.]*\\*[\\w:]*$";
    if (step->tables && !g_regex_match_simple(form, step->tables, G_REGEX_RAW, 0))
        yaml_error(yaml_get(options, "tables"), variables_error(vars),
                   "tables must be a pattern such as pgbench_pub_*, not \"%s\"",
                   text_excerpt(step->tables));
}

/* A script is its text, or the name of a file that holds it. */
static const char *read_script(const Context *context, const Yaml *options, const char **file)
{
    const Variables *vars = &context->vars;
    const char *text = variables_text(vars, options, "script", NULL);
    if (!text || strchr(text, '\n'))
        return text;
    const char *path = plan_path(context->plan, text);
    if (strpbrk(text, " ;") && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return text;
    *file = text;
    g_autoptr(GError) failure = NULL;
    g_autofree char *script = context->plan->read_script(path, &failure);
    if (!script)
        yaml_error(yaml_get(options, "script"), variables_error(vars), "%s", failure->message);
    return script ? variables_expand(vars, script, yaml_get(options, "script")) : NULL;
}

static GPtrArray *read_words(const Variables *vars, const Yaml *node)
{
    GPtrArray *words = g_ptr_array_new();
    g_autoptr(GPtrArray) texts = yaml_texts(node, "options", variables_error(vars));
    ARRAY_FOREACH(const char, text, texts) {
        g_auto(GStrv) split = NULL;
        const char *expanded = text_skip_spaces(variables_expand(vars, text, node));
        if (*expanded && !g_shell_parse_argv(expanded, NULL, &split, NULL))
            yaml_error(node, variables_error(vars), "the options have an unmatched quote");
        for (char **word = split; word && *word; word++)
            g_ptr_array_add(words, (gpointer)text_intern_string(*word));
    }
    return words;
}

static const char *read_choice(const Variables *vars, const Yaml *options, const char *key,
                               const char *const *choices)
{
    const char *text = variables_text(vars, options, key, NULL);
    if (text && !g_strv_contains(choices, text) && variables_is_ok(vars)) {
        g_autoptr(GPtrArray) words = text_array(choices);
        yaml_error(yaml_get(options, key), vars->error, "%s cannot be \"%s\"", key,
                   text_excerpt(text));
        error_suggest(vars->error, text, words);
    }
    return text;
}

static void read_pgbench(Step *step, const Yaml *options, const Context *context)
{
    const Variables *vars = &context->vars;
    yaml_expect_keys(options, "pgbench",
                     WORDS("builtin", "tables", "script", "clients", "threads", "seconds",
                           "transactions", "warmup", "scale", "protocol", "rate", "define",
                           "options", "percentiles", "cpus"),
                     variables_error(vars));
    read_tables(step, options, vars);
    step->text = read_script(context, options, &step->file);
    PgbenchOptions *pgbench = &step->pgbench;
    pgbench->builtin =
        read_choice(vars, options, "builtin", WORDS("tpcb-like", "simple-update", "select-only"));
    pgbench->protocol =
        read_choice(vars, options, "protocol", WORDS("simple", "extended", "prepared"));
    pgbench->clients = variables_int(vars, options, "clients", 1, 1);
    pgbench->threads = variables_int(vars, options, "threads", 1, 0);
    pgbench->seconds = (int)ceil(variables_seconds(vars, options, "seconds", 0));
    pgbench->transactions = variables_int(vars, options, "transactions", 1, 0);
    pgbench->warmup = (int)ceil(variables_seconds(vars, options, "warmup", 0));
    pgbench->rate = variables_text(vars, options, "rate", NULL);
    pgbench->cpus = variables_cpus(vars, options);
    pgbench->defines = variables_map(vars, options, "define");
    pgbench->options = read_words(vars, yaml_get(options, "options"));
    pgbench->percentiles = variables_flag(vars, options, "percentiles");

    if (step->text && (pgbench->builtin || step->tables))
        yaml_error(options, variables_error(vars),
                   "pgbench takes either script, or builtin with tables");
    if (!step->text && !pgbench->builtin)
        pgbench->builtin = "tpcb-like";
    if (!pgbench->seconds == !pgbench->transactions)
        yaml_error(options, variables_error(vars), "pgbench needs either seconds or transactions");
}

static const char *read_pattern(const Variables *vars, const Yaml *options, const char *key)
{
    const char *pattern = variables_text(vars, options, key, NULL);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GRegex) regex = pattern ? g_regex_new(pattern, 0, 0, &failure) : NULL;
    if (pattern && !regex)
        yaml_error(yaml_get(options, key), variables_error(vars), "%s", failure->message);
    return pattern;
}

static void read_log(Step *step, const Yaml *options, const Variables *vars)
{
    yaml_expect_keys(options, "log", WORDS("count", "from", "to"), variables_error(vars));
    const char *count = read_pattern(vars, options, "count"),
               *from = read_pattern(vars, options, "from");
    step->text = count ? count : from;
    step->until = read_pattern(vars, options, "to");
    if (!count == !from || !from != !step->until)
        yaml_error(options, variables_error(vars), "log takes either count, or from and to");
    /* What takes time here is the interval, not the reading of the log. */
    if (from && !step->value_metric)
        step->value_metric = g_steal_pointer(&step->time_metric);
    if (!step->value_metric)
        yaml_error(step->yaml, variables_error(vars),
                   "a log step needs `value`, the metric to record");
}

static void read_wait(Step *step, const Yaml *options, const Variables *vars)
{
    if (options->kind == YAML_MAP) {
        yaml_expect_keys(options, "wait", WORDS("until"), variables_error(vars));
        step->wait = WAIT_UNTIL;
        step->text = variables_text(vars, options, "until", NULL);
    } else {
        step->text = read_choice(vars, step->yaml, "wait", WORDS("ready", "caught_up"));
        step->wait = text_equal(step->text, "ready") ? WAIT_READY : WAIT_CAUGHT_UP;
    }
    if (!step->text)
        yaml_error(options, variables_error(vars), "wait takes ready, caught_up or {until: SQL}");
}

static void read_children(Step *parent, const Yaml *list, const Context *context);

static void read_verb(Step *step, const Yaml *options, const Context *context)
{
    const Variables *vars = &context->vars;
    switch (step->verb) {
    case STEP_INIT:
        yaml_expect_keys(options, "init", WORDS("scale", "schema_only", "tables"),
                         variables_error(vars));
        read_tables(step, options, vars);
        step->schema_only = variables_flag(vars, options, "schema_only");
        break;
    case STEP_SQL:
    case STEP_CHECK:
        step->text = variables_text(vars, step->yaml, step->verb == STEP_SQL ? "sql" : "check", "");
        break;
    case STEP_PGBENCH:
        read_pgbench(step, options, context);
        break;
    case STEP_COMMAND:
        yaml_expect(options, YAML_TEXT, "command", variables_error(vars));
        step->text = options->text;
        step->variables = variables_expanded_variables(vars, options);
        break;
    case STEP_WAIT:
        read_wait(step, options, vars);
        break;
    case STEP_LOG:
        read_log(step, options, vars);
        break;
    default:
        read_children(step, options, context);
    }
}

/* One repetition on one node. */
static Step *read_instance(const Yaml *yaml, StepVerb verb, Context context, gboolean is_timed)
{
    const Variables *vars = &context.vars;
    context.database = variables_text(vars, yaml, "database", context.database);
    Step *step = step_new(&context, verb, yaml);
    step->timeout = variables_seconds(vars, yaml, "timeout", 0);
    step->time_metric = is_timed ? variables_text(vars, yaml, "time", NULL) : NULL;
    step->value_metric = variables_text(vars, yaml, "value", NULL);
    step->name = variables_text(vars, yaml, "name", NULL);
    if (!variables_is_ok(vars))
        return step;
    read_verb(step, yaml_get(yaml, WORDS(VERBS)[verb]), &context);

    if (step->value_metric && verb != STEP_SQL && verb != STEP_COMMAND && verb != STEP_LOG)
        yaml_error(yaml, variables_error(vars),
                   "only sql, command and log steps have a value to record");
    gboolean needs_node =
        !step->children && verb != STEP_COMMAND && (verb != STEP_WAIT || step->wait == WAIT_UNTIL);
    if (needs_node && !step->node)
        yaml_error(yaml, variables_error(vars),
                   context.plan->nodes->len ? "the step must say on which node it runs"
                                            : "the step needs a server, but there are no nodes");
    return step;
}

static Step *read_repeats(const Yaml *yaml, StepVerb verb, Context context)
{
    if (!yaml_get(yaml, "repeat"))
        return read_instance(yaml, verb, context, TRUE);
    int count = variables_int(&context.vars, yaml, "repeat", 0, 1);
    /* A name with $(i) in it asks for the time of each repetition, not of the whole. */
    const Yaml *time = yaml_get(yaml, "time");
    gboolean times_each = time && strstr(time->text, "$(i)");
    Step *group = step_new(&context, STEP_GROUP, yaml);
    group->is_repeat = TRUE;
    group->time_metric =
        times_each || count == 0 ? NULL : variables_text(&context.vars, yaml, "time", NULL);
    for (int i = 0; i < count && variables_is_ok(&context.vars); i++) {
        context.vars.values = labels_with(context.vars.values, "i", text_intern("%d", i));
        g_ptr_array_add(group->children, read_instance(yaml, verb, context, times_each));
    }
    return group;
}

static int find_verb(const Yaml *yaml, const Variables *vars)
{
    if (!yaml_expect_keys(
            yaml, "a step",
            WORDS(VERBS, "node", "database", "repeat", "timeout", "time", "value", "name"),
            variables_error(vars)))
        return -1;
    int verb = -1, count = 0;
    for (int i = 0; WORDS(VERBS)[i]; i++)
        if (yaml_get(yaml, WORDS(VERBS)[i])) {
            verb = i;
            count++;
        }
    if (count == 1)
        return verb;
    g_autoptr(GPtrArray) verbs = text_array(WORDS(VERBS));
    g_autofree char *list = text_list(verbs, "or", verbs->len);
    yaml_error(yaml, variables_error(vars), "a step needs exactly one of %s", list);
    return -1;
}

/* A step with several nodes becomes a step for each, so that in `parallel` they run at once. */
static void read_step(Step *parent, const Yaml *yaml, Context context)
{
    const Variables *vars = &context.vars;
    int verb = find_verb(yaml, vars);
    const Yaml *named = yaml_get(yaml, "node");
    g_autoptr(GPtrArray) nodes = verb < 0 ? NULL : yaml_texts(named, "node", variables_error(vars));
    if (nodes && nodes->len == 0)
        g_ptr_array_add(parent->children, read_repeats(yaml, verb, context));
    ARRAY_FOREACH(const char, node, nodes) {
        context.node = variables_expand(vars, node, named);
        if (!g_ptr_array_find(context.plan->nodes, context.node, NULL) && variables_is_ok(vars)) {
            yaml_error(named, vars->error, "there is no node \"%s\"", text_excerpt(context.node));
            error_suggest(vars->error, context.node, context.plan->nodes);
        }
        if (variables_is_ok(vars))
            g_ptr_array_add(parent->children, read_repeats(yaml, verb, context));
    }
}

static void read_children(Step *parent, const Yaml *list, const Context *context)
{
    if (list && yaml_expect(list, YAML_LIST, "the steps", variables_error(&context->vars)))
        ARRAY_FOREACH(const Yaml, item, list->items)
            if (variables_is_ok(&context->vars))
                read_step(parent, item, *context);
}

Step *step_read_list(const Plan *plan, const Yaml *list, const Variables *vars, gint64 *budget)
{
    Context context = {plan, *vars, budget, plan->nodes->len == 1 ? plan->nodes->pdata[0] : NULL};
    Step *group = step_new(&context, STEP_GROUP, list);
    read_children(group, list, &context);
    return group;
}
