/*
 * Which wanted runs are not stored? Resuming, follow-ups, shards and bisection all ask this.
 *
 * A job wants the rounds of its experiment file until a follow-up gives it a list of its own. A
 * stored run finishes its round only if no other side failed beside it: otherwise the failed side's
 * new run would be paired with the others' runs from another day.
 */
#pragma once

#include "plan/plan.h"
#include "run/instruments/instrument.h"

typedef struct Backlog Backlog;

/*
 * WANTED has the jobs of PLAN. Of the runs in EARLIER, which may be NULL, only those of MACHINE
 * count, or all if that is NULL. Borrows all three.
 */
Backlog *backlog_new(const Plan *plan, const StoredPlan *wanted, const Results *earlier,
                     const char *machine);
void backlog_free(Backlog *backlog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Backlog, backlog_free)

typedef struct {
    int least, most;         /* between these, rounds go on only while the block is undecided */
    int stored;              /* the highest that has a run, passed or failed */
    gboolean is_followed_up; /* then not every job is in every round */
} BlockRounds;

BlockRounds backlog_rounds(const Backlog *backlog, const RoundBlock *block);

/* Whether JOB is in ROUND, if its block gets that far. */
gboolean backlog_wants(const Backlog *backlog, const Job *job, int round);

/* Whether JOB is in ROUND, and has no finished run of it. */
gboolean backlog_lacks(const Backlog *backlog, const Job *job, int round);

/*
 * Whether JOB has runs that count, and none in which INSTRUMENT succeeded on just these QUERIES,
 * which are interned and as in RoundSpan.
 */
gboolean backlog_lacks_instrumented(const Backlog *backlog, const Job *job,
                                    const Instrument *instrument, const char *queries);

/* The runs of JOB under any instrument, passed or failed. May be NULL. */
const GPtrArray *backlog_instrumented_runs(const Backlog *backlog, const Job *job);

/* The only queries that JOB runs in ROUND, as in RoundSpan; or NULL. */
const char *backlog_queries(const Backlog *backlog, const Job *job, int round);

/* The runs of JOB that finish a round. May be NULL. */
const GPtrArray *backlog_finished_runs(const Backlog *backlog, const Job *job);

/* A run of JOB in ROUND that passed, whatever the other sides did; or NULL. */
const Run *backlog_passed_run(const Backlog *backlog, const Job *job, int round);
