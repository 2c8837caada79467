#include "schedule/slurm_run.h"

#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "model/batches.h"
#include "model/facts.h"
#include "process/deadline.h"
#include "schedule/slurm.h"

#include <string.h>
#include <unistd.h>

enum {
    HIGHEST_STATUS = 3, /* that pgverdict exits with; beyond it, a shard was killed */
    SLOWEST_POLL_SECONDS = 30,
    SILENCE_SECONDS = 900, /* for which squeue may fail, as while its controller restarts */
    CANCEL_SECONDS = 60,
};

typedef struct {
    const Execution *execution;
    const Listener *listener;
    const Revision *revision;
    int shards;
    const char *folder, *name, *job;
    TaskState *states;
    gboolean *is_merged;
} Batch;

static char *shard_file(const Batch *batch, int shard, const char *ending)
{
    return g_strdup_printf("%s/shard-%d.%s", batch->folder, shard, ending);
}

static Store *open_shard(const Batch *batch, int shard, StoreAccess access, GError **error)
{
    g_autofree char *path = shard_file(batch, shard, "db");
    return store_open(path, access, error);
}

static void forget_status(const Batch *batch, int shard)
{
    g_autofree char *path = shard_file(batch, shard, "status");
    unlink(path);
}

/* The exit status that the shard's job left, or -1 if it never got to its end. */
static int shard_status(const Batch *batch, int shard)
{
    g_autofree char *path = shard_file(batch, shard, "status"), *text = file_read(path, NULL, NULL);
    int status;
    return text && number_parse_int(g_strstrip(text), 0, HIGHEST_STATUS, &status) ? status : -1;
}

static void append_option(GString *script, const char *name, const char *value)
{
    if (!value)
        return;
    g_autofree char *word = g_strdup_printf("--%s=%s", name, value);
    text_append_shell_word(script, word);
}

/*
 * Each shard resumes a copy of the revision, which has the options of the plan. This adds the
 * options that no revision keeps.
 */
static void append_options(GString *script, const Execution *execution)
{
    const ExecutionOptions *options = execution->options;
    append_option(script, "revision", execution->revision->name);
    append_option(script, "experiment", options->plan.name);
    /* The revision has --variant only for this machine, and the shard runs on another. */
    const char *name;
    json_t *bindir;
    json_object_foreach(plan_option_bindirs(&execution->plan_options), name, bindir)
        append_option(script, "variant", text_intern("%s=%s", name, json_string_value(bindir)));
    if (options->plan.has_budget)
        g_string_append_printf(script, " --budget=%.3fs", options->budget);
    append_option(script, "pgbench", options->harness.pgbench);
    append_option(script, "work-dir", options->harness.work_folder);
    append_option(script, "user", options->harness.user);
    append_option(script, "machine", options->harness.machine);
    append_option(script, "build-cache", options->build_cache);
    append_option(script, "margin", number_exact(options->criteria.margin).text);
    append_option(script, "confidence", number_exact(options->criteria.confidence).text);
    if (options->harness.samples_waits)
        text_append_shell_word(script, "--wait-events");
    if (options->counts)
        text_append_shell_word(script, "--count");
    if (options->skips_reach)
        text_append_shell_word(script, "--no-reach");
}

static gboolean write_script(const Batch *batch, GError **error)
{
    g_autofree char *here = g_get_current_dir(), *program = g_find_program_in_path(g_get_prgname());
    g_autoptr(GString) script =
        g_string_new("#!/bin/sh\nshard=$PWD/shard-$SLURM_ARRAY_TASK_ID\ncd");
    text_append_shell_word(script, here);
    g_string_append(script, " &&\n");
    text_append_shell_word(script, program ? program : "pgverdict");
    g_string_append_printf(script,
                           " run --resume --db \"$shard.db\" --shard \"$SLURM_ARRAY_TASK_ID/%d\"",
                           batch->shards);
    append_options(script, batch->execution);
    text_append_shell_word(script, "--");
    ARRAY_FOREACH(const char, file, batch->execution->options->files)
        text_append_shell_word(script, file);
    g_string_append(script, "\nstatus=$?\necho $status >\"$shard.status\"\nexit $status\n");
    g_autofree char *path = g_build_filename(batch->folder, "job.sh", NULL);
    return file_write(path, script->str, -1, error);
}

/*
 * A shard that ended well is submitted again only for a --budget or for other --rounds. The same
 * --rounds is just the first command, repeated with --resume.
 */
static gboolean is_finished(const Batch *batch, int shard)
{
    if (shard_status(batch, shard) != 0 || batch->execution->options->plan.has_budget)
        return FALSE;
    g_autoptr(Results) results = results_new();
    g_autoptr(Store) store = open_shard(batch, shard, STORE_READ, NULL);
    if (!store ||
        !store_load(store, batch->revision->experiment, batch->revision->name, 0, results, NULL))
        return FALSE;
    const StoredPlan *own = ((const Revision *)results->revisions->pdata[0])->plan;
    return own && stored_options_count(own->options, "rounds") ==
                      plan_option_count(&batch->execution->plan_options, "rounds");
}

static gboolean submit(Batch *batch, const char *job_file, GError **error)
{
    g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func(g_free);
    for (int shard = 1; shard <= batch->shards; shard++) {
        if (is_finished(batch, shard))
            continue;
        forget_status(batch, shard);
        g_autoptr(Store) store = open_shard(batch, shard, STORE_CREATE, error);
        if (!store || !store_save(store, batch->execution->described, REWRITE_REFUSE, NULL, error))
            return FALSE;
        g_ptr_array_add(tasks, g_strdup_printf("%d", shard));
    }
    batch->job = NULL;
    if (tasks->len == 0)
        return TRUE;
    g_autofree char *list = text_join(tasks, ",");
    SlurmArray array = {.name = batch->name,
                        .folder = batch->folder,
                        .script = "job.sh",
                        .tasks = list,
                        .options = batch->execution->options->sbatch_options};
    if (!write_script(batch, error))
        return FALSE;
    batch->job = slurm_submit(&array, error);
    if (!batch->job)
        return FALSE;
    batch->listener->say("Submitted %u shard%s of %s as job %s; the logs go to %s.", tasks->len,
                         text_plural(tasks->len), revision_title(batch->revision), batch->job,
                         batch->folder);
    return file_write(job_file, batch->job, -1, error);
}

static int count_tasks(const Batch *batch, TaskState state)
{
    int count = 0;
    for (int i = 0; i < batch->shards; i++)
        count += batch->states[i] == state;
    return count;
}

static gboolean poll_job(const Batch *batch, GError **error)
{
    return !batch->job || slurm_poll(batch->job, batch->name, batch->states, batch->shards, error);
}

static gboolean is_over(const Batch *batch)
{
    return count_tasks(batch, TASK_GONE) == batch->shards;
}

typedef struct {
    Saver *saver;
    gboolean has_failed_to_save;
} ShardMerge;

/* A shard's copy of the revision's facts and options must not undo what has changed since. */
static void forget_shard_options(Results *results)
{
    Revision *merged = results->revisions->pdata[0];
    merged->facts = NULL;
    if (merged->plan)
        json_object_clear(merged->plan->options);
}

static gboolean save_shard_runs(Results *results, gpointer data, GError **error)
{
    ShardMerge *merge = data;
    forget_shard_options(results);
    merge->has_failed_to_save = !saver_add_batch(merge->saver, error);
    return !merge->has_failed_to_save;
}

/* A shard that cannot be read gets a warning, but a failure to store one ends the whole job. */
static gboolean merge_shard(const Batch *batch, int number, GError **error)
{
    g_autoptr(Results) results = results_new();
    g_autoptr(Saver) saver = saver_new(batch->execution->store, results, REWRITE_REFUSE);
    ShardMerge merge = {.saver = saver};
    Batches batches = {.take = save_shard_runs, .data = &merge, .most_bytes = BATCH_BYTES};
    results->batches = &batches;
    g_autoptr(GError) failure = NULL;
    g_autoptr(Store) shard = open_shard(batch, number, STORE_MERGE, &failure);
    if (shard && store_load(shard, batch->revision->experiment, batch->revision->name,
                            LOAD_SERIES | LOAD_CONTENTS, results, &failure)) {
        forget_shard_options(results);
        return saver_commit(saver, NULL, error);
    }
    if (merge.has_failed_to_save) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    batch->listener->warn("%s", failure->message);
    forget_status(batch, number);
    return TRUE;
}

/* A shard is merged only once its task has gone, so that no two machines have one database open. */
static gboolean merge_ended(const Batch *batch, GError **error)
{
    for (int i = 0; i < batch->shards; i++) {
        if (batch->is_merged[i] || batch->states[i] != TASK_GONE)
            continue;
        batch->is_merged[i] = TRUE;
        if (!merge_shard(batch, i + 1, error))
            return FALSE;
    }
    return TRUE;
}

static void nap(gint64 since)
{
    gint64 now = g_get_monotonic_time();
    gint64 until = now + CLAMP((now - since) / 20, G_USEC_PER_SEC / 2,
                               (gint64)SLOWEST_POLL_SECONDS * G_USEC_PER_SEC);
    while (g_get_monotonic_time() < until && !deadline_is_interrupted())
        g_usleep(G_USEC_PER_SEC / 10);
}

static gboolean cancel(const Batch *batch, GError **error)
{
    batch->listener->say("Cancelling job %s.", batch->job);
    if (!slurm_cancel(batch->job, error))
        return FALSE;
    for (int waited = 0; waited < CANCEL_SECONDS && poll_job(batch, NULL) && !is_over(batch);
         waited++)
        g_usleep(G_USEC_PER_SEC);
    if (!merge_ended(batch, error))
        return FALSE;
    return error_system(error, "interrupted");
}

static gboolean follow(const Batch *batch, GError **error)
{
    int ended = -1, running = -1; /* as last said */
    for (gint64 since = g_get_monotonic_time(), heard = since;; nap(since)) {
        if (batch->job && deadline_is_interrupted())
            return cancel(batch, error);
        gboolean is_last_try =
            g_get_monotonic_time() - heard > (gint64)SILENCE_SECONDS * G_USEC_PER_SEC;
        if (!poll_job(batch, is_last_try ? error : NULL)) {
            if (is_last_try)
                return FALSE;
            continue;
        }
        heard = g_get_monotonic_time();
        if (!merge_ended(batch, error))
            return FALSE;
        if (ended != count_tasks(batch, TASK_GONE) || running != count_tasks(batch, TASK_RUNNING)) {
            ended = count_tasks(batch, TASK_GONE);
            running = count_tasks(batch, TASK_RUNNING);
            batch->listener->say("Of %d shards, %d ended, %d running, %d waiting.", batch->shards,
                                 ended, running, count_tasks(batch, TASK_WAITING));
        }
        if (is_over(batch))
            return TRUE;
    }
}

static gboolean check_shards(const Batch *batch, GError **error)
{
    int missing = 0;
    for (int shard = 1; shard <= batch->shards; shard++) {
        int status = shard_status(batch, shard);
        if (status == 0)
            continue;
        missing++;
        g_autofree char *path = shard_file(batch, shard, "log"), *log = file_read(path, NULL, NULL);
        const char *reason = log ? g_strrstr(log, "error: ") : NULL;
        g_autofree char *detail =
            reason ? g_strdup_printf("\ndetail: %.*s", (int)strcspn(reason, "\n"), reason)
                   : g_strdup("");
        batch->listener->warn("shard %d %s%s\nhint: Its log is \"%s\".", shard,
                              status < 0 ? "was lost" : "failed", detail, path);
    }
    if (missing)
        return error_system(error, "%d of %d shards did not finish", missing, batch->shards);
    return TRUE;
}

static gboolean run_batch(Batch *batch, GError **error)
{
    g_autofree char *job_file = g_build_filename(batch->folder, "job-id", NULL),
                    *earlier_job = file_read(job_file, NULL, NULL);
    batch->job = earlier_job;
    deadline_catch_signals();
    if (!file_make_folder(batch->folder, error) || !poll_job(batch, error))
        return FALSE;
    if (!is_over(batch))
        batch->listener->say("Job %s is still in the queue, so nothing is submitted.", batch->job);
    else if (!submit(batch, job_file, error))
        return FALSE;
    if (!follow(batch, error))
        return FALSE;
    return check_shards(batch, error);
}

gboolean slurm_run(Execution *execution, GError **error)
{
    g_assert(execution->shards > 0);
    if (!execution_start(execution, error))
        return FALSE;
    const char *id = labels_get(execution->revision->facts, FACT_EXECUTION);
    g_autofree TaskState *states = g_new0(TaskState, execution->shards);
    g_autofree gboolean *is_merged = g_new0(gboolean, execution->shards);
    g_autofree char *slug = text_slug(execution->revision->name);
    /* A revision that was removed leaves its folder, and another may take its name. */
    g_autofree char *folder = g_strdup_printf("%s/%s-shards-%.8s", execution->parent, slug, id);
    Batch batch = {.execution = execution,
                   .listener = execution->options->listener,
                   .revision = execution->revision,
                   .shards = execution->shards,
                   .folder = folder,
                   .name = text_intern("pgverdict-%.8s", id),
                   .states = states,
                   .is_merged = is_merged};
    if (!run_batch(&batch, error))
        return execution_hint_resume(execution, error);
    return TRUE;
}
