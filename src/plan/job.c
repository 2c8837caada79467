#include "plan/job.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "plan/headline.h"
#include "plan/steps/queries.h"
#include "plan/steps/restart.h"

void job_free(Job *job)
{
    g_ptr_array_unref(job->nodes);
    g_clear_pointer(&job->setup, step_free);
    g_clear_pointer(&job->steps, step_free);
    g_free(job);
}

static const JobNode *find_node(const Job *job, const char *name)
{
    ARRAY_FOREACH(const JobNode, node, job->nodes)
        if (node->name == name)
            return node;
    return NULL;
}

static void read_server_setup(JobNode *node, const JobNode *primary, const PlanVariant *variant,
                              const Variables *vars)
{
    ServerSetup inherited = {.environment = primary ? primary->setup.environment : NULL};
    ServerSetup own = server_setup_read(vars, node->yaml, inherited);
    node->setup = server_setup_read(vars, variant->yaml, own);
    if (!primary)
        return;
    node->setup.initdb = NULL;
    if (own.initdb)
        variables_fail(vars, yaml_get(node->yaml, "initdb"),
                       "a standby is a copy of its primary, so initdb belongs there");
}

static void read_node(Job *job, const char *name, const Yaml *yaml, const Variables *vars)
{
    yaml_expect_keys(
        yaml, "a node",
        WORDS("settings", "setup_settings", "standby_of", "conninfo", "cpus", "initdb", "env"),
        variables_error(vars));
    JobNode node = {.name = name, .yaml = yaml};
    node.settings = server_setup_read_settings(vars, yaml, "settings");
    node.setup_settings = server_setup_read_settings(vars, yaml, "setup_settings");
    node.standby_of = variables_text(vars, yaml, "standby_of", NULL);
    node.conninfo = variables_text(vars, yaml, "conninfo", NULL);
    node.cpus = variables_cpus(vars, yaml);
    const JobNode *primary = find_node(job, node.standby_of);
    if (node.standby_of && (!primary || primary->conninfo))
        variables_fail(
            vars, yaml_get(yaml, "standby_of"),
            "standby_of must name a node that is declared above and that pgverdict starts");
    node.settings = labels_merge(labels_merge(primary ? primary->settings : NULL, node.settings),
                                 server_setup_read_settings(vars, job->declared->yaml, "settings"));
    node.settings =
        labels_merge(node.settings, server_setup_applied_settings(job->experiment, job->declared,
                                                                  job->lacked_settings));
    read_server_setup(&node, primary, job->declared, vars);
    node.setup_settings =
        labels_merge(primary ? primary->setup_settings : NULL, node.setup_settings);
    if (node.conninfo && (node.settings || node.setup_settings || node.standby_of || node.cpus ||
                          node.setup.initdb || node.setup.environment))
        variables_fail(vars, yaml,
                       "node \"%s\" is already running, so pgverdict cannot configure it", name);
    g_ptr_array_add(job->nodes, g_memdup2(&node, sizeof node));
}

GPtrArray *job_all_steps(const Job *job)
{
    GPtrArray *steps = step_flatten(job->setup);
    g_ptr_array_extend_and_steal(steps, step_flatten(job->steps));
    return steps;
}

static void check_setup_records_nothing(const Job *job, const Variables *vars)
{
    g_autoptr(GPtrArray) steps = step_flatten(job->setup);
    ARRAY_FOREACH(const Step, step, steps)
        if (step->time_metric || step->value_metric)
            variables_fail(vars, step->yaml, "setup is not measured; move this step to steps");
}

static void check_each_can_record(const Job *job, const GPtrArray *steps, const Variables *vars)
{
    g_autoptr(GHashTable) seen = text_table_new();
    ARRAY_FOREACH(const Step, step, steps) {
        const char *metrics[] = {step->time_metric, step->value_metric, step->own_metric};
        for (size_t i = 0; i < G_N_ELEMENTS(metrics) && variables_is_ok(vars); i++) {
            if (!metrics[i] ||
                g_hash_table_add(seen, g_strconcat(step_figure_node(job->experiment, step), " ",
                                                   metrics[i], NULL)))
                continue;
            yaml_error(step->yaml, vars->error, "metric \"%s\" is recorded twice", metrics[i]);
            if (metrics[i] == step->own_metric)
                error_hint(vars->error, "Give the second %s on a node a name.", step->verb->name);
            else
                error_hint(vars->error, "Give each its own name, with $(i) in a repeat.");
        }
        const JobNode *node = find_node(job, step->node);
        if (step->needs.server_log && node && node->conninfo)
            variables_fail(vars, step->yaml,
                           "the log of a server that is already running cannot be read");
    }
}

static void check_restarts(const Job *job, const GPtrArray *steps, const Variables *vars)
{
    ARRAY_FOREACH(const Step, step, steps) {
        const JobNode *node = find_node(job, step->node);
        if (step->verb == &restart_verb && node && node->conninfo)
            variables_fail(vars, step->yaml,
                           "node \"%s\" is already running, so pgverdict cannot restart it",
                           node->name);
        if (step->verb->is_parallel)
            restart_check_parallel(step, vars);
    }
}

static void check_enough_is_recorded(const Job *job, const GPtrArray *steps, const Variables *vars)
{
    const Yaml *root = job->experiment->tree->root;
    ARRAY_FOREACH(const char, name, job->experiment->decide) {
        gboolean is_recorded = FALSE;
        ARRAY_FOREACH(const Step, step, steps)
            is_recorded |= step->time_metric == name || step->value_metric == name ||
                           (step->verb->may_record && step->verb->may_record(step, name));
        if (!is_recorded)
            variables_fail(vars, yaml_get(root, "decide"), "no step records \"%s\"",
                           text_excerpt(name).text);
    }
    ARRAY_FOREACH(const Step, step, steps)
        if (step->time_metric || step->value_metric ||
            (step->verb->may_record && !step->is_background))
            return;
    variables_fail(
        vars, job->steps->yaml ? job->steps->yaml : root,
        "no step measures anything: steps needs a pgbench, a command, a time or a value");
}

/*
 * Adds the variables NODE.host and NODE.port, which postgres_fdw wants apart, unless the file has
 * variables of those names.
 */
static const Labels *with_address(const Labels *variables, const char *node,
                                  const Labels *addresses)
{
    for (const char *const *part = WORDS("host", "port"); *part; part++) {
        const char *key = text_intern("%s.%s", node, *part);
        if (!labels_get(variables, key))
            variables = labels_with(
                variables, key, addresses ? labels_get(addresses, key) : text_intern("<%s>", key));
    }
    return variables;
}

static void resolve(Job *job, int round, const Labels *addresses, gint64 *budget, GError **error)
{
    const Experiment *experiment = job->experiment;
    const Yaml *root = experiment->tree->root, *nodes = yaml_get(root, "nodes");
    const Labels *variables = experiment_variables(experiment, job->declared, job->plan_case);
    const char *variant = job->declared->acts_as ? job->declared->acts_as : job->declared->name;
    Variables vars = {.values = labels_with(variables, "variant", variant),
                      .error = error,
                      .experiment = experiment};

    ARRAY_FOREACH(const char, name, experiment->nodes) {
        const char *address = addresses ? labels_get(addresses, name) : text_intern("<%s>", name);
        const char *own = variables_text(&vars, yaml_get(nodes, name), "conninfo", address);
        vars.values = labels_with(vars.values, text_intern("%s.conninfo", name), own);
        if (own == address)
            vars.values = with_address(vars.values, name, addresses);
    }
    ARRAY_FOREACH(const char, name, experiment->nodes)
        read_node(job, name, yaml_get(nodes, name), &vars);
    for (const char *const *key = WORDS("initdb", "env"); *key; key++)
        if (experiment->nodes->len == 0 && yaml_get(job->declared->yaml, *key))
            variables_fail(&vars, yaml_get(job->declared->yaml, *key),
                           "%s is for a variant's servers, but there are no nodes", *key);
    job->setup = step_read_list(experiment, yaml_get(root, "setup"), &vars, budget);
    vars.values = labels_with(vars.values, "round", text_intern("%d", round));
    job->steps = step_read_list(experiment, yaml_get(root, "steps"), &vars, budget);
    if (!variables_is_ok(&vars))
        return;
    g_autoptr(GPtrArray) steps = job_all_steps(job), measured = step_flatten(job->steps);
    ARRAY_FOREACH(Step, step, steps)
        if (step->verb->complete)
            step->verb->complete(step, steps);
    check_restarts(job, steps, &vars);
    check_setup_records_nothing(job, &vars);
    check_each_can_record(job, measured, &vars);
    check_enough_is_recorded(job, measured, &vars);
    headline_ensure_recorded(experiment, measured, &vars);
}

/* A copy of LIKE whose nodes and steps are read anew from the file. */
static Job *job_new(Job like, JobBinding binding, gint64 *steps_left, GError **error)
{
    like.nodes = g_ptr_array_new_with_free_func(g_free);
    like.setup = like.steps = NULL;
    g_autoptr(Job) job = g_memdup2(&like, sizeof like);
    GError *failure = NULL;
    resolve(job, binding.round, binding.addresses, steps_left, &failure);
    if (!failure)
        return g_steal_pointer(&job);
    g_propagate_error(error, failure);
    return NULL;
}

Job *job_compile(const Experiment *experiment, const PlanVariant *declared,
                 const PlanCase *plan_case, gint64 *steps_left, GError **error)
{
    Job like = {.experiment = experiment,
                .variant = declared,
                .declared = declared,
                .plan_case = plan_case,
                .labels = plan_case->labels};
    return job_new(like, (JobBinding){.round = 1}, steps_left, error);
}

Job *job_bind(const Job *job, JobBinding binding, GError **error)
{
    Job *bound = job_new(*job, binding, &(gint64){LIMIT_STEPS}, error);
    g_autoptr(GPtrArray) steps = bound && binding.queries ? step_flatten(bound->steps) : NULL;
    ARRAY_FOREACH(Step, step, steps)
        if (step->members)
            step->verb->select_members(step, binding.queries);
    return bound;
}

GPtrArray *job_suites(const Job *job)
{
    GPtrArray *steps = step_flatten(job->steps);
    for (guint i = steps->len; i-- > 0;)
        if (!((const Step *)steps->pdata[i])->members)
            g_ptr_array_remove_index(steps, i);
    return steps;
}

gboolean job_has_query(const Job *job, const char *queries)
{
    g_autoptr(GPtrArray) suites = job_suites(job);
    ARRAY_FOREACH(const Step, suite, suites)
        ARRAY_FOREACH(const char, name, suite->members)
            if (queries_list_has(queries, name))
                return TRUE;
    return FALSE;
}

gboolean job_can_copy_setup(const Job *job)
{
    ARRAY_FOREACH(const JobNode, node, job->nodes)
        if (node->conninfo)
            return FALSE;
    return job->nodes->len > 0;
}

static int count_matches(const char *text, const char *pattern)
{
    g_auto(GStrv) parts = g_regex_split_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    return parts && *parts ? (int)g_strv_length(parts) - 1 : 0;
}

static gint64 count_clients(const Step *step)
{
    gint64 clients = step->needs.clients;
    ARRAY_FOREACH(const Step, child, step->children) {
        gint64 own = count_clients(child);
        clients = step->verb->is_parallel ? clients + own : MAX(clients, own);
    }
    return MIN(clients, 200000);
}

/*
 * Too few workers is no error to the client: the extra subscriptions just never start. Every node
 * gets the same limits, since a standby refuses lower ones than its primary's.
 */
static const Labels *needed_limits(const Job *job)
{
    enum { STOCK_CONNECTIONS = 100, SPARE = 10, SLOTS_MADE_BY_HAND = 500 };
    g_autoptr(GPtrArray) steps = job_all_steps(job);
    int subscriptions = 0, makes_slots = 0;
    ARRAY_FOREACH(const Step, step, steps)
        if (step->verb->administers) {
            subscriptions += count_matches(step->text, "CREATE\\s+SUBSCRIPTION");
            makes_slots += count_matches(step->text, "create_\\w+_replication_slot");
        }

    const Labels *settings = NULL;
    gint64 setup_clients = count_clients(job->setup), clients = count_clients(job->steps);
    int connections = (int)MAX(setup_clients, clients) + 2 * SPARE;
    if (connections > STOCK_CONNECTIONS)
        settings = labels_with(settings, "max_connections", text_intern("%d", connections));
    if (makes_slots)
        settings =
            labels_with(settings, "max_replication_slots", text_intern("%d", SLOTS_MADE_BY_HAND));
    if (subscriptions == 0)
        return settings;

    /* A subscription may have two more workers, to copy tables or to apply in parallel. */
    int workers = 3 * subscriptions + SPARE;
    const char *limit = text_intern("%d", workers);
    settings = labels_with(settings, "max_logical_replication_workers", limit);
    settings = labels_with(settings, "max_worker_processes", text_intern("%d", workers + SPARE));
    settings = labels_with(settings, "max_wal_senders", limit);
    settings = labels_with(settings, "max_replication_slots",
                           text_intern("%d", workers + (makes_slots ? SLOTS_MADE_BY_HAND : 0)));
    return labels_with(settings, "max_active_replication_origins", limit);
}

const Labels *job_raise_limits(const Job *job, const Labels *limits)
{
    LABELS_FOREACH(limit, needed_limits(job))
        if (!(labels_get_number(limits, limit.key) > g_ascii_strtod(limit.value, NULL)))
            limits = labels_with(limits, limit.key, limit.value);
    return limits;
}
