/*
 * The jobs of one or more experiment files, which make one study. They are compiled and checked
 * once, before anything is built, and no job's spec changes after that.
 */
#pragma once

#include "model/suite.h"
#include "plan/job.h"

/* The jobs that are compared with each other, and so share their rounds. */
typedef struct {
    const Experiment *experiment;
    const Labels *labels; /* those of the case, less the ones under `compare` */
    GPtrArray *jobs;      /* a case's variants, or all the cells of a matrix */
} RoundBlock;

typedef struct {
    const char *name;
    GPtrArray *experiments;
    /* The first of them. All have its variants, build, layouts, noise and `compare`. */
    Experiment *common;
    GPtrArray *jobs;   /* by case, and then by variant */
    GPtrArray *blocks; /* RoundBlock, in the order declared */
    guint cases;
} Plan;

/* Each of FILES may also be the name of a built-in experiment, or of workloads. */
Plan *plan_load(const GPtrArray *files, const PlanOptions *options, GError **error);

/* The same for EXPERIMENTS that were read with OPTIONS, which name it. Takes the array over. */
Plan *plan_compile(GPtrArray *experiments, const PlanOptions *options, GError **error);

void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* The name that the plan of FILES will have, for when the rest depends on what is stored. */
const char *plan_peek_name(const GPtrArray *files, const PlanOptions *options, GError **error);

/* The first Experiment that FILE stands for, without its jobs. NULL if it cannot be read. */
Experiment *plan_peek_experiment(const char *file, const PlanOptions *options);

/* The labels of the block that has the case with LABELS. */
const Labels *plan_block_labels(const Plan *plan, const Labels *labels);

/* What a revision keeps of PLAN, which was compiled with OPTIONS. */
StoredPlan *plan_record(const Plan *plan, const PlanOptions *options);

/* Adds a JOB that has joined the plan since. */
void plan_record_job(const Job *job, StoredPlan *record);

/* What RECORD, which may be NULL, keeps of JOB; or NULL. */
StoredJob *plan_recorded_job(const StoredPlan *record, const Job *job);

/* Has the jobs of the interned VARIANT do without the settings that are the keys of LACKED. */
void plan_leave_out_settings(const Plan *plan, const char *variant, const Labels *lacked);

/* Warnings, with file and line, of what is allowed but unlikely to be meant. */
GPtrArray *plan_advise(const Plan *plan, double memory_bytes);

/* Cuts PLAN down to BLOCK, which is of one case, and frees the rest. */
void plan_keep_block(Plan *plan, const RoundBlock *block);

/* Adds to a plan of one case a job like its first, for a new variant NAME built at REF. */
const Job *plan_add_commit(Plan *plan, const char *name, const char *ref, GError **error);

/* Takes JOB and its variant out of such a plan, and frees both. */
void plan_remove_job(Plan *plan, const Job *job);
