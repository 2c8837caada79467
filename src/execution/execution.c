#include "execution/execution.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "cli/database.h"
#include "cli/terminal.h"
#include "execution/claim.h"
#include "experiment/advice.h"
#include "ingest/run_folder.h"
#include "model/facts.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

const Option harness_options[] = {
    {"set", 0, "NAME=VALUE", "override a variable, or replace a case axis, as in pairs=1,3", TRUE},
    {"prewarm", 0, NULL, "read the tables into shared buffers before each run"},
    {"wait-events", 0, NULL, "sample what the servers wait for, ten times a second"},
    {"pgbench", 0, "PROGRAM", "the pgbench for all variants; by default the first variant's"},
    {"work-dir", 0, "FOLDER", "where the data directories go; by default beside the database"},
    {"user", 0, "NAME", "whom root runs the servers as"},
    {"machine", 0, "NAME", "what to call this machine"},
    {NULL},
};

HarnessOptions runner_harness_options(const Args *args)
{
    return (HarnessOptions){args_get(args, "work-dir"), args_get(args, "user"),
                            args_get(args, "pgbench"), args_get(args, "machine"),
                            .samples_waits = args_has(args, "wait-events")};
}

gboolean runner_parse_set(const Args *args, const Labels **set, GError **error)
{
    ARRAY_FOREACH(const char, text, args_all(args, "set")) {
        const char *key, *value;
        if (!args_split_pair("set", text, &key, &value, error))
            return FALSE;
        *set = labels_with(*set, key, value);
    }
    return TRUE;
}

const char *runner_experiment_folder(const Args *args, const char *experiment)
{
    const char *database = database_path(args);
    g_autofree char *slug = text_slug(experiment);
    return text_intern("%.*s-runs/%s",
                       (int)(strlen(database) - (g_str_has_suffix(database, ".db") ? 3 : 0)),
                       database, slug);
}

void runner_advise(const Plan *plan)
{
    g_autoptr(GPtrArray) warnings = advice_for_plan(plan);
    ARRAY_FOREACH(const char, warning, warnings)
        terminal_warn("%s", warning);
}

Inputs *runner_find_inputs(const Args *args, Harness *harness, const Results *earlier,
                           GError **error)
{
    g_autofree char *runs = g_path_get_dirname(runner_experiment_folder(args, "any"));
    Inputs *inputs = inputs_new(harness, earlier, WORDS(database_path(args), runs));
    if (earlier && !inputs_check_resumable(inputs, error))
        g_clear_pointer(&inputs, inputs_free);
    return inputs;
}

gboolean runner_claim(const Args *args, const Revision *revision, Shard shard, GError **error)
{
    return claim_revision(runner_experiment_folder(args, revision->experiment), revision,
                          shard.number, shard.count, error);
}

gboolean runner_name_revision(const Args *args, Store *store, Revision *revision, Shard shard,
                              GError **error)
{
    gboolean is_named = revision->name != NULL, exists = TRUE;
    for (int n = 1; exists; n++) {
        if (!is_named)
            revision->name = n == 1 ? revision->date : text_intern("%s.%d", revision->date, n);
        if (!store_has_revision(store, revision->experiment, revision->name, &exists, error))
            return FALSE;
        if (exists && is_named) {
            error_input(error, "%s exists already", revision_title(revision));
            return error_hint(error,
                              "Add --resume to go on with it, or choose another --revision.");
        }
        g_autoptr(GError) failure = NULL;
        if (exists || runner_claim(args, revision, shard, &failure))
            continue;
        /* Another process has just chosen the same date. */
        exists = !is_named && failure->code == ERROR_INPUT;
        if (!exists) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
    }
    return TRUE;
}

gboolean runner_open(Runner *runner, const Args *args, GError **error)
{
    const char *parent = runner_experiment_folder(args, runner->revision->experiment);
    g_autofree char *slug = text_slug(runner->revision->name);
    if (!file_make_folder(parent, error))
        return FALSE;
    runner->folder = text_intern("%s/%s", parent, slug);
    for (int n = 2; mkdir(runner->folder, 0777) != 0; n++) {
        if (errno != EEXIST)
            return error_errno(error, ERROR_SYSTEM, "create folder", runner->folder);
        runner->folder = text_intern("%s/%s+%d", parent, slug, n);
    }
    runner->start = g_get_monotonic_time();
    return harness_open(runner->harness, runner->revision, runner->folder, error);
}

const char *runner_describe(Slot slot, int round)
{
    const char *labels = labels_text(slot.plan_case->labels);
    return text_intern("%s, %s%sround %d", slot.variant->name, labels, *labels ? ", " : "", round);
}

void runner_keep_words(Revision *revision, const Labels *stored)
{
    for (const char *const *key = WORDS(FACT_TITLE, FACT_DESCRIPTION); *key; key++)
        revision->facts = labels_with(revision->facts, *key, labels_get(stored, *key));
}

static gboolean store_run(const Runner *runner, const char *folder, const Labels *learnt,
                          Results *results, GError **error)
{
    g_autoptr(Sink) sink = sink_new(results, &(ImportOptions){.decimal_mark = '.'});
    gboolean is_read = run_folder_read(sink, folder, LIMIT_KEPT_SOURCE_BYTES, error);
    if (is_read && !run_details(results->runs->pdata[0])->failure)
        is_read = inputs_pin(runner->inputs, &learnt, error);
    ARRAY_FOREACH(Revision, revision, results->revisions) {
        runner_keep_words(revision, NULL);
        revision->facts = labels_merge(revision->facts, learnt);
    }
    if (is_read && store_save(runner->store, results, REWRITE_REFUSE, NULL, error))
        return TRUE;
    return error_hint(error, "The run is kept in \"%s\"; --resume will store it.", folder);
}

gboolean runner_run(Runner *runner, Slot slot, int round, const char *session, RunOutcome *outcome,
                    GError **error)
{
    HarnessRun done;
    const Labels *learnt;
    g_autoptr(Results) results = results_new();
    if (!inputs_run(runner->inputs, slot, round, ++runner->sequence, session, &done, &learnt,
                    error) ||
        !store_run(runner, done.folder, learnt, results, error))
        return FALSE;
    const RunDetails *details = run_details(results->runs->pdata[0]);
    LABELS_FOREACH(fact, learnt)
        if (text_equal(fact.value, FACT_OUTPUT_REWRITTEN))
            terminal_say(
                "A run was repeated, to learn that the steps write \"%s\". It is free to change.",
                text_after(fact.key, FACT_OUTPUT_PREFIX));
    runner->done++;
    if (details->failure) {
        runner->failed++;
        terminal_warn("%s failed: %s\nhint: Its logs are in \"%s\".", runner_describe(slot, round),
                      details->failure, done.folder);
    }
    *outcome = (RunOutcome){g_steal_pointer(&results), !details->failure, done.setup_failed,
                            details->seconds, done.setup_seconds};
    return TRUE;
}
