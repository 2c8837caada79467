#include "schedule/review.h"

#include "analysis/workload_choice.h"
#include "base/error.h"
#include "build/git.h"
#include "build/patch_effect.h"
#include "build/patch_files.h"
#include "model/facts.h"
#include "model/new_settings.h"
#include "model/reach.h"
#include "plan/steps/workloads.h"
#include "plan/switches.h"
#include "plan/workload_files.h"
#include "schedule/counts.h"
#include "schedule/picked_rounds.h"
#include "schedule/reach.h"
#include "schedule/regress.h"
#include "schedule/review_times.h"
#include "schedule/rounds.h"

#include <math.h>

/* These hold for the usual budget, and grow with it. */
enum { CHOSEN_SCRIPTS = 10, MOST_ROUNDS = 16, SECONDS_FOR_TESTS = 30, SECONDS_FOR_SIZES = 20 };

/* Each is a further side in every run. */
enum { MOST_SWITCHES = 2 };

enum { MOST_FAILED_TRIED = 5 };

#define PART_OF_THE_SERVER "src/backend/tcop/postgres.c"

/* REPOSITORY is NULL if a revision is resumed with its own. */
static gboolean check_repository(const char *repository, GError **error)
{
    const char *commit = repository ? git_resolve(repository, "HEAD", error) : NULL;
    if (!repository || (commit && git_has_file(repository, commit, PART_OF_THE_SERVER)))
        return TRUE;
    if (commit)
        error_input(error, "\"%s\" does not hold PostgreSQL's source", repository);
    return error_hint(error, "Name a clone of PostgreSQL with --git.");
}

static gboolean has_code_in(const PlanVariant *variant, const char *ref, gboolean *has_code,
                            GError **error)
{
    const char *commit = git_resolve(variant->git, ref ? ref : "HEAD", error);
    g_autoptr(GPtrArray) patches = commit ? patch_files_read_all(variant->patches, error) : NULL;
    if (!patches)
        return FALSE;
    return patch_effect_has_code(variant->git, commit, &(PatchSeries){variant->name, patches},
                                 has_code, error);
}

static gboolean look_for_code(const Execution *execution, gboolean *has_code, GError **error)
{
    const PlanOptions *options = &execution->plan_options;
    g_autoptr(Plan) plan = plan_load(execution->options->files, options, error);
    if (!plan)
        return FALSE;
    *has_code = FALSE;
    ARRAY_FOREACH(const PlanVariant, variant, plan->common->variants) {
        const char *commit = labels_get(options->commits, variant->name);
        if (variant->patches->len && !*has_code &&
            !has_code_in(variant, commit ? commit : variant->ref, has_code, error))
            return FALSE;
    }
    return TRUE;
}

/* Asks for a variant with each new switch the other way. Returns whether there is any. */
static gboolean add_switches(const Execution *execution)
{
    json_t *given = execution->plan_options.given;
    g_autoptr(json_t) switches = json_object();
    const Experiment *common = execution->plan->common;
    ARRAY_FOREACH(const Variant, variant, execution->revision->variants) {
        if (variant->name != switches_find_patched(common)->name)
            continue;
        const Labels *chosen = server_setup_given_settings(common, switches_find_patched(common));
        g_autoptr(GPtrArray) settings = new_settings_of(variant);
        ARRAY_FOREACH(const NewSetting, setting, settings)
            if (text_equal(setting->type, "bool") && !labels_get(chosen, setting->name) &&
                json_object_size(switches) < MOST_SWITCHES)
                json_object_set_new(
                    switches, setting->name,
                    json_string(text_equal(setting->default_value, "on") ? "off" : "on"));
    }
    if (json_object_size(switches))
        json_object_set(given, "switches", switches);
    return json_object_size(switches) > 0;
}

gboolean review_prepare(Execution *execution, const SourceRequest *request, gboolean *has_code,
                        GError **error)
{
    const ExecutionOptions *options = execution->options;
    *has_code = TRUE;
    if (!check_repository(json_get_text(options->plan.given, "git"), error))
        return FALSE;
    g_autoptr(PatchSources) sources = patch_sources_settle(execution, request, error);
    if (!sources || (!options->resumes && !look_for_code(execution, has_code, error)))
        return FALSE;
    if (!*has_code)
        return TRUE;
    execution->facts = labels_with(execution->facts, FACT_REVIEW, "true");
    if (!rounds_plan(execution, error))
        return FALSE;
    const Revision *earlier = execution_earlier(execution);
    if (earlier && !labels_get(earlier->facts, FACT_REVIEW))
        return error_input(error, "%s is not a review", revision_title(earlier));
    if (earlier && earlier->variants->len != execution->revision->variants->len) {
        error_input(error,
                    "%s cannot take another patch, since its workloads were chosen for the first",
                    revision_title(earlier));
        return error_hint(error, "Leave out --resume to review it anew.");
    }
    if (!earlier && add_switches(execution)) {
        options->listener->say("Each new on-off setting is tried both ways.");
        execution_forget_plan(execution, driver_new(options));
        if (!rounds_plan(execution, error))
            return FALSE;
    }
    patch_sources_describe(sources);
    /* Most cases of the library are never meant to have rounds. */
    execution->revision->facts = labels_with(execution->revision->facts, FACT_CASES, NULL);
    return reach_build(execution, error);
}

typedef struct {
    Execution *execution;
    double scale;        /* of the budget, against the usual one */
    gboolean has_chosen; /* an earlier execution has begun to time what it chose */
    Results *traced;
    GPtrArray *ranked, *basics; /* the names of workloads */
} Review;

static void review_clear(Review *review)
{
    g_clear_pointer(&review->traced, results_free);
    g_clear_pointer(&review->ranked, g_ptr_array_unref);
    g_clear_pointer(&review->basics, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Review, review_clear)

static double seconds_left(const Review *review)
{
    Driver *driver = review->execution->driver;
    return review->scale * REVIEW_USUAL_SECONDS -
           (driver->clock_seconds(driver) - review->execution->started);
}

/* The Workloads that are scripts. */
static GPtrArray *scripts_of(const RoundBlock *block)
{
    GPtrArray *scripts = g_ptr_array_new();
    g_autoptr(GPtrArray) suites = job_suites(block->jobs->pdata[0]);
    ARRAY_FOREACH(const Step, suite, suites)
        if (suite->verb == &workloads_verb)
            ARRAY_FOREACH(const WorkloadTask, task, ((WorkloadsOptions *)suite->options)->tasks)
                g_ptr_array_add(scripts, (gpointer)task->workload);
    return scripts;
}

/* Without the first block nothing could be chosen. It fails if the patch crashes the server. */
static gboolean check_survey(const Review *review, GError **error)
{
    Execution *execution = review->execution;
    const RoundBlock *block = execution->blocks->pdata[0];
    ARRAY_FOREACH(const Job, job, execution->changes ? block->jobs : NULL)
        if (g_hash_table_contains(execution->changes, job->variant) &&
            !g_hash_table_lookup(execution->traced_jobs, job))
            return error_system(error, "%s did not get through the workloads", job->variant->name);
    return TRUE;
}

/* LINES, which may be NULL, are as code_lines_write() gives them. */
static void add_functions(GHashTable *functions, const char *lines)
{
    g_autoptr(GArray) all = code_lines_read(lines);
    for (guint i = 0; i < all->len; i++)
        g_hash_table_add(functions, (gpointer)g_array_index(all, CodeLine, i).function);
}

/* Whether the traces so far have executed no changed line of some function. */
static gboolean misses_a_function(const Review *review)
{
    g_autoptr(GHashTable) changed = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Run, run, review->traced->runs) {
        const Labels *changes = run_facts(run, "", FACTS_CHANGES);
        for (const char *const *key = WORDS(CHANGES_ADDED, CHANGES_REMOVED); *key; key++)
            add_functions(changed, labels_get(changes, *key));
    }
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Run, run, review->traced->runs)
        add_functions(reached, labels_get(run_facts(run, "", FACTS_REACH), SCOPE_TIMED));
    return g_hash_table_size(reached) < g_hash_table_size(changed);
}

/* Traces the blocks that have scripts, or else those that have none. */
static gboolean trace(Review *review, gboolean of_scripts, GError **error)
{
    Execution *execution = review->execution;
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks) {
        g_autoptr(GPtrArray) scripts = scripts_of(block);
        if ((scripts->len > 0) == of_scripts && !reach_trace_block(execution, block, error))
            return FALSE;
    }
    g_clear_pointer(&review->traced, results_free);
    review->traced = execution_load(execution, error);
    return review->traced != NULL;
}

/* The few experiments take as long as all the scripts, so they need a reason or a larger budget. */
static gboolean survey(Review *review, GError **error)
{
    if (!trace(review, TRUE, error) || !check_survey(review, error))
        return FALSE;
    if (!review->has_chosen && (review->scale > 1 || misses_a_function(review)) &&
        !trace(review, FALSE, error))
        return FALSE;
    review->ranked =
        workload_choice_rank(review->traced->runs, (int)ceil(CHOSEN_SCRIPTS * review->scale));
    review->basics = g_ptr_array_new();
    ARRAY_FOREACH(const RoundBlock, block, review->execution->blocks) {
        g_autoptr(GPtrArray) scripts = scripts_of(block);
        ARRAY_FOREACH(const Workload, script, scripts)
            if (text_after(script->name, BASIC_SET "/"))
                g_ptr_array_add(review->basics, (gpointer)script->name);
    }
    return TRUE;
}

/* Whether the script NAME executes a changed line, or a change has no lines to show that by. */
static gboolean may_be_affected(const Review *review, const char *name)
{
    const char *scope = scope_of_member((Label){LABEL_WORKLOAD, name});
    gboolean is_traced = FALSE;
    ARRAY_FOREACH(const Run, run, review->traced->runs) {
        const Labels *changes = run_facts(run, "", FACTS_CHANGES);
        is_traced |= changes != NULL;
        if (labels_get(changes, CHANGES_UNTRACED) ||
            !text_is_empty(labels_get(run_facts(run, "", FACTS_REACH), scope)))
            return TRUE;
    }
    return !is_traced;
}

/* An experiment is only timed: under valgrind its servers alone would take a minute. */
static gboolean count(const Review *review, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_copy(review->ranked, NULL, NULL);
    ARRAY_FOREACH(const char, name, review->basics)
        if (may_be_affected(review, name))
            array_add_once(names, name);
    ARRAY_FOREACH(const RoundBlock, block, review->execution->blocks) {
        g_autoptr(GPtrArray) own = g_ptr_array_new();
        ARRAY_FOREACH(char, name, names)
            if (picked_rounds_is_script(block, name))
                g_ptr_array_add(own, name);
        g_autofree char *list = text_join(own, ",");
        if (*list && !counts_run_briefly(review->execution, block, text_intern_string(list), error))
            return FALSE;
    }
    return TRUE;
}

/*
 * Whether a patched server that is new enough for SCRIPT never got as far as timing it. A built-in
 * one that the baseline fails at too needs a later commit of the same version, and is passed over.
 */
static gboolean has_failed(const Review *review, const RoundBlock *block, const Workload *script)
{
    const char *scope = scope_of_member((Label){LABEL_WORKLOAD, script->name});
    gboolean fails_with_patch = FALSE, fails_without = FALSE;
    ARRAY_FOREACH(const Run, run, review->traced->runs) {
        const Labels *reach = run->labels == block->labels ? run_facts(run, "", FACTS_REACH) : NULL;
        if (reach && !labels_get(reach, scope) &&
            variant_major_version(run->variant) >= script->required_version)
            *(labels_get(run->variant->facts, FACT_PATCHES) ? &fails_with_patch : &fails_without) =
                TRUE;
    }
    return fails_with_patch && (!fails_without || g_path_is_absolute(script->file));
}

/* The pilot runs them on every side, which shows whether it is the patch that breaks them. */
static void add_failed(const Review *review, GPtrArray *names)
{
    guint most = names->len + MOST_FAILED_TRIED;
    ARRAY_FOREACH(const RoundBlock, block, review->execution->blocks) {
        g_autoptr(GPtrArray) scripts = scripts_of(block);
        ARRAY_FOREACH(const Workload, script, scripts)
            if (names->len < most && has_failed(review, block, script))
                array_add_once(names, script->name);
    }
}

/* The CodeLines under KEY of the changes of the variant NAME that none of its traces executed. */
static GArray *find_unreached(const Review *review, const char *name, const char *key)
{
    GArray *lines = NULL;
    ARRAY_FOREACH(const Run, run, review->traced->runs) {
        const Labels *reach = run_facts(run, "", FACTS_REACH);
        if (!reach || run->variant->name != name)
            continue;
        if (!lines)
            lines = code_lines_read(labels_get(run_facts(run, "", FACTS_CHANGES), key));
        g_autoptr(GArray) executed = code_lines_read(labels_get(reach, SCOPE_TIMED));
        for (guint i = lines->len; i-- > 0;)
            if (g_array_binary_search(executed, &g_array_index(lines, CodeLine, i),
                                      code_line_compare, NULL))
                g_array_remove_index(lines, i);
    }
    return lines ? lines : code_lines_read(NULL);
}

static gboolean measure(Review *review, GError **error)
{
    Execution *execution = review->execution;
    if (!survey(review, error) || (!review->has_chosen && !count(review, error)))
        return FALSE;
    const Experiment *common = execution->plan->common;
    g_autoptr(GArray) added = find_unreached(
        review, switches_find_enabled(common, &execution->plan_options)->name, CHANGES_ADDED);
    g_autoptr(GArray) removed =
        find_unreached(review, experiment_baseline(common)->name, CHANGES_REMOVED);
    int searches = (added->len + removed->len > 0) + regress_is_planner_patch(execution);
    double for_tests = SECONDS_FOR_TESTS * review->scale;

    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(char, name, review->ranked)
        if (name_index < (review->ranked->len + 1) / 2 ||
            !picked_rounds_is_script(picked_rounds_block_of(execution, name), name))
            g_ptr_array_add(names, name);
    g_ptr_array_extend(names, review->basics, NULL, NULL);
    add_failed(review, names);
    TimingRequest request = {.names = names,
                             .seconds =
                                 seconds_left(review) - SECONDS_FOR_SIZES - searches * for_tests,
                             .most_rounds = (int)ceil(MOST_ROUNDS * review->scale),
                             .adds_rounds = execution->options->budget > 0};
    return review_times_run(execution, request, error) &&
           regress_find_statements(execution, added, removed, for_tests, error) &&
           regress_find_plan_changes(execution, for_tests, error);
}

gboolean review_run(Execution *execution, GError **error)
{
    const ExecutionOptions *options = execution->options;
    if (!execution_start(execution, error))
        return FALSE;
    options->listener->say("%s %s; its logs go to %s.", execution->earlier ? "Resuming" : "Running",
                           revision_title(execution->revision), execution->folder);
    const json_t *budget = plan_option(&execution->plan_options, "budget");
    g_auto(Review) review = {.execution = execution,
                             .scale = budget ? json_number_value(budget) / REVIEW_USUAL_SECONDS : 1,
                             .has_chosen = picked_rounds_end(execution, 1) > 0};
    if (!measure(&review, error)) {
        (*error)->code = ERROR_SYSTEM;
        return execution_hint_resume(execution, error);
    }
    return TRUE;
}
