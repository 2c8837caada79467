/* A run: open a deployment, measure on it, close it, and leave a folder of logs. */
#include "harness/harness.h"

#include "base/date.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "harness/inputs/kept_files.h"
#include "harness/measurement.h"
#include "harness/plan_facts.h"
#include "harness/postgres/foreign.h"
#include "harness/postgres/inspect.h"
#include "harness/postgres/replication.h"
#include "model/facts.h"

#include <math.h>

Harness *harness_new(const Plan *plan, const HarnessOptions *options, GError **error)
{
    Programs *programs = programs_find(plan, options->pgbench, error);
    if (!programs)
        return NULL;
    if (programs->needs_servers && programs->foreign_nodes->len == 0)
        foreign_forget_client_settings();
    Harness harness = {.plan = plan, .options = *options, .programs = programs};
    return g_memdup2(&harness, sizeof harness);
}

void harness_free(Harness *harness)
{
    g_clear_pointer(&harness->deployer, deployer_free);
    g_clear_pointer(&harness->workspace, workspace_free);
    g_clear_pointer(&harness->execution_file, execution_file_free);
    programs_free(harness->programs);
    g_free(harness->folder);
    g_free(harness->last_run_folder);
    g_free(harness);
}

const char *harness_machine_name(const HarnessOptions *options)
{
    return options->machine ? options->machine : installation_machine(NULL).name;
}

void harness_describe(const Harness *harness, Results *results, Revision *revision)
{
    const Plan *plan = harness->plan;
    revision->facts = labels_merge(revision->facts, plan_facts(plan));
    revision->facts = labels_merge(revision->facts, kept_files_describe(plan));
    ARRAY_FOREACH(const PlanVariant, planned, plan->variants)
        plan_facts_of_variant(plan, planned, programs_of(harness->programs, planned),
                              results_variant(results, revision, planned->name));
}

static gboolean check_reach(const Workspace *workspace, const Installation *installation,
                            GError **error)
{
    if (!workspace->user)
        return TRUE;
    g_autofree char *postgres = installation_program(installation, "postgres");
    if (workspace_can_reach(workspace, postgres))
        return TRUE;
    error_input(error, "user \"%s\" cannot run the programs in \"%s\"", workspace->user_name,
                installation->bindir);
    return error_hint(error, "A server cannot run as root. Install it where others can "
                             "read it, or name a user with --user.");
}

gboolean harness_adopt(Harness *harness, Variant *variant, GError **error)
{
    g_assert(harness->workspace);
    const PlanVariant *planned = harness->plan->variants->pdata[harness->plan->variants->len - 1];
    if (!programs_add_variant(harness->programs, NULL, error))
        return FALSE;
    const Installation *installation = programs_of(harness->programs, planned);
    plan_facts_of_variant(harness->plan, planned, installation, variant);
    return check_reach(harness->workspace, installation, error);
}

gboolean harness_open(Harness *harness, const Revision *revision, const char *folder,
                      GError **error)
{
    g_assert(!harness->workspace);
    const HarnessOptions *options = &harness->options;
    const Programs *programs = harness->programs;
    harness->revision = revision;
    harness->execution_file = execution_file_new(folder);
    harness->folder = g_strdup(folder);
    deadline_catch_signals();
    g_autofree char *beside = g_build_filename(folder, "work" UNFINISHED_SUFFIX, NULL);
    gboolean uses_beside = programs->needs_servers && !options->work_folder;
    if (!file_make_folder(uses_beside ? beside : folder, error))
        return FALSE;
    Workspace *workspace =
        workspace_new(options->work_folder, beside, options->user, programs->needs_servers, error);
    if (!workspace)
        return FALSE;
    harness->workspace = workspace;
    harness->deployer = deployer_new(programs, workspace);
    if (uses_beside) {
        g_autofree char *absolute = g_canonicalize_filename(beside, NULL);
        janitor_own_folder(workspace->janitor, absolute);
    }
    ARRAY_FOREACH(const Installation, installation, programs->installations)
        if (!check_reach(workspace, installation, error))
            return FALSE;
    harness->machine = installation_machine(workspace->folder);
    if (options->machine)
        harness->machine.name = options->machine;
    return foreign_follow_conninfos(workspace, programs->foreign_nodes, error);
}

const char *harness_work_folder(const Harness *harness)
{
    return harness->workspace->folder;
}

gboolean harness_needs_setup(const Harness *harness, Slot slot)
{
    g_autoptr(Job) job = deployer_job(harness->deployer, slot, 1, NULL);
    return job && deployer_needs_setup(harness->deployer, job);
}

void harness_release_setup(Harness *harness, Slot slot)
{
    deployer_release(harness->deployer, slot);
}

void harness_release_setups(Harness *harness)
{
    deployer_release_all(harness->deployer);
}

static gboolean measure(const Harness *harness, Deployment *deployment, RunFolderWriter *writer,
                        GError **error)
{
    const GPtrArray *servers = deployment->servers;
    inspect_foreign_servers(servers, writer);
    Deadline deadline = deadline_new(NULL, DEPLOYMENT_SECONDS);
    if (!inspect_settings(servers, writer, &deadline, error))
        return FALSE;
    if (harness->plan->prewarm && !inspect_prewarm(servers, &deadline, error))
        return FALSE;
    Measurement measurement = {.deployment = deployment,
                               .writer = writer,
                               .pgbench = harness->programs->pgbench,
                               .is_measured = TRUE,
                               .samples_waits = harness->options.samples_waits};
    if (!measurement_run(&measurement, deployment->job->steps, error))
        return FALSE;
    deadline = deadline_new(NULL, DEPLOYMENT_SECONDS);
    if (!replication_check_publications(servers, &deadline, error))
        return FALSE;
    return deployment_check_alive(deployment, error);
}

static gboolean run_job(Harness *harness, const Job *job, RunFolderWriter *writer,
                        HarnessRun *outcome, GError **error)
{
    gint64 start = g_get_monotonic_time();
    outcome->setup_failed = !deployer_prepare(harness->deployer, job, writer, error);
    outcome->setup_seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    if (outcome->setup_failed)
        return FALSE;
    Deployment *deployment = deployer_open(harness->deployer, job, writer, error);
    if (!deployment)
        return FALSE;
    gboolean is_ok = measure(harness, deployment, writer, error);
    deployment_close(deployment, writer);
    return is_ok;
}

gboolean harness_run(Harness *harness, Slot slot, int round, int sequence, const char *session,
                     HarnessRun *outcome, GError **error)
{
    g_assert(harness->deployer);
    g_autofree char *title = g_strdup_printf("%04d-%s-%s", sequence, slot.variant->name,
                                             labels_text(slot.plan_case->labels));
    g_autofree char *name = text_slug(title);
    g_free(harness->last_run_folder);
    harness->last_run_folder = g_strdup_printf("%s/%s", harness->folder, name);
    *outcome = (HarnessRun){.folder = harness->last_run_folder};
    g_autoptr(Job) job = deployer_job(harness->deployer, slot, round, error);
    if (!job)
        return FALSE;
    g_autoptr(RunFolderWriter) writer =
        run_folder_new(outcome->folder, harness->revision, slot.variant->name, error);
    if (!writer)
        return FALSE;

    Run *run = writer->run;
    Machine *machine = results_machine(writer->results, harness->machine.name);
    machine->facts = harness->machine.facts;
    run->machine = machine;
    run->labels = slot.plan_case->labels;
    run->round = round;
    g_autofree char *uuid = g_uuid_string_random();
    RunDetails *details = results_edit_run(writer->results, run);
    *details = (RunDetails){.uuid = text_intern_string(uuid),
                            .session = session,
                            .started = date_now(),
                            .sequence = sequence};

    gint64 start = g_get_monotonic_time();
    g_autoptr(GError) failure = NULL;
    if (!run_job(harness, job, writer, outcome, &failure)) {
        /* Cut short is not failed: the run simply has not happened. */
        if (!deadline_check(&(Deadline){.at = G_MAXINT64}, "", error))
            return FALSE;
        details->failure =
            text_intern("%s%s", outcome->setup_failed ? "in the set-up: " : "", failure->message);
    }
    details->seconds = rint((double)(g_get_monotonic_time() - start) / 1000) / 1000;
    return run_folder_finish(writer, harness->execution_file, error);
}
