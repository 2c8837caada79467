#include "schedule/execution.h"

#include "base/date.h"
#include "base/error.h"
#include "base/platform.h"
#include "ingest/run_folder.h"
#include "model/facts.h"
#include "plan/spec.h"
#include "schedule/claim.h"
#include "schedule/resume.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

Execution *execution_new(const ExecutionOptions *options, Driver *driver)
{
    g_assert(array_length(options->files) && options->database && options->listener);
    g_autofree char *session = g_uuid_string_random();
    Execution *execution = g_new(Execution, 1);
    *execution = (Execution){.options = options,
                             .driver = driver,
                             .machine = harness_machine_name(&options->harness),
                             .session = text_intern_string(session),
                             .plan_options = options->plan};
    execution->plan_options.given =
        options->plan.given ? json_deep_copy(options->plan.given) : json_object();
    execution->plan_options.machine = execution->machine;
    return execution;
}

void execution_close(Execution *execution)
{
    Driver *driver = g_steal_pointer(&execution->driver);
    if (driver)
        driver->free(driver);
}

void execution_forget_plan(Execution *execution, Driver *driver)
{
    execution_close(execution);
    execution->driver = driver;
    execution->revision = NULL;
    g_clear_pointer(&execution->blocks, g_ptr_array_unref);
    g_clear_pointer(&execution->instruments, g_ptr_array_unref);
    g_clear_pointer(&execution->changes, g_hash_table_unref);
    g_clear_pointer(&execution->traced_jobs, g_hash_table_unref);
    g_clear_pointer(&execution->backlog, backlog_free);
    g_clear_pointer(&execution->plan, plan_free);
    g_clear_pointer(&execution->described, results_free);
    g_clear_pointer(&execution->parent, g_free);
}

void execution_free(Execution *execution)
{
    execution_forget_plan(execution, NULL);
    g_clear_pointer(&execution->earlier, results_free);
    g_clear_pointer(&execution->store, store_close);
    json_decref(execution->plan_options.given);
    g_free(execution->folder);
    g_free(execution);
}

gboolean execution_resume(Execution *execution, GError **error)
{
    g_assert(execution->options->resumes && execution->experiment);
    execution->store = store_open(execution->options->database, STORE_UPDATE, error);
    if (!execution->store)
        return FALSE;
    g_autofree char *folder =
        folders_of_experiment(execution->options->database, execution->experiment);
    execution->earlier =
        resume_load(execution->options, execution->store, execution->experiment, folder, error);
    return execution->earlier != NULL;
}

const Revision *execution_earlier(const Execution *execution)
{
    return execution->earlier ? execution->earlier->revisions->pdata[0] : NULL;
}

void execution_advise(const Execution *execution)
{
    g_autoptr(GPtrArray) warnings = plan_advise(execution->plan, platform_memory_bytes());
    ARRAY_FOREACH(const char, warning, warnings)
        execution->options->listener->warn("%s", warning);
}

/* Gives REVISION the facts under KEYS that FROM has, and takes away those that it lacks. */
static void copy_facts(Revision *revision, const Labels *from, const char *const *keys)
{
    for (; *keys; keys++)
        revision->facts = labels_with(revision->facts, *keys, labels_get(from, *keys));
}

/* Checks the revision as it is described now against EARLIER, and makes it go on from that. */
static gboolean continue_earlier(const Execution *execution, const Revision *earlier,
                                 GError **error)
{
    Revision *now = execution->revision;
    if (labels_get(execution->facts, FACT_BISECTION)
            ? !resume_check_bisection(earlier, now, execution->machine, error)
            : !resume_check_jobs(earlier, execution->plan, now->plan, error))
        return FALSE;
    g_autoptr(StoredPlan) compiled = g_steal_pointer(&now->plan);
    now->plan = stored_plan_new();
    stored_plan_merge(now->plan, earlier->plan);
    stored_plan_merge(now->plan, compiled);
    /* The revision keeps its identity, and any title or description that `describe` has set. */
    copy_facts(now, earlier->facts,
               WORDS(FACT_FINGERPRINT, FACT_EXECUTION, FACT_STARTED_ON, FACT_BROKEN, FACT_TITLE,
                     FACT_DESCRIPTION));
    if (labels_get(earlier->facts, FACT_BY) == labels_get(now->facts, FACT_BY))
        copy_facts(now, earlier->facts, WORDS(FACT_BASELINE));
    return resume_check_builds(earlier, now, execution->machine, error);
}

gboolean execution_describe(Execution *execution, GError **error)
{
    g_assert(execution->plan && execution->experiment);
    Driver *driver = execution->driver;
    const Revision *earlier = execution_earlier(execution);
    if (!driver->build(driver, execution->plan, execution->plan_options.commits,
                       execution->instruments, error))
        return FALSE;
    execution->described = results_new();
    Revision *revision = execution->revision =
        results_add_revision(execution->described, execution->experiment,
                             earlier ? earlier->name : execution->options->revision,
                             earlier ? earlier->date : date_now());
    revision->plan = plan_record(execution->plan, &execution->plan_options);
    const Labels *facts = labels_with(execution->facts, FACT_EXECUTION, execution->session);
    facts = labels_with(facts, FACT_STARTED_ON, execution->machine);
    revision->facts = labels_with(facts, FACT_FINGERPRINT, spec_fingerprint(execution->plan->jobs));
    if (!driver->describe(driver, execution->described, error))
        return FALSE;
    if (earlier && !continue_earlier(execution, earlier, error))
        return FALSE;
    execution->backlog =
        backlog_new(execution->plan, revision->plan, execution->earlier, execution->machine);
    execution->parent = folders_of_experiment(execution->options->database, execution->experiment);
    g_autofree char *runs = g_path_get_dirname(execution->parent);
    return driver->find_inputs(driver, earlier, runs, error);
}

/* Claims a new revision, named after its date if it has no name. Fails if its own is taken. */
static gboolean name_revision(const Execution *execution, GError **error)
{
    Revision *revision = execution->revision;
    Shard shard = execution->options->shard;
    gboolean is_named = revision->name != NULL;
    for (int n = 1;; n++) {
        if (!is_named)
            revision->name = n == 1 ? revision->date : text_intern("%s.%d", revision->date, n);
        gboolean exists;
        if (!store_has_revision(execution->store, revision->experiment, revision->name, &exists,
                                error))
            return FALSE;
        if (exists && is_named) {
            error_input(error, "%s exists already", revision_title(revision));
            return error_hint(error,
                              "Add --resume to go on with it, or choose another --revision.");
        }
        if (exists)
            continue;
        g_autoptr(GError) failure = NULL;
        if (claim_revision(execution->parent, revision, shard.number, shard.count, &failure))
            return TRUE;
        /* If a claim on an unnamed revision fails, another process has just taken that date. */
        if (is_named || failure->code != ERROR_INPUT) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
    }
}

static gboolean open_folder(Execution *execution, GError **error)
{
    g_autofree char *slug = text_slug(execution->revision->name);
    execution->folder = g_strdup_printf("%s/%s", execution->parent, slug);
    for (int n = 2; mkdir(execution->folder, 0777) != 0; n++) {
        if (errno != EEXIST)
            return error_errno(error, ERROR_SYSTEM, "create folder", execution->folder);
        g_free(execution->folder);
        execution->folder = g_strdup_printf("%s/%s+%d", execution->parent, slug, n);
    }
    Driver *driver = execution->driver;
    execution->started = driver->clock_seconds(driver);
    return driver->open(driver, execution->revision, execution->folder, error);
}

gboolean execution_start(Execution *execution, GError **error)
{
    g_assert(execution->revision && !execution->options->is_dry);
    if (execution->earlier) {
        ARRAY_FOREACH(const Run, run, execution->earlier->runs)
            if (!run->machine || text_equal(run->machine->name, execution->machine))
                execution->sequence = MAX(execution->sequence, run_details(run)->sequence);
    } else {
        execution->store = store_open(execution->options->database, STORE_CREATE, error);
        if (!execution->store || !name_revision(execution, error))
            return FALSE;
    }
    if (!execution->shards && !open_folder(execution, error))
        return FALSE;
    return store_save(execution->store, execution->described, REWRITE_REFUSE, NULL, error);
}

void execution_announce(const Execution *execution)
{
    execution->options->listener->say("%s %s; its logs go to %s.",
                                      execution->earlier ? "Resuming" : "Running",
                                      revision_title(execution->revision), execution->folder);
}

const char *execution_jobs_title(const Job *const *jobs, guint count)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(names, (gpointer)jobs[i]->variant->name);
    g_autofree char *list = text_list(names, "and", G_MAXINT);
    return job_name(list, jobs[0]->labels);
}

/* The plan was stored at the start, so only what has been LEARNT since goes with a run. */
static gboolean store_run(const Execution *execution, Results *results, StoredPlan *learnt,
                          GError **error)
{
    ARRAY_FOREACH(Revision, revision, results->revisions) {
        /* `describe` may have changed the stored title or description during the run. */
        copy_facts(revision, NULL, WORDS(FACT_TITLE, FACT_DESCRIPTION));
        g_clear_pointer(&revision->plan, stored_plan_unref);
        revision->plan = learnt->pins->len ? stored_plan_ref(learnt) : NULL;
    }
    return store_save(execution->store, results, REWRITE_REFUSE, NULL, error);
}

static void report_outputs(const Execution *execution, const StoredPlan *learnt)
{
    ARRAY_FOREACH(const Pin, pin, learnt->pins)
        if (pin->role == PIN_OUTPUT && text_equal(pin->value, PIN_REWRITTEN))
            execution->options->listener->note(
                "A run was repeated, to learn that the steps write \"%s\". It is free to change.",
                pin->name);
}

static void report_run(Execution *execution, const RunOutcome *outcome, gboolean may_fail)
{
    const Listener *listener = execution->options->listener;
    execution->done += !may_fail;
    const Run *run = outcome->results->runs->pdata[0];
    if (!run_details(run)->failure)
        return;
    execution->failed += !may_fail;
    const char *instrument = run_provenance(run)->instrument;
    g_autofree char *title =
        instrument
            ? g_strdup_printf("%s, under %s", job_name(run->variant->name, run->labels), instrument)
            : g_strdup_printf("%s, round %d", job_name(run->variant->name, run->labels),
                              run->round);
    listener->warn("%s failed: %s\nhint: Its logs are in \"%s\".", title, run_details(run)->failure,
                   outcome->folder);
}

static GPtrArray *run_and_store(Execution *execution, RunRequest request, gboolean *setup_failed,
                                GError **error)
{
    guint count = request.count;
    g_assert(execution->folder && count > 0);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    g_autofree RunOutcome *outcomes = g_new0(RunOutcome, count);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(all, outcomes[i].results = results_new());
    request.sequence = execution->sequence + 1;
    request.session = execution->session;
    execution->sequence += (int)count;
    g_autoptr(StoredPlan) learnt = stored_plan_new();
    gboolean is_ok = execution->driver->run(execution->driver, &request, outcomes, learnt, error);
    report_outputs(execution, learnt);
    for (guint i = 0; i < count; i++) {
        if (!is_ok || !store_run(execution, outcomes[i].results, learnt, error)) {
            if (outcomes[i].folder)
                error_hint(error, "The run is kept in \"%s\"; --resume will store it.",
                           outcomes[i].folder);
            return NULL;
        }
        results_choose_primary(outcomes[i].results);
        report_run(execution, &outcomes[i], request.instrument && request.instrument->may_fail);
        *setup_failed |= outcomes[i].setup_failed;
        execution->setups += outcomes[i].setup_seconds > 0;
        execution->setup_seconds += outcomes[i].setup_seconds;
    }
    return g_steal_pointer(&all);
}

GPtrArray *execution_run(Execution *execution, const Job *const *jobs, guint count, int round,
                         gboolean *setup_failed, GError **error)
{
    RunRequest request = {.jobs = jobs, .count = count, .round = round};
    request.queries = execution->queries ? execution->queries
                                         : backlog_queries(execution->backlog, jobs[0], round);
    return run_and_store(execution, request, setup_failed, error);
}

guint execution_together(const RoundBlock *block)
{
    return block->experiment->turn_seconds ? block->jobs->len : 1;
}

GPtrArray *execution_run_instrumented(Execution *execution, const Job *const *jobs, guint count,
                                      const Instrument *instrument, const char *queries,
                                      GError **error)
{
    RunRequest request = {
        .jobs = jobs, .count = count, .round = 1, .instrument = instrument, .queries = queries};
    return run_and_store(execution, request, &(gboolean){FALSE}, error);
}

gboolean execution_save_fact(Execution *execution, const char *key, const char *value,
                             GError **error)
{
    Revision *revision = execution->revision;
    revision->facts = labels_with(revision->facts, key, value);
    return store_save(execution->store, execution->described, REWRITE_REFUSE, NULL, error) &&
           folders_amend(execution->options->database, execution->store, revision, error);
}

Results *execution_load(const Execution *execution, GError **error)
{
    g_autoptr(Results) results = results_new();
    if (!store_load(execution->store, execution->experiment, execution->revision->name, 0, results,
                    error))
        return NULL;
    return g_steal_pointer(&results);
}

gboolean execution_check_figure(Execution *execution, const Run *run, GError **error)
{
    if (!text_equal(run_details(run)->failure, RUN_FOLDER_NO_FIGURE))
        return TRUE;
    execution->is_hopeless = TRUE;
    error_system(error, "stopping, since a run gave no figure and there is nothing to compare");
    return error_hint(error, "Give a step a \"value\" or a \"time\", or have a command print "
                             "results in a known format.");
}

gboolean execution_hint_resume(const Execution *execution, GError **error)
{
    if (execution->is_hopeless)
        return FALSE;
    if (execution->options->is_watch)
        return error_hint(error, "The finished runs are stored, and the next call goes on.");
    return error_hint(error, "The finished runs are stored. Go on with %s--resume.",
                      execution->shards ? "--slurm " : "");
}
