/* Reading a list of steps: the keys that any step may have, and the table of verbs. */
#include "plan/steps/step.h"

#include "base/error.h"
#include "base/limits.h"
#include "plan/steps/command.h"
#include "plan/steps/init.h"
#include "plan/steps/log.h"
#include "plan/steps/pgbench.h"
#include "plan/steps/queries.h"
#include "plan/steps/restart.h"
#include "plan/steps/wait.h"
#include "plan/steps/workloads.h"

#include <string.h>

static const Verb *const verbs[] = {&init_verb,     &sql_verb,     &pgbench_verb, &command_verb,
                                    &parallel_verb, &group_verb,   &wait_verb,    &log_verb,
                                    &check_verb,    &restart_verb, &queries_verb, &workloads_verb};

typedef struct {
    const Experiment *experiment;
    Variables vars;
    gint64 *budget;
    const char *node, *database; /* inherited from the enclosing step */
} Context;

static void read_children(Step *parent, const Yaml *list, const Context *context);

static Step *step_new(const Context *context, const Verb *verb, const Yaml *yaml)
{
    if (--*context->budget < 0 && yaml)
        variables_fail(&context->vars, yaml, "the experiment has more than %d steps", LIMIT_STEPS);
    Step step = {.verb = verb,
                 .yaml = yaml,
                 .node = context->node,
                 .database = context->database,
                 .options = g_malloc0(verb->options_size)};
    if (verb->has_children)
        step.children = g_ptr_array_new_with_free_func(step_free);
    return g_memdup2(&step, sizeof step);
}

/* One repetition on one node. */
static Step *read_instance(const Yaml *yaml, const Verb *verb, Context context, gboolean is_timed)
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
    if (verb->has_children)
        read_children(step, yaml_get(yaml, verb->name), &context);
    else
        verb->read(step, yaml_get(yaml, verb->name), context.experiment, vars);

    if (step->value_metric && !verb->has_value)
        variables_fail(vars, yaml, "only sql, command and log steps have a value to record");
    if (step->needs.node && !step->node)
        variables_fail(vars, yaml,
                       context.experiment->nodes->len
                           ? "the step must say on which node it runs"
                           : "the step needs a server, but there are no nodes");
    return step;
}

static Step *read_repeats(const Yaml *yaml, const Verb *verb, Context context)
{
    if (!yaml_get(yaml, "repeat"))
        return read_instance(yaml, verb, context, TRUE);
    int count = variables_int(&context.vars, yaml, "repeat", 0, 1);
    /* A name with $(i) in it asks for the time of each repetition, not of the whole. */
    const Yaml *time = yaml_get(yaml, "time");
    gboolean times_each = time && strstr(time->text, "$(i)");
    Step *group = step_new(&context, &repeat_verb, yaml);
    group->time_metric =
        times_each || count == 0 ? NULL : variables_text(&context.vars, yaml, "time", NULL);
    for (int i = 0; i < count && variables_is_ok(&context.vars); i++) {
        context.vars.values = labels_with(context.vars.values, "i", text_intern("%d", i));
        g_ptr_array_add(group->children, read_instance(yaml, verb, context, times_each));
    }
    return group;
}

static const Verb *find_verb(const Yaml *yaml, const Variables *vars)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
        g_ptr_array_add(keys, (gpointer)verbs[i]->name);
    g_ptr_array_extend_and_steal(
        keys, text_array(WORDS("node", "database", "repeat", "timeout", "time", "value", "name")));
    g_ptr_array_add(keys, NULL);
    if (!yaml_expect_keys(yaml, "a step", (const char *const *)keys->pdata, variables_error(vars)))
        return NULL;
    const Verb *verb = NULL;
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
        if (yaml_get(yaml, verbs[i]->name)) {
            verb = verbs[i];
            count++;
        }
    if (count == 1)
        return verb;
    g_ptr_array_set_size(keys, G_N_ELEMENTS(verbs));
    g_autofree char *list = text_list(keys, "or", keys->len);
    variables_fail(vars, yaml, "a step needs exactly one of %s", list);
    return NULL;
}

/* A step with several nodes becomes a step for each, so that in `parallel` they run at once. */
static void read_step(Step *parent, const Yaml *yaml, Context context)
{
    const Variables *vars = &context.vars;
    const Verb *verb = find_verb(yaml, vars);
    if (!verb)
        return;
    const Yaml *named = yaml_get(yaml, "node");
    g_autoptr(GPtrArray) nodes = yaml_texts(named, "node", variables_error(vars));
    if (nodes && nodes->len == 0)
        g_ptr_array_add(parent->children, read_repeats(yaml, verb, context));
    ARRAY_FOREACH(const char, node, nodes) {
        context.node = variables_expand(vars, node, named);
        if (!g_ptr_array_find(context.experiment->nodes, context.node, NULL) &&
            variables_is_ok(vars)) {
            yaml_error(named, vars->error, "there is no node \"%s\"",
                       text_excerpt(context.node).text);
            error_suggest(vars->error, context.node, context.experiment->nodes);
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

Step *step_read_list(const Experiment *experiment, const Yaml *list, const Variables *vars,
                     gint64 *budget)
{
    Context context = {.experiment = experiment,
                       .vars = *vars,
                       .budget = budget,
                       .node = experiment->nodes->len == 1 ? experiment->nodes->pdata[0] : NULL};
    Step *group = step_new(&context, &group_verb, list);
    read_children(group, list, &context);
    return group;
}
