#include "execution/pool.h"

#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "cli/building.h"
#include "cli/terminal.h"
#include "execution/execution.h"
#include "execution/slurm.h"
#include "model/facts.h"
#include "process/deadline.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_SHARDS = 1000, /* what Slurm allows in an array by default */
    SLOWEST_POLL_SECONDS = 30,
    SILENCE_SECONDS = 900, /* of a controller that is being restarted */
    CANCEL_SECONDS = 60,
};

const Option pool_options[] = {
    {"shard", 0, "I/N", "run only this share of the cases"},
    {"slurm", 0, NULL, "run the shards as a Slurm job array, a whole node each, and merge them"},
    {"shards", 0, "N", "how many, with --slurm; by default one for each case"},
    {"sbatch", 0, "OPTION", "pass this to sbatch, as in --sbatch=--partition=bench", TRUE},
    {NULL},
};

typedef struct {
    const Pool *pool;
    const Revision *revision;
    const char *folder, *name, *job;
    TaskState *states;
    gboolean *is_merged;
} Batch;

static gboolean check_sbatch_option(const char *option, GError **error)
{
    if (*option != '-')
        return error_input(error,
                           "--sbatch takes an option with its value, as in "
                           "--sbatch=--time=8:00:00, not \"%s\"",
                           option);
    if (!text_after(option, "-M") && !text_after(option, "--clusters=") &&
        !text_after(option, "--cluster="))
        return TRUE;
    /* squeue would not see the jobs, and their databases would be read while they are written. */
    error_input(error, "--sbatch cannot name another cluster");
    return error_hint(error, "Set SLURM_CLUSTERS, which squeue and scancel heed too.");
}

gboolean pool_count_shards(const Args *args, const Revision *earlier, guint blocks, int *count,
                           GError **error)
{
    if (!args_has(args, "slurm"))
        return (!args_has(args, "shards") && !args_has(args, "sbatch")) ||
               error_input(error, "--shards and --sbatch need --slurm");
    ARRAY_FOREACH(const char, option, args_all(args, "sbatch"))
        if (!check_sbatch_option(option, error))
            return FALSE;
    double before = earlier ? labels_get_number(earlier->facts, FACT_SHARDS) : NAN;
    if (earlier && isnan(before))
        return error_input(error, "%s was not started with --slurm", revision_title(earlier));
    *count = earlier ? (int)before : MOST_SHARDS;
    if (!args_int(args, "shards", 1, MOST_SHARDS, count, error))
        return FALSE;
    *count = MIN(*count, (int)blocks);
    return !earlier || *count == (int)before ||
           error_input(error, "%s was started with %d shards", revision_title(earlier),
                       (int)before);
}

static const char *path_in(const Batch *batch, const char *name)
{
    return text_intern("%s/%s", batch->folder, name);
}

static const char *shard_file(const Batch *batch, int shard, const char *ending)
{
    return path_in(batch, text_intern("shard-%d.%s", shard, ending));
}

/* The exit status that the shard's job left, or -1 if it never got to its end. */
static int shard_status(const Batch *batch, int shard)
{
    g_autofree char *text = file_read(shard_file(batch, shard, "status"), NULL, NULL);
    int status;
    return text && number_parse_int(g_strstrip(text), 0, EXIT_FAILED, &status) ? status : -1;
}

static void append_word(GString *script, const char *text)
{
    g_autofree char *word = text_shell_word(text);
    g_string_append_printf(script, " %s", word);
}

/* Each shard resumes a copy of the revision, and so finds there its seed, commits and variables. */
static gboolean write_script(const Batch *batch, GError **error)
{
    const Args *args = batch->pool->args;
    g_autofree char *program = g_find_program_in_path(g_get_prgname());
    g_autoptr(GString) script =
        g_string_new("#!/bin/sh\nshard=$PWD/shard-$SLURM_ARRAY_TASK_ID\ncd");
    append_word(script, building_path("."));
    g_string_append(script, " &&\n");
    append_word(script, program ? building_path(program) : "pgverdict");
    g_string_append_printf(script,
                           " run --resume --db \"$shard.db\" --shard \"$SLURM_ARRAY_TASK_ID/%d\"",
                           batch->pool->shards);
    append_word(script, text_intern("--revision=%s", batch->revision->name));
    ARRAY_FOREACH(const PlanVariant, variant, batch->pool->overrides->variants)
        append_word(script, text_intern("--variant=%s=%s", variant->name, variant->bindir));
    const char *const *names = WORDS("budget", "pgbench", "work-dir", "user", "machine",
                                     "build-cache", "margin", "confidence");
    for (; *names; names++)
        if (args_has(args, *names))
            append_word(script, text_intern("--%s=%s", *names, args_get(args, *names)));
    g_string_append(script, args_has(args, "wait-events") ? " --wait-events --" : " --");
    append_word(script, args_operands(args)->pdata[0]);
    g_string_append(script, "\nstatus=$?\necho $status >\"$shard.status\"\nexit $status\n");
    return file_write(path_in(batch, "job.sh"), script->str, -1, error);
}

/* The command may well be repeated as it was, so --rounds alone does not mean more of them. */
static gboolean is_finished(const Batch *batch, int shard)
{
    if (shard_status(batch, shard) != EXIT_DONE || args_has(batch->pool->args, "budget"))
        return FALSE;
    g_autoptr(Results) results = results_new();
    g_autoptr(Store) store = store_open(shard_file(batch, shard, "db"), STORE_READ, NULL);
    return store &&
           store_load(store, batch->revision->experiment, batch->revision->name, 0, results,
                      NULL) &&
           labels_get(((Revision *)results->revisions->pdata[0])->facts, FACT_ROUNDS) ==
               labels_get(batch->revision->facts, FACT_ROUNDS);
}

static gboolean submit(Batch *batch, GError **error)
{
    const Pool *pool = batch->pool;
    g_autoptr(GPtrArray) tasks = g_ptr_array_new();
    for (int shard = 1; shard <= pool->shards; shard++) {
        if (is_finished(batch, shard))
            continue;
        unlink(shard_file(batch, shard, "status"));
        g_autoptr(Store) store = store_open(shard_file(batch, shard, "db"), STORE_CREATE, error);
        if (!store || !store_save(store, pool->described, REWRITE_REFUSE, NULL, error))
            return FALSE;
        g_ptr_array_add(tasks, (gpointer)text_intern("%d", shard));
    }
    batch->job = NULL;
    if (tasks->len == 0)
        return TRUE;
    g_autofree char *list = text_join(tasks, ",");
    SlurmArray array = {batch->name, batch->folder, "job.sh", list, args_all(pool->args, "sbatch")};
    if (!write_script(batch, error) || !(batch->job = slurm_submit(&array, error)))
        return FALSE;
    terminal_say("Submitted %u shard%s of %s as job %s; the logs go to %s.", tasks->len,
                 text_plural(tasks->len), revision_title(batch->revision), batch->job,
                 batch->folder);
    return file_write(path_in(batch, "job-id"), batch->job, -1, error);
}

static int count_tasks(const Batch *batch, TaskState state)
{
    int count = 0;
    for (int i = 0; i < batch->pool->shards; i++)
        count += batch->states[i] == state;
    return count;
}

static gboolean poll_job(const Batch *batch, GError **error)
{
    return !batch->job ||
           slurm_poll(batch->job, batch->name, batch->states, batch->pool->shards, error);
}

static gboolean is_over(const Batch *batch)
{
    return count_tasks(batch, TASK_GONE) == batch->pool->shards;
}

/* These are learnt only from runs. */
static const Labels *facts_of_inputs(const Labels *facts)
{
    const char *const *prefixes = WORDS(FACT_INPUT_PREFIX, FACT_PROGRAM_PREFIX, FACT_OUTPUT_PREFIX,
                                        FACT_FILE_PREFIX, FACT_INPUTS_PINNED);
    const Labels *kept = NULL;
    LABELS_FOREACH(fact, facts)
        for (const char *const *prefix = prefixes; *prefix; prefix++)
            if (text_after(fact.key, *prefix))
                kept = labels_with(kept, fact.key, fact.value);
    return kept;
}

/* Only once its job has gone, so that no two machines ever have one database open. */
static gboolean merge_ended(const Batch *batch, GError **error)
{
    for (int i = 0; i < batch->pool->shards; i++) {
        if (batch->is_merged[i] || batch->states[i] != TASK_GONE)
            continue;
        g_autoptr(GError) failure = NULL;
        g_autoptr(Results) results = results_new();
        g_autoptr(Store) shard = store_open(shard_file(batch, i + 1, "db"), STORE_MERGE, &failure);
        batch->is_merged[i] = TRUE;
        if (!shard || !store_load(shard, batch->revision->experiment, batch->revision->name,
                                  LOAD_SERIES | LOAD_CONTENTS, results, &failure)) {
            terminal_warn("%s", failure->message);
            unlink(shard_file(batch, i + 1, "status"));
            continue;
        }
        /* What was said of the revision since the shard started must stay. */
        Revision *merged = results->revisions->pdata[0];
        merged->facts = facts_of_inputs(merged->facts);
        if (!store_save(batch->pool->store, results, REWRITE_REFUSE, NULL, error))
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
    terminal_say("Cancelling job %s.", batch->job);
    if (!slurm_cancel(batch->job, error))
        return FALSE;
    for (int waited = 0; waited < CANCEL_SECONDS && poll_job(batch, NULL) && !is_over(batch);
         waited++)
        g_usleep(G_USEC_PER_SEC);
    return merge_ended(batch, error) && error_system(error, "interrupted");
}

static gboolean follow(const Batch *batch, GError **error)
{
    const char *said = NULL;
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
        const char *news =
            text_intern("Of %d shards, %d ended, %d running, %d waiting.", batch->pool->shards,
                        count_tasks(batch, TASK_GONE), count_tasks(batch, TASK_RUNNING),
                        count_tasks(batch, TASK_WAITING));
        if (news != said)
            terminal_say("%s", said = news);
        if (is_over(batch))
            return TRUE;
    }
}

static gboolean check_shards(const Batch *batch, GError **error)
{
    int missing = 0;
    for (int shard = 1; shard <= batch->pool->shards; shard++) {
        int status = shard_status(batch, shard);
        if (status == EXIT_DONE)
            continue;
        missing++;
        g_autofree char *log = file_read(shard_file(batch, shard, "log"), NULL, NULL);
        const char *reason = log ? g_strrstr(log, "error: ") : NULL;
        terminal_warn(
            "shard %d %s%s\nhint: Its log is \"%s\".", shard, status < 0 ? "was lost" : "failed",
            reason ? text_intern("\ndetail: %.*s", (int)strcspn(reason, "\n"), reason) : "",
            shard_file(batch, shard, "log"));
    }
    return missing == 0 ||
           error_system(error, "%d of %d shards did not finish", missing, batch->pool->shards);
}

gboolean pool_run(const Pool *pool, GError **error)
{
    const Revision *revision = pool->described->revisions->pdata[0];
    g_autofree TaskState *states = g_new0(TaskState, pool->shards);
    g_autofree gboolean *is_merged = g_new0(gboolean, pool->shards);
    g_autofree char *slug = text_slug(revision->name);
    /* A revision that was removed leaves its folder, and another may take its name. */
    const char *execution = text_intern("%.8s", labels_get(revision->facts, FACT_EXECUTION));
    const char *folder =
        text_intern("%s/%s-shards-%s", runner_experiment_folder(pool->args, revision->experiment),
                    slug, execution);
    Batch batch = {pool, revision, folder,   text_intern("pgverdict-%s", execution),
                   NULL, states,   is_merged};
    g_autofree char *earlier_job = file_read(path_in(&batch, "job-id"), NULL, NULL);
    batch.job = text_intern_string(earlier_job);
    deadline_catch_signals();
    if (!file_make_folder(folder, error) || !poll_job(&batch, error))
        return FALSE;
    if (!is_over(&batch))
        terminal_say("Job %s is still in the queue, so nothing is submitted.", batch.job);
    return (!is_over(&batch) || submit(&batch, error)) && follow(&batch, error) &&
           check_shards(&batch, error);
}
