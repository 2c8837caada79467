#include "run/runs.h"

#include "base/date.h"
#include "model/facts.h"
#include "model/manifest.h"
#include "process/activity.h"
#include "process/at_once.h"
#include "run/postgres/inspect.h"
#include "run/postgres/replication.h"
#include "run/turns.h"

#include <math.h>

/* One job's run. Once it has a failure, nothing more is tried. */
typedef struct {
    Job *job;
    Installation installation, setup_installation; /* they borrow their texts */
    const Instrument *instrument;
    const Coverage *coverage;
    Provenance provenance;
    RunFolderWriter *writer;
    Measurement measurement;
    GError *failure;
    HarnessRun *outcome;
} Attempt;

static void attempt_free(gpointer data)
{
    Attempt *attempt = data;
    g_clear_pointer(&attempt->writer, run_folder_free);
    g_clear_pointer(&attempt->job, job_free);
    g_clear_error(&attempt->failure);
    g_free(attempt);
}

static BuildIdentity identify(const Build *build, const Installation *installation)
{
    BuildIdentity identity = build->identity;
    if (identity.commit)
        return identity;
    identity.binary = labels_get(installation->facts, FACT_BINARY);
    /* An experiment of commands alone may use no PostgreSQL at all. */
    return identity.binary ? identity : (BuildIdentity){0};
}

static gboolean begin(const Harness *harness, const RunRequest *request, guint index,
                      Attempt *attempt, GError **error)
{
    const Job *job = request->jobs[index];
    int sequence = request->sequence + (int)index;
    g_autofree char *name = manifest_folder_name(sequence, job->variant->name, job->labels);
    *attempt->outcome = (HarnessRun){.folder = text_intern("%s/%s", harness->folder, name)};
    JobBinding binding = {.round = request->round,
                          .addresses = deployment_addresses(job, harness->workspace),
                          .queries = request->queries};
    attempt->job = job_bind(job, binding, error);
    if (!attempt->job)
        return FALSE;
    if (request->instrument && request->instrument->shorten)
        request->instrument->shorten(attempt->job);
    RunFolderWriter *writer = attempt->writer = run_folder_new(
        attempt->outcome->folder, harness->revision, job->variant->name, job->labels, error);
    if (!writer)
        return FALSE;

    Run *run = writer->run;
    Machine *machine = results_machine(writer->results, harness->machine.name);
    machine->facts = harness->machine.facts;
    run->machine = machine;
    run->round = request->instrument ? 0 : request->round;
    g_autofree char *uuid = g_uuid_string_random();
    *results_edit_run(writer->results, run) = (RunDetails){.uuid = text_intern_string(uuid),
                                                           .session = request->session,
                                                           .started = date_now(),
                                                           .sequence = sequence};
    const Build *build = &request->builds[index];
    attempt->installation = programs_in_build(harness->programs, job->variant, build);
    attempt->setup_installation =
        programs_in_build(harness->programs, job->variant, &request->setup_builds[index]);
    attempt->provenance.build = identify(build, &attempt->installation);
    attempt->instrument = request->instrument;
    attempt->coverage = build->coverage;
    if (build->coverage && !workspace_hand_over(harness->workspace, build->coverage->path, error))
        return FALSE;
    if (request->instrument) {
        attempt->provenance.instrument = text_intern_string(request->instrument->name);
        run_folder_add_facts(writer, "", FACTS_INSTRUMENT,
                             labels_with(NULL, INSTRUMENT_QUERIES, request->queries));
    }
    results_set_provenance(writer->results, run, attempt->provenance);
    return TRUE;
}

static gboolean get_ready(const Attempt *attempt, GError **error)
{
    Deployment *deployment = attempt->measurement.deployment;
    inspect_foreign_servers(deployment->servers, attempt->writer);
    Deadline deadline = deadline_new(NULL, DEPLOYMENT_SECONDS);
    if (!inspect_settings(deployment->servers, attempt->writer, &deadline, error) ||
        !deployment_await_ready(deployment, &deadline, error))
        return FALSE;
    return !attempt->job->experiment->prewarm ||
           inspect_prewarm(deployment->servers, &deadline, error);
}

static void get_ready_if_open(gpointer item, gconstpointer data G_GNUC_UNUSED)
{
    Attempt *attempt = item;
    if (!attempt->failure)
        get_ready(attempt, &attempt->failure);
}

static void take_deployment(const Harness *harness, Attempt *attempt, Deployment *deployment)
{
    attempt->provenance.setup = deployer_setup_id(harness->deployer, attempt->job);
    results_set_provenance(attempt->writer->results, attempt->writer->run, attempt->provenance);
    attempt->measurement = (Measurement){.deployment = deployment,
                                         .steps = attempt->job->steps,
                                         .writer = attempt->writer,
                                         .pgbench = harness->programs->pgbench,
                                         .is_measured = TRUE,
                                         .instrument = attempt->instrument,
                                         .coverage = attempt->coverage,
                                         .samples_waits = harness->options.samples_waits};
}

/* All sides get ready at once. Nothing is timed until the last of them is. */
static void deploy(const Harness *harness, const GPtrArray *attempts)
{
    activity_set("starting the servers");
    g_autoptr(GPtrArray) prepared = g_ptr_array_new();
    g_autoptr(GPtrArray) openings = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(Attempt, one, attempts) {
        if (one->failure)
            continue;
        Opening opening = {.job = one->job,
                           .installation = &one->installation,
                           .instrument = one->instrument,
                           .writer = one->writer};
        g_ptr_array_add(prepared, one);
        g_ptr_array_add(openings, g_memdup2(&opening, sizeof opening));
    }
    deployer_open(harness->deployer, openings);
    ARRAY_FOREACH(Attempt, one, prepared) {
        const Opening *opening = openings->pdata[one_index];
        one->failure = opening->failure;
        if (opening->deployment)
            take_deployment(harness, one, opening->deployment);
    }
    at_once(prepared, get_ready_if_open, NULL);
}

static void clear_away(gpointer item, gconstpointer data G_GNUC_UNUSED)
{
    const Attempt *attempt = item;
    if (attempt->measurement.deployment)
        deployment_clear_away(attempt->measurement.deployment, attempt->writer);
}

static void close_all(const GPtrArray *attempts)
{
    activity_set("clearing up");
    at_once(attempts, clear_away, NULL);
    ARRAY_FOREACH(Attempt, one, attempts)
        g_clear_pointer(&one->measurement.deployment, deployment_free);
    activity_set(NULL);
}

/* Runs the steps to their end: all of them, or those that follow the last turn. */
static gboolean measure(Measurement *measurement, GError **error)
{
    if (!measurement_run(measurement, error))
        return FALSE;
    Deadline deadline = deadline_new(NULL, DEPLOYMENT_SECONDS);
    return replication_check_publications(measurement->deployment->servers, &deadline, error) &&
           deployment_check_alive(measurement->deployment, error);
}

static void prepare(const Harness *harness, Attempt *attempt)
{
    if (!deployer_needs_setup(harness->deployer, attempt->job, attempt->instrument))
        return;
    gint64 start = g_get_monotonic_time();
    attempt->outcome->setup_failed =
        !deployer_prepare(harness->deployer, attempt->job, &attempt->setup_installation,
                          attempt->writer, &attempt->failure);
    attempt->outcome->setup_seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

/* Every set-up comes before any deployment, so that no side's servers sit through another's. */
static void carry_out(const Harness *harness, const GPtrArray *attempts)
{
    ARRAY_FOREACH(Attempt, one, attempts)
        prepare(harness, one);
    deploy(harness, attempts);
    g_autoptr(GPtrArray) ready = g_ptr_array_new();
    ARRAY_FOREACH(Attempt, one, attempts) {
        if (one->failure)
            continue;
        if (attempts->len == 1 || deployer_check_files(harness->deployer, one->job, &one->failure))
            g_ptr_array_add(ready, &one->measurement);
        else
            one->outcome->setup_failed = TRUE;
    }
    const Attempt *first = attempts->pdata[0];
    if (first->instrument)
        ARRAY_FOREACH(Measurement, measurement, ready)
            measurement_start(measurement);
    else if (ready->len > 1)
        turns_take(ready, first->job->experiment->turn_seconds);
    ARRAY_FOREACH(Attempt, one, attempts)
        if (!one->failure)
            measure(&one->measurement, &one->failure);
    close_all(attempts);
}

gboolean harness_run(const Harness *harness, const RunRequest *request, HarnessRun *runs,
                     GError **error)
{
    g_assert(harness->deployer);
    g_autoptr(GPtrArray) attempts = g_ptr_array_new_with_free_func(attempt_free);
    for (guint i = 0; i < request->count; i++) {
        g_ptr_array_add(attempts, g_memdup2(&(Attempt){.outcome = &runs[i]}, sizeof(Attempt)));
        if (!begin(harness, request, i, attempts->pdata[i], error))
            return FALSE;
    }
    gint64 start = g_get_monotonic_time();
    carry_out(harness, attempts);
    double milliseconds = (double)(g_get_monotonic_time() - start) / 1000 / request->count;
    /* Interrupted runs are not written down as failed, so that --resume does them again. */
    ARRAY_FOREACH(const Attempt, one, attempts)
        if (one->failure && !deadline_check(&(Deadline){.at = G_MAXINT64}, "", error))
            return FALSE;
    ARRAY_FOREACH(const Attempt, one, attempts) {
        RunDetails *details = results_edit_run(one->writer->results, one->writer->run);
        details->seconds = rint(milliseconds) / 1000;
        if (one->failure)
            details->failure = text_intern(
                "%s%s", one->outcome->setup_failed ? "in the set-up: " : "", one->failure->message);
        if (!run_folder_finish(one->writer, harness->execution_file, error))
            return FALSE;
    }
    return TRUE;
}
