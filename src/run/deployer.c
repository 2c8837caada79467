#include "run/deployer.h"

#include "base/error.h"
#include "base/file.h"
#include "process/at_once.h"
#include "run/inputs/setup_files.h"
#include "run/measurement.h"
#include "run/postgres/inspect.h"
#include "run/postgres/replication.h"
#include "run/postgres/survey.h"

#include <string.h>

/* What the last set-up of a job left. */
typedef struct {
    const char *id;
    SetupFiles *files;
    char *folder;   /* with the data directories to copy; NULL if it was done in place */
    Survey *survey; /* of those; NULL if they could not be read */
    gboolean is_used;
    gboolean needs_helpers; /* it left processes running, which no copy of its data has */
    Strays *helpers;        /* those processes, until a run takes them over */
} Setup;

static void setup_free(gpointer data)
{
    Setup *setup = data;
    g_clear_pointer(&setup->helpers, strays_free);
    if (setup->folder)
        file_remove_tree(setup->folder);
    g_free(setup->folder);
    g_clear_pointer(&setup->survey, survey_free);
    setup_files_free(setup->files);
    g_free(setup);
}

Deployer *deployer_new(const Programs *programs, const Workspace *workspace)
{
    Deployer deployer = {.programs = programs,
                         .workspace = workspace,
                         .setups =
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, setup_free),
                         .digests = g_hash_table_new(NULL, NULL),
                         .repeated_digests = g_hash_table_new(NULL, NULL),
                         .open_variants = g_hash_table_new(NULL, NULL)};
    return g_memdup2(&deployer, sizeof deployer);
}

void deployer_free(Deployer *deployer)
{
    g_hash_table_unref(deployer->setups);
    g_hash_table_unref(deployer->digests);
    g_hash_table_unref(deployer->repeated_digests);
    g_hash_table_unref(deployer->open_variants);
    g_free(deployer);
}

static char *setup_name(const Job *job)
{
    const char *name = job_name(job->variant->name, job->labels);
    return g_strdup_printf("setup-%.12s", source_hash(name, strlen(name)));
}

static Setup *find_setup(const Deployer *deployer, const Job *job)
{
    g_autofree char *name = setup_name(job);
    return g_hash_table_lookup(deployer->setups, name);
}

/* If two set-ups, of the same variant or not, have left the same data, luck had no part in it. */
static gboolean may_be_lucky(const Deployer *deployer, const Setup *setup)
{
    const Experiment *common = deployer->programs->plan->common;
    if (common->variants->len == 1 && common->compare->len == 0)
        return FALSE;
    if (!setup->survey)
        return TRUE;
    const char *digest = setup->survey->digest;
    return digest && !g_hash_table_contains(deployer->repeated_digests, digest);
}

static gboolean luck_matters(const Instrument *instrument)
{
    return !instrument || instrument->has_figures;
}

gboolean deployer_needs_setup(const Deployer *deployer, const Job *job,
                              const Instrument *instrument)
{
    if (!job_can_copy_setup(job))
        return FALSE;
    const Setup *setup = find_setup(deployer, job);
    if (!setup || (setup->needs_helpers && !setup->helpers))
        return TRUE;
    if (luck_matters(instrument) && setup->is_used && may_be_lucky(deployer, setup))
        return TRUE;
    g_autofree char *changed_file = setup_files_find_changed(setup->files);
    return changed_file != NULL;
}

gboolean deployer_check_files(const Deployer *deployer, const Job *job, GError **error)
{
    g_autofree char *path = setup_files_find_changed(find_setup(deployer, job)->files);
    if (!path)
        return TRUE;
    g_autofree char *name = file_relative_name(path);
    error_input(error, "the set-up of another variant has overwritten \"%s\"", name);
    return error_hint(error, "Put $variant in the file's name, or run with --turns 0.");
}

const char *deployer_setup_id(const Deployer *deployer, const Job *job)
{
    return find_setup(deployer, job)->id;
}

void deployer_release(Deployer *deployer, const Job *job)
{
    g_autofree char *name = setup_name(job);
    g_hash_table_remove(deployer->setups, name);
}

void deployer_release_all(Deployer *deployer)
{
    g_hash_table_remove_all(deployer->setups);
}

static const Labels *known_limits(const Job *job, const Installation *installation)
{
    const Labels *limits = NULL;
    LABELS_FOREACH(limit, job->limits)
        if (installation_has_setting(installation, limit.key))
            limits = labels_with(limits, limit.key, limit.value);
    /* A long pause between turns would make each end of a replication link time out. */
    if (job->experiment->turn_seconds && job->nodes->len > 1)
        limits = labels_with(labels_with(limits, "wal_sender_timeout", "1d"),
                             "wal_receiver_timeout", "1d");
    return limits;
}

static Deployment *new_deployment(const Deployer *deployer, const Job *job,
                                  const Installation *installation, const char *name,
                                  gboolean is_original, Launcher launch)
{
    Deployment like = {.job = job,
                       .workspace = deployer->workspace,
                       .installation = installation,
                       .open_variants = deployer->open_variants,
                       .limits = known_limits(job, installation),
                       .is_original = is_original,
                       .launch = launch};
    return deployment_new(like, name);
}

/* Leaves the nodes running, with nothing left to replicate. */
static gboolean set_up(const Deployer *deployer, Deployment *deployment, RunFolderWriter *writer,
                       GError **error)
{
    const Job *job = deployment->job;
    Measurement setup = {.deployment = deployment,
                         .steps = job->setup,
                         .writer = writer,
                         .pgbench = deployer->programs->pgbench};
    Deadline deadline = deadline_new(NULL, DEPLOYMENT_SECONDS);
    if (!deployment_create(deployment, &deadline, error) || !measurement_run(&setup, error))
        return FALSE;
    deadline = deadline_new(NULL, DEPLOYMENT_SECONDS);
    if (!deployment_read_features(deployment, &deadline, error))
        return FALSE;
    if (job->experiment->prewarm && !inspect_install_prewarm(deployment->servers, &deadline, error))
        return FALSE;
    g_autoptr(Connections) connections = connections_new();
    Replication replication = {.connections = connections,
                               .servers = deployment->servers,
                               .deadline = &deadline,
                               .is_starting = !deployment->is_original};
    if (!replication_check_publications(deployment->servers, &deadline, error) ||
        !replication_await_ready(&replication, error))
        return FALSE;
    return replication_await_caught_up(&replication, FALSE, error);
}

/* Does the set-up of DEPLOYMENT's job, and keeps it in place of any earlier one of that job. */
static Setup *renew_setup(Deployer *deployer, Deployment *deployment, RunFolderWriter *writer,
                          GError **error)
{
    const Job *job = deployment->job;
    deployer_release(deployer, job);
    g_autoptr(SetupFiles) files = setup_files_new(job, deployment->installation->bindir);
    if (!set_up(deployer, deployment, writer, error))
        return NULL;
    setup_files_note_written(files);
    Setup *setup = g_new0(Setup, 1);
    g_autofree char *id = g_uuid_string_random();
    setup->id = text_intern_string(id);
    setup->files = g_steal_pointer(&files);
    g_hash_table_insert(deployer->setups, setup_name(job), setup);
    return setup;
}

static gboolean save_setup(Deployer *deployer, Setup *setup, Deployment *original, GError **error)
{
    Deadline deadline = deadline_new(NULL, DEPLOYMENT_SECONDS);
    /* A failed survey is no error: a table whose access method cannot sample can be timed. */
    setup->survey = survey_take(original->servers, &deadline, NULL);
    const char *digest = setup->survey ? setup->survey->digest : NULL;
    if (digest && !g_hash_table_add(deployer->digests, (gpointer)digest))
        g_hash_table_add(deployer->repeated_digests, (gpointer)digest);
    setup->folder = deployment_save(original, &deadline, error);
    setup->needs_helpers = strays_signal(original->strays, 0);
    if (setup->needs_helpers)
        setup->helpers = g_steal_pointer(&original->strays);
    return setup->folder != NULL;
}

static void take_over_helpers(Deployment *copy, Setup *setup)
{
    if (!setup->helpers)
        return;
    strays_free(copy->strays);
    copy->strays = g_steal_pointer(&setup->helpers);
}

gboolean deployer_prepare(Deployer *deployer, const Job *job, const Installation *installation,
                          RunFolderWriter *writer, GError **error)
{
    g_autofree char *name = setup_name(job);
    Deployment *original = new_deployment(deployer, job, installation, name, TRUE, NULL);
    Setup *setup = renew_setup(deployer, original, writer, error);
    gboolean is_saved = setup && save_setup(deployer, setup, original, error);
    deployment_close(original, writer);
    if (!is_saved)
        g_hash_table_remove(deployer->setups, name);
    return is_saved;
}

/* These stages open a copy of a set-up. Each passes over an opening that has failed. */

static void copy_files(gpointer item, gconstpointer deployer)
{
    Opening *one = item;
    Deadline deadline = deadline_new(NULL, DEPLOYMENT_SECONDS);
    deployment_copy(one->deployment, find_setup(deployer, one->job)->folder, &deadline,
                    &one->failure);
}

static void start_servers(Opening *one, const Deployer *deployer)
{
    Deadline deadline = deadline_new(NULL, DEPLOYMENT_SECONDS);
    if (!one->failure)
        deployment_start_copy(one->deployment, find_setup(deployer, one->job)->folder, &deadline,
                              &one->failure);
}

static void await_servers(Opening *one)
{
    Deadline deadline = deadline_new(NULL, DEPLOYMENT_SECONDS);
    if (!one->failure)
        deployment_await_start(one->deployment, &deadline, &one->failure);
}

static const Survey *survey_to_redraw(const Deployer *deployer, const Job *job)
{
    const Survey *survey = find_setup(deployer, job)->survey;
    return survey && survey->analyses->len ? survey : NULL;
}

static void sync_and_redraw_statistics(gpointer item, gconstpointer deployer)
{
    Opening *one = item;
    if (one->failure)
        return;
    /* The sync begins only now, or the servers' own syncs at their start would queue behind it. */
    deployment_begin_sync(one->deployment);
    Deadline deadline = deadline_new(NULL, DEPLOYMENT_SECONDS);
    const Survey *survey = survey_to_redraw(deployer, one->job);
    if (deployment_read_features(one->deployment, &deadline, &one->failure) && survey)
        survey_redraw_statistics(survey, one->deployment->servers, &deadline, &one->failure);
}

/*
 * A standby reports its oldest transaction as it connects, and then only every ten seconds. Until
 * it has reported one after the ANALYZE, it cannot synchronise new slots.
 */
static void restart_for_standbys(Opening *one, const Deployer *deployer)
{
    gboolean has_standby = FALSE;
    ARRAY_FOREACH(const JobNode, node, one->job->nodes)
        has_standby |= node->standby_of != NULL;
    Deadline deadline = deadline_new(NULL, DEPLOYMENT_SECONDS);
    if (!one->failure && has_standby && survey_to_redraw(deployer, one->job))
        deployment_restart(one->deployment, &deadline, &one->failure);
}

/* Only the main thread may start a server, so the stages that do so go one opening at a time. */
static void open_copies(const Deployer *deployer, const GPtrArray *copies)
{
    ARRAY_FOREACH(const Opening, one, copies) {
        Setup *setup = find_setup(deployer, one->job);
        setup->is_used |= luck_matters(one->instrument);
        take_over_helpers(one->deployment, setup);
    }
    at_once(copies, copy_files, deployer);
    ARRAY_FOREACH(Opening, one, copies)
        start_servers(one, deployer);
    ARRAY_FOREACH(Opening, one, copies)
        await_servers(one);
    at_once(copies, sync_and_redraw_statistics, deployer);
    ARRAY_FOREACH(Opening, one, copies)
        restart_for_standbys(one, deployer);
}

void deployer_open(Deployer *deployer, const GPtrArray *openings)
{
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    ARRAY_FOREACH(Opening, one, openings) {
        const Job *job = one->job;
        g_autofree char *name =
            g_strdup_printf("run-%u", experiment_variant_index(job->experiment, job->declared));
        one->deployment = new_deployment(deployer, job, one->installation, name, FALSE,
                                         one->instrument ? one->instrument->launch : NULL);
        if (job_can_copy_setup(job))
            g_ptr_array_add(copies, one);
        else if (renew_setup(deployer, one->deployment, one->writer, &one->failure))
            deployment_begin_sync(one->deployment);
    }
    open_copies(deployer, copies);
    ARRAY_FOREACH(Opening, one, openings)
        if (one->failure)
            deployment_close(g_steal_pointer(&one->deployment), one->writer);
}
