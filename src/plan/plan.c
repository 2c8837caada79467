#include "plan/plan.h"

#include "base/error.h"
#include "base/limits.h"
#include "plan/agreement.h"
#include "plan/cases.h"
#include "plan/library.h"
#include "plan/load.h"
#include "plan/set_option.h"
#include "plan/spec.h"
#include "plan/sql_file.h"
#include "plan/turns.h"

#include <limits.h>
#include <string.h>

static void block_free(gpointer data)
{
    g_ptr_array_unref(((RoundBlock *)data)->jobs);
    g_free(data);
}

void plan_free(Plan *plan)
{
    g_ptr_array_unref(plan->blocks);
    g_ptr_array_unref(plan->jobs);
    g_ptr_array_unref(plan->experiments);
    g_free(plan);
}

const Labels *plan_block_labels(const Plan *plan, const Labels *labels)
{
    ARRAY_FOREACH(const char, key, plan->common->compare)
        labels = labels_with(labels, key, NULL);
    return labels;
}

/* BLOCKS has those of the plan so far, by their labels. */
static RoundBlock *block_for(Plan *plan, GHashTable *blocks, const Job *job)
{
    const Labels *labels = plan_block_labels(plan, job->labels);
    RoundBlock *block = g_hash_table_lookup(blocks, labels);
    if (block)
        return block;
    block = g_new(RoundBlock, 1);
    *block =
        (RoundBlock){.experiment = job->experiment, .labels = labels, .jobs = g_ptr_array_new()};
    g_hash_table_insert(blocks, (gpointer)labels, block);
    g_ptr_array_add(plan->blocks, block);
    return block;
}

/* Every variant gets the limits that any of them needs, or it would differ in those too. */
static gboolean compile_case(Plan *plan, const Experiment *experiment, const PlanCase *plan_case,
                             gint64 *steps_left, GError **error)
{
    guint first = plan->jobs->len;
    const Labels *limits = NULL;
    ARRAY_FOREACH(const PlanVariant, declared, experiment->variants) {
        Job *job = job_compile(experiment, declared, plan_case, steps_left, error);
        if (!job)
            return FALSE;
        job->variant = plan->common->variants->pdata[declared_index];
        g_ptr_array_add(plan->jobs, job);
        limits = job_raise_limits(job, limits);
    }
    for (guint i = first; i < plan->jobs->len; i++) {
        Job *job = plan->jobs->pdata[i];
        job->limits = limits;
        job->spec = spec_of_job(job);
        if (!turns_check_job(job, error))
            return FALSE;
    }
    plan->cases++;
    return TRUE;
}

static gboolean compile_experiment(Plan *plan, Experiment *experiment, gint64 *steps_left,
                                   GError **error)
{
    ARRAY_FOREACH(const PlanCase, plan_case, experiment->cases) {
        if (compile_case(plan, experiment, plan_case, steps_left, error))
            continue;
        if (plan_case->is_only_stored) {
            error_detail(error, "That is in the stored case \"%s\", which the file no longer has.",
                         labels_text(plan_case->labels));
            error_hint(error, "Leave out --resume to start a new revision.");
        }
        return FALSE;
    }
    experiment->is_compiled = TRUE;
    return turns_check_experiment(experiment, error);
}

Plan *plan_compile(GPtrArray *experiments, const PlanOptions *options, GError **error)
{
    g_autoptr(Plan) plan = g_new(Plan, 1);
    *plan = (Plan){.name = options->name,
                   .experiments = experiments,
                   .common = experiments->pdata[0],
                   .jobs = g_ptr_array_new_with_free_func((GDestroyNotify)job_free),
                   .blocks = g_ptr_array_new_with_free_func(block_free)};
    if (!agreement_check(experiments, error) ||
        !set_option_share_out(experiments, labels_from_json(plan_option(options, "set")), error))
        return NULL;
    gint64 steps_left = LIMIT_STEPS;
    ARRAY_FOREACH(Experiment, experiment, experiments) {
        if (experiments->len > 1 && !cases_label_as_workload(experiment, error))
            return NULL;
        if (options->stored)
            cases_keep_stored(experiment, options->stored);
        if (!compile_experiment(plan, experiment, &steps_left, error))
            return NULL;
    }
    g_autoptr(GHashTable) blocks = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Job, job, plan->jobs) {
        const RoundBlock *block = block_for(plan, blocks, job);
        if (block->experiment != job->experiment) {
            error_input(error, "\"%s\" and \"%s\" both run workloads, in cases of the same labels",
                        block->experiment->file, job->experiment->file);
            error_hint(error, "Give the cases of one a label of their own.");
            return NULL;
        }
        g_ptr_array_add(block->jobs, job);
    }
    return g_steal_pointer(&plan);
}

/* Workloads are named as the user asked for them, since one such name may give many experiments. */
static const char *name_of_workloads(const char *file)
{
    g_autofree char *base = g_path_get_basename(file);
    g_autofree char *name =
        text_without(sql_file_stem_length(file) >= 0 ? base : file, "\\.sql$|@");
    return text_intern_string(name);
}

static const char *joined_name(const GPtrArray *names, const PlanOptions *options)
{
    g_autofree char *joined = text_join(names, "+");
    return text_intern_string(options->name ? options->name : joined);
}

/* Also adds to NAMES what each of FILES contributes to the name of the plan. */
static GPtrArray *read_files(const GPtrArray *files, const PlanOptions *options, GPtrArray *names,
                             GError **error)
{
    g_autoptr(GPtrArray) experiments = experiments_new(), workloads = g_ptr_array_new();
    ARRAY_FOREACH(char, file, files) {
        if (library_is_named(file, options)) {
            g_ptr_array_add(workloads, file);
            g_ptr_array_add(names, (gpointer)name_of_workloads(file));
            continue;
        }
        Experiment *experiment = experiment_load(file, options, error);
        if (!experiment)
            return NULL;
        g_ptr_array_add(experiments, experiment);
        g_ptr_array_add(names, (gpointer)experiment->name);
    }
    if (workloads->len && !library_load(workloads, options, experiments, error))
        return NULL;
    return g_steal_pointer(&experiments);
}

Plan *plan_load(const GPtrArray *files, const PlanOptions *options, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    GPtrArray *experiments = read_files(files, options, names, error);
    if (!experiments)
        return NULL;
    PlanOptions named = *options;
    named.name = joined_name(names, options);
    return plan_compile(experiments, &named, error);
}

Experiment *plan_peek_experiment(const char *file, const PlanOptions *options)
{
    g_autoptr(GPtrArray) files = text_array(WORDS(file)), names = g_ptr_array_new();
    g_autoptr(GPtrArray) experiments = read_files(files, options, names, NULL);
    return experiments ? g_ptr_array_steal_index(experiments, 0) : NULL;
}

const char *plan_peek_name(const GPtrArray *files, const PlanOptions *options, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const Labels *set = labels_from_json(plan_option(options, "set"));
    ARRAY_FOREACH(const char, file, options->name ? NULL : files) {
        const char *name = library_is_named(file, options) ? name_of_workloads(file)
                                                           : experiment_peek_name(file, set, error);
        if (!name)
            return NULL;
        g_ptr_array_add(names, (gpointer)name);
    }
    return joined_name(names, options);
}

void plan_record_job(const Job *job, StoredPlan *record)
{
    stored_plan_add_job(
        record, (StoredJob){.variant = job->variant->name,
                            .labels = job->labels,
                            .variables = labels_except(job->plan_case->variables, job->labels),
                            .spec = job->spec});
}

StoredJob *plan_recorded_job(const StoredPlan *record, const Job *job)
{
    return stored_plan_job(record, job->variant->name, job->labels);
}

/*
 * The name under which the text of one of several files is stored. It is made from the experiment's
 * name, and not the file's. So a file that was renamed replaces its earlier text, and an experiment
 * that is named after its file gets the same name when it is compiled again.
 */
static const char *stored_file_name(const Experiment *experiment)
{
    gboolean could_be_stem =
        !strpbrk(experiment->name, "./") && strlen(experiment->name) + strlen(".yaml") <= NAME_MAX;
    return text_intern("%s%s.yaml", experiment->stored_folder,
                       could_be_stem ? experiment->name : "experiment");
}

StoredPlan *plan_record(const Plan *plan, const PlanOptions *options)
{
    StoredPlan *record = stored_plan_new();
    json_object_update_new(record->options, json_deep_copy(options->given));
    stored_plan_mark_as_latest(record);
    ARRAY_FOREACH(const Experiment, experiment, plan->experiments) {
        const char *name =
            plan->experiments->len > 1 ? stored_file_name(experiment) : SOLE_EXPERIMENT_FILE;
        json_object_set_new(record->experiment_files, name, json_from_text(experiment->text));
    }
    ARRAY_FOREACH(const Job, job, plan->jobs)
        plan_record_job(job, record);
    return record;
}

void plan_leave_out_settings(const Plan *plan, const char *variant, const Labels *lacked)
{
    ARRAY_FOREACH(Job, job, plan->jobs)
        if (job->variant->name == variant)
            job->lacked_settings = lacked;
}

GPtrArray *plan_advise(const Plan *plan, double memory_bytes)
{
    GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);
    double most_memory = 0;
    ARRAY_FOREACH(const RoundBlock, block, plan->blocks) {
        ARRAY_FOREACH(const Job, job, block->jobs) {
            g_autoptr(GPtrArray) steps = job_all_steps(job);
            ARRAY_FOREACH(const Step, step, steps)
                if (step->verb->advise)
                    step->verb->advise(step, warnings);
        }
        if (block->experiment->turn_seconds)
            most_memory = MAX(most_memory, turns_advise(block->jobs, warnings));
    }
    turns_advise_on_memory(most_memory, memory_bytes, warnings);
    return warnings;
}

void plan_keep_block(Plan *plan, const RoundBlock *block)
{
    for (guint i = plan->jobs->len; i-- > 0;) {
        Job *job = plan->jobs->pdata[i];
        job->variant = job->declared;
        if (!g_ptr_array_find(block->jobs, job, NULL))
            g_ptr_array_remove_index(plan->jobs, i);
    }
    for (guint i = plan->blocks->len; i-- > 0;)
        if (plan->blocks->pdata[i] != block)
            g_ptr_array_remove_index(plan->blocks, i);
    for (guint i = plan->experiments->len; i-- > 0;)
        if (plan->experiments->pdata[i] != block->experiment)
            g_ptr_array_remove_index(plan->experiments, i);
    plan->common = plan->experiments->pdata[0];
    plan->cases = 1;
}

const Job *plan_add_commit(Plan *plan, const char *name, const char *ref, GError **error)
{
    g_assert(plan->cases == 1);
    const Job *like = plan->jobs->pdata[0];
    PlanVariant *variant = experiment_add_twin(plan->common, like->variant, name);
    variant->ref = ref;
    Job *job = job_compile(plan->common, variant, like->plan_case, &(gint64){LIMIT_STEPS}, error);
    if (!job)
        return NULL;
    job->limits = like->limits;
    job->spec = spec_of_job(job);
    g_ptr_array_add(plan->jobs, job);
    g_ptr_array_add(((RoundBlock *)plan->blocks->pdata[0])->jobs, job);
    return job;
}

void plan_remove_job(Plan *plan, const Job *job)
{
    g_assert(plan->cases == 1);
    gpointer variant = (gpointer)job->variant;
    g_ptr_array_remove(((RoundBlock *)plan->blocks->pdata[0])->jobs, (gpointer)job);
    g_ptr_array_remove(plan->jobs, (gpointer)job);
    g_ptr_array_remove(plan->common->variants, variant);
}
