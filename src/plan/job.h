/* What the runs of one variant in one case do, with every variable replaced. */
#pragma once

#include "plan/server_setup.h"
#include "plan/steps/step.h"

typedef struct {
    const char *name;
    const Yaml *yaml;
    const Labels *settings;       /* a standby's start from its primary's */
    const Labels *setup_settings; /* on top of those, while the set-up runs */
    const char *standby_of;       /* or NULL */
    const char *conninfo;         /* of a server that is already running, or NULL */
    const char *cpus;             /* or NULL */
    ServerSetup setup;            /* its own, and then its variant's */
} JobNode;

typedef struct {
    const Experiment *experiment;
    const PlanVariant *variant;  /* the plan's variant, which says where the programs are */
    const PlanVariant *declared; /* that variant in the job's own file, with its settings */
    const PlanCase *plan_case;
    const Labels *labels; /* of that case */
    GPtrArray *nodes;     /* JobNode, each primary before its standbys */
    Step *setup, *steps;
    const Labels *limits; /* on workers, slots and connections. A server may lack some. */
    const Labels *spec;   /* see spec.h */
    /* The keys are settings of --setting that its server lacks. job_bind() leaves those out. */
    const Labels *lacked_settings;
} Job;

/* For plan.c: a job for round 1, with stand-ins for addresses. Counts *STEPS_LEFT down. */
Job *job_compile(const Experiment *experiment, const PlanVariant *declared,
                 const PlanCase *plan_case, gint64 *steps_left, GError **error);

/* What is known only once a run is due. */
typedef struct {
    int round;
    const Labels *addresses; /* of each node that the harness starts; NULL for stand-ins */
    const char *queries;     /* as in RoundSpan */
} JobBinding;

/* A copy of JOB with BINDING filled in. Fails if a step is wrong only in that round. */
Job *job_bind(const Job *job, JobBinding binding, GError **error);

void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

/* The measured steps that have `members`. */
GPtrArray *job_suites(const Job *job);

/* Whether one of those has a member of the list QUERIES. */
gboolean job_has_query(const Job *job, const char *queries);

/* The steps of the set-up and then of the run, with all below them. */
GPtrArray *job_all_steps(const Job *job);

/* Whether the state after the set-up can be copied: only if every node is ours. */
gboolean job_can_copy_setup(const Job *job);

/* LIMITS, with each raised to what JOB needs. */
const Labels *job_raise_limits(const Job *job, const Labels *limits);
