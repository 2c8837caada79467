/*
 * One execution of an experiment: starts or resumes its revision, has runs done one at a time, and
 * stores each as it ends. Which runs is up to a scheduler: rounds.h or bisect.h.
 */
#pragma once

#include "schedule/backlog.h"
#include "schedule/driver.h"
#include "schedule/folders.h"

typedef struct {
    const ExecutionOptions *options;
    Driver *driver;
    const char *machine, *session;
    Store *store;
    Results *earlier; /* the revision that is resumed, with its runs; or NULL */

    /* The scheduler sets these. */
    const char *experiment;
    PlanOptions plan_options; /* starts as a copy of those given, and owns its `given` */
    Plan *plan;
    GPtrArray *blocks;      /* the plan's RoundBlocks that are to run here */
    GPtrArray *instruments; /* that must be able to work here; may be NULL */
    const Labels *facts;    /* the scheduler's facts of the revision, such as the seed */
    const char *queries;    /* as in RoundSpan, but for every round; or NULL */
    int shards;             /* under Slurm */

    Results *described; /* holds the revision, without runs */
    Revision *revision;
    Backlog *backlog;        /* of this machine, as it was before the first run */
    GHashTable *changes;     /* FACTS_CHANGES, by each PlanVariant with a coverage build; or NULL */
    GHashTable *traced_jobs; /* FACTS_REACH, by each Job that has run in one */
    char *parent;            /* holds the folders of all executions of the experiment */
    char *folder;            /* of its runs */
    double started;          /* by the driver's clock */
    int sequence;            /* of the last run */
    guint done, failed;
    guint setups; /* how many set-ups were saved for copying */
    double setup_seconds;
    gboolean is_hopeless; /* it had to stop, and would again if resumed */
} Execution;

/* Borrows OPTIONS, and takes DRIVER over. */
Execution *execution_new(const ExecutionOptions *options, Driver *driver);
void execution_free(Execution *execution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Execution, execution_free)

/* The revision in `earlier`, or NULL. */
const Revision *execution_earlier(const Execution *execution);

/* Warns of what is allowed in its plan, but unlikely to be meant. */
void execution_advise(const Execution *execution);

/*
 * A scheduler calls execution_resume() if it resumes, then execution_describe(), and then
 * execution_start().
 */
gboolean execution_resume(Execution *execution, GError **error);

/* Builds the variants, describes the revision, and checks it against `earlier`. Stores nothing. */
gboolean execution_describe(Execution *execution, GError **error);

/*
 * Drops the plan and the description, so that a scheduler can plan again with other options. Takes
 * DRIVER over.
 */
void execution_forget_plan(Execution *execution, Driver *driver);

/* Names, claims and stores the revision, and unless Slurm is to run it, opens the harness. */
gboolean execution_start(Execution *execution, GError **error);

/* Tells the user which revision has been started or resumed, and where its logs go. */
void execution_announce(const Execution *execution);

/*
 * Runs the COUNT JOBS, in turns if they are several. Returns for each a Results with its one run,
 * as stored. A failed run is reported and stored, and is no error. *SETUP_FAILED is set if no other
 * run of one of them can succeed.
 */
GPtrArray *execution_run(Execution *execution, const Job *const *jobs, guint count, int round,
                         gboolean *setup_failed, GError **error);

/*
 * How many jobs of BLOCK may run together: all if it has turns, and otherwise one. Only with turns
 * is it known that their servers can be up at once.
 */
guint execution_together(const RoundBlock *block);

/* Runs COUNT JOBS at once under INSTRUMENT, outside the rounds. QUERIES is as in RoundSpan. */
GPtrArray *execution_run_instrumented(Execution *execution, const Job *const *jobs, guint count,
                                      const Instrument *instrument, const char *queries,
                                      GError **error);

/* Stores a new fact of its revision, in the database and in the folders of the runs so far. */
gboolean execution_save_fact(Execution *execution, const char *key, const char *value,
                             GError **error);

/* The revision with all its runs, as they are stored by now. */
Results *execution_load(const Execution *execution, GError **error);

/* Fails if RUN gave no figure, as all that follow it would. */
gboolean execution_check_figure(Execution *execution, const Run *run, GError **error);

/* Adds to the ERROR that stopped it how to go on, if that would help. Returns FALSE. */
gboolean execution_hint_resume(const Execution *execution, GError **error);

/* Stops the servers and removes their data. The store stays open. */
void execution_close(Execution *execution);

/* "head and patched, pairs=3" for COUNT JOBS of one block. Interned. */
const char *execution_jobs_title(const Job *const *jobs, guint count);
