/* One run: from the state that the set-up left, through the steps, to a folder of logs. */
#include "base/date.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/platform.h"
#include "base/text.h"
#include "harness/collectors/counters.h"
#include "harness/internal.h"
#include "harness/measurement.h"
#include "harness/postgres/catalog.h"
#include "harness/postgres/inspect.h"
#include "harness/postgres/replication.h"
#include "model/facts.h"
#include "model/servers.h"
#include "process/capped_file.h"

#include <math.h>
#include <string.h>

/* Copying or stopping a large cluster takes minutes. */
enum { LIFECYCLE_SECONDS = 3600, KEPT_LOG_BYTES = MEBIBYTE / 2 };

typedef struct {
    Harness *harness;
    Slot slot;
    const Job *job;
    const Installation *installation;
    RunFolderWriter *writer;
} Attempt;

static const char *setup_folder(const Harness *harness, Slot slot)
{
    const char *key =
        text_intern("%s\n%s", slot.variant->name, labels_text(slot.plan_case->labels));
    return text_intern("%s/setup-%.12s", harness->workspace->folder, source_hash(key, strlen(key)));
}

gboolean harness_needs_setup(const Harness *harness, Slot slot)
{
    g_autoptr(Job) job = job_new(harness->plan, slot.variant, slot.plan_case, 1, NULL, NULL);
    return job && job_can_copy_setup(job) &&
           !g_hash_table_contains(harness->setups, setup_folder(harness, slot));
}

void harness_release_setup(Harness *harness, Slot slot)
{
    if (harness->needs_servers && g_hash_table_remove(harness->setups, setup_folder(harness, slot)))
        file_remove_tree(setup_folder(harness, slot));
}

void harness_release_setups(Harness *harness)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, harness->setups);
    for (gpointer folder; g_hash_table_iter_next(&each, &folder, NULL);
         g_hash_table_iter_remove(&each))
        file_remove_tree(folder);
}

/* The most that any variant needs, so that the limits do not differ between them. */
static const Labels *shared_limits(const Attempt *attempt)
{
    const Plan *plan = attempt->harness->plan;
    const Labels *limits = NULL;
    ARRAY_FOREACH(const PlanVariant, variant, plan->variants) {
        g_autoptr(Job) job = job_new(plan, variant, attempt->slot.plan_case, 1, NULL, NULL);
        LABELS_FOREACH(limit, job ? job_sized_settings(job) : NULL)
            if (installation_has_setting(attempt->installation, limit.key) &&
                !(labels_get_number(limits, limit.key) > g_ascii_strtod(limit.value, NULL)))
                limits = labels_with(limits, limit.key, limit.value);
    }
    return limits;
}

static Deployment *new_deployment(const Attempt *attempt, const char *folder)
{
    return deployment_new(attempt->job, attempt->harness->workspace, attempt->installation,
                          shared_limits(attempt), folder);
}

static Stage new_measurement(const Attempt *attempt, Deployment *deployment, gboolean is_measured)
{
    return (Stage){deployment, attempt->writer, attempt->harness->options.pgbench,
                   attempt->installation->bindir, is_measured};
}

static gboolean run_setup_steps(const Attempt *attempt, Deployment *deployment, GError **error)
{
    Stage stage = new_measurement(attempt, deployment, FALSE);
    return measurement_run(&stage, NULL, attempt->job->setup, error);
}

static gboolean run_measured_steps(const Attempt *attempt, Deployment *deployment, GError **error)
{
    Stage stage = new_measurement(attempt, deployment, TRUE);
    g_autoptr(Counters) counters = counters_start(deployment, attempt->writer);
    Waits *waits = attempt->harness->options.samples_waits ? waits_new(deployment) : NULL;
    gboolean is_ok = measurement_run(&stage, waits, attempt->job->steps, error);
    if (is_ok && waits)
        waits_record(waits, attempt->writer);
    /* Its connections go first, or the counters would wait for them to end. */
    g_clear_pointer(&waits, waits_free);
    if (is_ok)
        counters_record(counters, attempt->writer, stage.transactions);
    return is_ok;
}

static void keep_logs(const Attempt *attempt, const Deployment *deployment, const char *kind)
{
    ARRAY_FOREACH(const Server, server, deployment->servers) {
        const char *path = run_folder_new_path(attempt->writer,
                                               text_intern("%s-%s.log", kind, server->node->name));
        if (server->log && capped_file_copy(server->log, path, KEPT_LOG_BYTES, NULL))
            run_folder_add_file(attempt->writer, path, ROLE_ATTACHMENT, NULL, NULL);
    }
}

/* Leaves the nodes running, with nothing left to replicate. */
static gboolean set_up(const Attempt *attempt, Deployment *deployment, gboolean is_for_copying,
                       GError **error)
{
    Deadline deadline = deadline_new(NULL, LIFECYCLE_SECONDS);
    if (!deployment_create(deployment, is_for_copying, &deadline, error) ||
        !run_setup_steps(attempt, deployment, error))
        return FALSE;
    deadline = deadline_new(NULL, LIFECYCLE_SECONDS);
    if (!deployment_read_catalogs(deployment, &deadline, error))
        return FALSE;
    g_autoptr(Connections) connections = connections_new();
    Replication replication = {connections, deployment->servers, NULL, &deadline, !is_for_copying};
    return (!attempt->harness->plan->prewarm ||
            inspect_install_prewarm(deployment, &deadline, error)) &&
           replication_check_publications(&replication, error) &&
           replication_await_ready(&replication, error) &&
           replication_await_caught_up(&replication, FALSE, error);
}

static gboolean make_setup(const Attempt *attempt, const char *folder, GError **error)
{
    g_autoptr(Deployment) deployment = new_deployment(attempt, folder);
    gboolean is_made = set_up(attempt, deployment, TRUE, error);
    Deadline deadline = deadline_new(NULL, LIFECYCLE_SECONDS);
    if (is_made && deployment_stop(deployment, &deadline, error))
        return g_hash_table_add(attempt->harness->setups, (gpointer)folder);
    keep_logs(attempt, deployment, "setup-server");
    g_clear_pointer(&deployment, deployment_free);
    file_remove_tree(folder);
    return FALSE;
}

static gboolean bring_up(const Attempt *attempt, Deployment *deployment, GError **error)
{
    Deadline deadline = deadline_new(NULL, LIFECYCLE_SECONDS);
    if (!job_can_copy_setup(attempt->job)) {
        if (!set_up(attempt, deployment, FALSE, error))
            return FALSE;
        if (attempt->harness->needs_servers)
            platform_sync(deployment->folder);
        return TRUE;
    }
    g_autoptr(Connections) connections = connections_new();
    return deployment_restore(deployment, setup_folder(attempt->harness, attempt->slot), &deadline,
                              error) &&
           replication_await_ready(
               &(Replication){connections, deployment->servers, NULL, &deadline, TRUE}, error);
}

/* Of a server that is not ours, the variant's programs say nothing. */
static void record_foreign_servers(const Deployment *deployment, RunFolderWriter *writer)
{
    ARRAY_FOREACH(const Server, server, deployment->servers) {
        if (server->data)
            continue;
        const Labels *facts = labels_with(NULL, FACT_VERSION, server->catalog->version);
        results_set_facts(run_folder_results(writer), run_folder_run(writer),
                          deployment->servers->len > 1 ? server->node->name : "", FACTS_SERVER,
                          labels_with(facts, FACT_SERVER_STARTED, server->catalog->started));
    }
}

static gboolean measure(const Attempt *attempt, Deployment *deployment, GError **error)
{
    if (!bring_up(attempt, deployment, error))
        return FALSE;
    record_foreign_servers(deployment, attempt->writer);
    Deadline deadline = deadline_new(NULL, LIFECYCLE_SECONDS);
    if (!inspect_settings(deployment, attempt->writer, &deadline, error) ||
        (attempt->harness->plan->prewarm && !inspect_prewarm(deployment, &deadline, error)) ||
        !run_measured_steps(attempt, deployment, error))
        return FALSE;
    deadline = deadline_new(NULL, LIFECYCLE_SECONDS);
    g_autoptr(Connections) connections = connections_new();
    return replication_check_publications(
               &(Replication){connections, deployment->servers, NULL, &deadline}, error) &&
           deployment_check_alive(deployment, error);
}

static gboolean attempt_run(const Attempt *attempt, HarnessRun *outcome, GError **error)
{
    Harness *harness = attempt->harness;
    gint64 start = g_get_monotonic_time();
    outcome->setup_failed = harness_needs_setup(harness, attempt->slot) &&
                            !make_setup(attempt, setup_folder(harness, attempt->slot), error);
    outcome->setup_seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    if (outcome->setup_failed)
        return FALSE;

    const char *folder =
        harness->needs_servers ? text_intern("%s/run", harness->workspace->folder) : "";
    Deployment *deployment = new_deployment(attempt, folder);
    gboolean is_ok = measure(attempt, deployment, error);
    keep_logs(attempt, deployment, "server");
    deployment_free(deployment);
    if (*folder)
        file_remove_tree(folder);
    return is_ok;
}

gboolean harness_run(Harness *harness, Slot slot, int round, int sequence, const char *session,
                     HarnessRun *outcome, GError **error)
{
    g_autofree char *name = text_slug(text_intern("%04d-%s-%s", sequence, slot.variant->name,
                                                  labels_text(slot.plan_case->labels)));
    *outcome = (HarnessRun){text_intern("%s/%s", harness->folder, name)};
    g_autoptr(Job) job = job_new(harness->plan, slot.variant, slot.plan_case, round,
                                 deployment_addresses(harness->plan, harness->workspace), error);
    g_autoptr(RunFolderWriter) writer =
        job ? run_folder_new(outcome->folder, harness->revision, slot.variant->name, error) : NULL;
    if (!writer)
        return FALSE;

    Run *run = run_folder_run(writer);
    Machine *machine = results_machine(run_folder_results(writer), harness->machine.name);
    machine->facts = harness->machine.facts;
    run->machine = machine;
    run->labels = slot.plan_case->labels;
    run->round = round;
    g_autofree char *uuid = g_uuid_string_random();
    RunDetails *details = results_edit_run(run_folder_results(writer), run);
    *details = (RunDetails){.uuid = text_intern_string(uuid),
                            .session = session,
                            .started = date_now(),
                            .sequence = sequence};

    gint64 start = g_get_monotonic_time();
    g_autoptr(GError) failure = NULL;
    if (!attempt_run(
            &(Attempt){harness, slot, job, harness_installation(harness, slot.variant), writer},
            outcome, &failure)) {
        /* Cut short is not failed: the run simply has not happened. */
        if (!deadline_check(&(Deadline){G_MAXINT64}, "", error))
            return FALSE;
        details->failure =
            text_intern("%s%s", outcome->setup_failed ? "in the set-up: " : "", failure->message);
    }
    details->seconds = rint((double)(g_get_monotonic_time() - start) / 1000) / 1000;
    return run_folder_finish(writer, harness->execution_file, error);
}
