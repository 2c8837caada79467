#include "base/error.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/text.h"
#include "experiment/describe.h"
#include "harness/inputs/kept_files.h"
#include "harness/internal.h"
#include "harness/postgres/connections.h"
#include "harness/postgres/conninfo.h"
#include "model/facts.h"

#include <stdlib.h>

/* The harness asks the servers about things that older ones lack. */
enum { OLDEST_VERSION = 12 };

enum { CONNECT_SECONDS = 60 };

const Installation *harness_installation(const Harness *harness, const PlanVariant *variant)
{
    guint index = 0;
    g_ptr_array_find(harness->plan->variants, variant, &index);
    return &harness->installations[index];
}

typedef struct {
    gboolean servers, pgbench;
    GPtrArray *foreign_nodes;
} Needs;

static void add_foreign_node(GPtrArray *nodes, const JobNode *node)
{
    ARRAY_FOREACH(const JobNode, known, nodes)
        if (text_equal(known->conninfo, node->conninfo))
            return;
    g_ptr_array_add(nodes, g_memdup2(&(JobNode){.name = node->name, .conninfo = node->conninfo},
                                     sizeof(JobNode)));
}

static gboolean check_cpus(const char *cpus, const Yaml *place, GError **error)
{
    for (char *next = (char *)cpus; next && *next; next += *next != '\0')
        if (strtol(next, &next, 10) >= platform_processors())
            return yaml_error(place, error, "cpus is %s, but this machine's are 0-%d", cpus,
                              platform_processors() - 1);
    return TRUE;
}

static gboolean find_needs(const Plan *plan, Needs *needs, GError **error)
{
    ARRAY_FOREACH(const PlanCase, plan_case, plan->cases)
        ARRAY_FOREACH(const PlanVariant, variant, plan->variants) {
            g_autoptr(Job) job = job_new(plan, variant, plan_case, 1, NULL, error);
            if (!job)
                return FALSE;
            ARRAY_FOREACH(const JobNode, node, job->nodes) {
                if (node->conninfo)
                    add_foreign_node(needs->foreign_nodes, node);
                else
                    needs->servers = TRUE;
                if (!check_cpus(node->cpus, node->yaml, error))
                    return FALSE;
            }
            g_autoptr(GPtrArray) steps = job_all_steps(job);
            ARRAY_FOREACH(const Step, step, steps) {
                needs->pgbench |= step->verb == STEP_INIT || step->verb == STEP_PGBENCH;
                if (!check_cpus(step->pgbench.cpus, step->yaml, error))
                    return FALSE;
            }
        }
    return TRUE;
}

static gboolean inspect_variant(Harness *harness, const PlanVariant *variant, const char *newest,
                                Installation *installation, GError **error)
{
    const Plan *plan = harness->plan;
    const char *bindir = variant->bindir ? variant->bindir : newest;
    /* Only a dry run leaves one unbuilt. */
    if (variant->git && !variant->bindir)
        return TRUE;
    const Yaml *place = variant->yaml ? variant->yaml : plan->tree->root;
    installation->bindir = bindir;
    if (!harness->needs_servers) {
        if (variant->bindir)
            installation_inspect(bindir, installation, NULL);
        return TRUE;
    }
    g_autoptr(GError) failure = NULL;
    if (!bindir || !installation_inspect(bindir, installation, &failure)) {
        yaml_error(place, error, "variant \"%s\": %s", variant->name,
                   bindir ? failure->message : "no PostgreSQL server is installed");
        return error_hint(error, "Say where its programs are, with --variant %s=BINDIR.",
                          variant->name);
    }
    int required = MAX(plan->required_version, OLDEST_VERSION);
    if (installation->version >= required)
        return TRUE;
    yaml_error(required == plan->required_version ? yaml_get(plan->tree->root, "requires") : place,
               error, "the experiment needs PostgreSQL %d or later, but variant \"%s\" has %d",
               required, variant->name, installation->version);
    return error_hint(error, "Name a newer one, with --variant %s=BINDIR.", variant->name);
}

static gboolean choose_pgbench(Harness *harness, const char *newest, GError **error)
{
    const char *first = harness->installations[0].bindir;
    const char *candidates[] = {harness->options.pgbench,
                                first ? text_intern("%s/pgbench", first) : NULL,
                                newest ? text_intern("%s/pgbench", newest) : NULL, "pgbench"};
    for (size_t i = 0; i < (harness->options.pgbench ? 1 : G_N_ELEMENTS(candidates)); i++) {
        g_autofree char *path = candidates[i] ? g_find_program_in_path(candidates[i]) : NULL;
        if (path) {
            g_autofree char *absolute = g_canonicalize_filename(path, NULL);
            harness->options.pgbench = text_intern_string(absolute);
            return TRUE;
        }
    }
    error_input(error, "could not find pgbench");
    return error_hint(error, "Name it with --pgbench.");
}

/* The user's PGOPTIONS or PGHOSTADDR must not reach, or redirect, our own connections. */
static void forget_client_settings(void)
{
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (text_after(*name, "PG") && !text_after(*name, "PGVERDICT"))
            g_unsetenv(*name);
}

Harness *harness_new(const Plan *plan, const HarnessOptions *options, GError **error)
{
    g_autoptr(Harness) harness = g_new(Harness, 1);
    *harness = (Harness){plan, *options, g_new0(Installation, plan->variants->len),
                         .foreign_nodes = g_ptr_array_new_with_free_func(g_free),
                         .setups = g_hash_table_new(NULL, NULL)};
    Needs needs = {.foreign_nodes = harness->foreign_nodes};
    if (!find_needs(plan, &needs, error))
        return NULL;
    harness->needs_servers = needs.servers;
    const char *newest = installation_newest_bindir();
    ARRAY_FOREACH(const PlanVariant, variant, plan->variants)
        if (!inspect_variant(harness, variant, newest, &harness->installations[variant_index],
                             error))
            return NULL;
    const PlanVariant *first = plan->variants->pdata[0];
    gboolean is_unbuilt = first->git && !first->bindir;
    if (needs.pgbench && !is_unbuilt && !choose_pgbench(harness, newest, error))
        return NULL;
    if (needs.servers && needs.foreign_nodes->len == 0)
        forget_client_settings();
    return g_steal_pointer(&harness);
}

void harness_free(Harness *harness)
{
    g_clear_pointer(&harness->workspace, workspace_free);
    g_hash_table_unref(harness->setups);
    g_ptr_array_unref(harness->foreign_nodes);
    g_free(harness->installations);
    g_clear_pointer(&harness->execution_file, execution_file_free);
    g_free(harness);
}

static const char *describe_topology(const Job *job)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    ARRAY_FOREACH(const JobNode, node, job->nodes) {
        const char *text =
            node->standby_of
                ? text_intern("%s, a physical standby of %s", node->name, node->standby_of)
            : node->conninfo ? text_intern("%s, a server that was already running", node->name)
                             : node->name;
        g_ptr_array_add(
            nodes,
            (gpointer)(node->cpus ? text_intern("%s (on CPUs %s)", text, node->cpus) : text));
    }
    g_autofree char *text = text_join(nodes, "\n");
    return *text ? text_intern_string(text) : NULL;
}

static const Labels *describe_plan(const Plan *plan)
{
    const PlanCase *first = plan->cases->pdata[0];
    g_autoptr(Job) job = job_new(plan, plan->variants->pdata[0], first, 1, NULL, NULL);
    const Labels *facts = labels_with(NULL, FACT_TITLE, plan->title);
    facts = labels_with(facts, FACT_DESCRIPTION, plan->description);
    facts = labels_with(facts, FACT_EXPERIMENT_FILE, plan->text);
    facts = labels_with(facts, FACT_FINGERPRINT, describe_fingerprint(plan));
    facts = labels_with(facts, FACT_TOPOLOGY, describe_topology(job));
    facts = labels_with(facts, FACT_SETUP, describe_steps(job->setup));
    facts = labels_with(facts, FACT_STEPS, describe_steps(job->steps));
    facts = labels_with(facts, FACT_EXAMPLE_CASE,
                        plan->cases->len > 1 ? labels_text(first->labels) : NULL);
    facts = labels_with(facts, FACT_PREWARM, plan->prewarm ? "yes" : NULL);
    if (plan->compare->len == 0)
        return facts;
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    ARRAY_FOREACH(const char, key, plan->compare)
        g_ptr_array_add(pairs, (gpointer)text_intern("%s=%s", key, labels_get(first->labels, key)));
    g_autofree char *by = text_join(plan->compare, ","), *baseline = text_join(pairs, ",");
    return labels_with(labels_with(facts, FACT_BY, by), FACT_BASELINE, baseline);
}

/* What sets a variant apart in the file: its own variables and settings, as they come out. */
static const char *describe_declared(const Plan *plan, const PlanVariant *variant)
{
    g_autoptr(GError) ignored = NULL;
    const PlanCase *first = plan->cases->pdata[0];
    Variables scope = {labels_merge(labels_merge(labels_merge(plan->variables, variant->variables),
                                                 first->variables),
                                    plan->set),
                       &ignored};
    const Labels *expanded = variables_expanded_variables(&scope, plan->tree->root),
                 *declared = NULL;
    LABELS_FOREACH(variable, variant->variables)
        if (*labels_get(expanded, variable.key))
            declared = labels_with(declared, variable.key,
                                   text_intern("\"%s\"", labels_get(expanded, variable.key)));
    LABELS_FOREACH(setting, variables_map(&scope, variant->yaml, "settings"))
        declared = labels_with(declared, setting.key, *setting.value ? setting.value : NULL);
    return declared ? labels_text(declared) : NULL;
}

const char *harness_machine_name(const HarnessOptions *options)
{
    return options->machine ? options->machine : installation_machine(NULL).name;
}

static void describe_variant(const Harness *harness, const PlanVariant *planned, Variant *variant)
{
    const Labels *facts =
        labels_merge(variant->facts, harness_installation(harness, planned)->facts);
    facts = labels_with(facts, FACT_CONTROL_OF,
                        text_equal(planned->name, CONTROL_VARIANT) ? planned->acts_as : NULL);
    facts = labels_with(facts, FACT_PATCHES, planned->patch_list);
    variant->facts = labels_with(facts, FACT_DECLARED, describe_declared(harness->plan, planned));
    variant->commit = planned->commit;
}

void harness_describe(const Harness *harness, Results *results, Revision *revision)
{
    const Plan *plan = harness->plan;
    revision->facts = labels_merge(revision->facts, describe_plan(plan));
    revision->facts = labels_merge(revision->facts, kept_files_describe(plan));
    ARRAY_FOREACH(const PlanVariant, planned, plan->variants)
        describe_variant(harness, planned, results_variant(results, revision, planned->name));
}

static gboolean check_reach(const Harness *harness, const Installation *installation,
                            GError **error)
{
    const Workspace *workspace = harness->workspace;
    if (!workspace->user ||
        workspace_can_reach(workspace, installation_program(installation, "postgres")))
        return TRUE;
    error_input(error, "user \"%s\" cannot run the programs in \"%s\"", workspace->user_name,
                installation->bindir);
    return error_hint(error, "A server cannot run as root. Install it where others can "
                             "read it, or name a user with --user.");
}

gboolean harness_adopt(Harness *harness, Variant *variant, GError **error)
{
    guint last = harness->plan->variants->len - 1;
    const PlanVariant *planned = harness->plan->variants->pdata[last];
    harness->installations = g_renew(Installation, harness->installations, last + 1);
    harness->installations[last] = (Installation){0};
    if (!inspect_variant(harness, planned, NULL, &harness->installations[last], error))
        return FALSE;
    describe_variant(harness, planned, variant);
    return check_reach(harness, &harness->installations[last], error);
}

/*
 * A conninfo may leave much to a service file and the environment, and a child's libpq would fill
 * that in otherwise than ours. So each is followed once, and from then on is spelled out.
 */
static gboolean follow_conninfos(const Harness *harness, GError **error)
{
    Workspace *workspace = harness->workspace;
    ARRAY_FOREACH(const JobNode, node, harness->foreign_nodes) {
        Server server = {.node = node, .conninfo = node->conninfo};
        Deadline deadline = deadline_new(NULL, CONNECT_SECONDS);
        g_autoptr(Connections) connections = connections_new();
        PGconn *connection = connections_open(connections, (Target){&server}, &deadline, error);
        if (!connection)
            return FALSE;
        g_autofree char *live = conninfo_of_connection(connection);
        workspace->live_conninfos = labels_with(workspace->live_conninfos, node->conninfo, live);
    }
    if (workspace->live_conninfos) {
        workspace->user_environment = g_get_environ();
        conninfo_forget_environment();
    }
    return TRUE;
}

gboolean harness_open(Harness *harness, const Revision *revision, const char *folder,
                      GError **error)
{
    const HarnessOptions *options = &harness->options;
    harness->revision = revision;
    harness->execution_file = execution_file_new(folder);
    harness->folder = text_intern_string(folder);
    deadline_catch_signals();
    g_autofree char *beside = g_build_filename(folder, "work" UNFINISHED_SUFFIX, NULL);
    gboolean uses_beside = harness->needs_servers && !options->work_folder;
    if (!file_make_folder(uses_beside ? beside : folder, error) ||
        !(harness->workspace = workspace_new(options->work_folder, beside, options->user,
                                             harness->needs_servers, error)))
        return FALSE;
    const Workspace *workspace = harness->workspace;
    if (uses_beside) {
        g_autofree char *absolute = g_canonicalize_filename(beside, NULL);
        janitor_own_folder(workspace->janitor, absolute);
    }
    for (guint i = 0; i < harness->plan->variants->len; i++)
        if (!check_reach(harness, &harness->installations[i], error))
            return FALSE;
    harness->machine = installation_machine(workspace->folder);
    if (options->machine)
        harness->machine.name = options->machine;
    return follow_conninfos(harness, error);
}

const char *harness_work_folder(const Harness *harness)
{
    return harness->workspace->folder;
}
