/* What the files that carry out steps are given, and what they share. */
#pragma once

#include "base/platform.h"
#include "plan/steps/queries.h"
#include "plan/steps/restart.h"
#include "process/child.h"
#include "run/deployment.h"
#include "run/instruments/collectors.h"
#include "run/postgres/result_hash.h"

/* What a restart step asks of the main thread, which answers by pushing it onto `reply`. */
typedef struct {
    Server *server;
    RestartMode mode;
    const Deadline *deadline;
    GAsyncQueue *reply;

    GError *error;
    gint64 downtime;  /* microseconds that it took to stop, and to start until it was ready */
    gint64 rejoining; /* and then for replication to connect again */
} RestartRequest;

/* Both are zero without turns, when the steps run straight to their end. */
typedef struct {
    double seconds;
    int sides;
} Turns;

/* The time between two turns of a side, on the monotonic clock. */
typedef struct {
    gint64 from, to;
} Pause;

typedef struct Spans Spans;

/* What every thread of one pass through a list of steps has in common. */
typedef struct {
    Deployment *deployment;
    RunFolderWriter *writer;
    const char *pgbench; /* one and the same for every variant */
    gboolean is_measured;
    Collectors *collectors; /* NULL in a set-up */
    Spans *spans;           /* likewise */
    Connections *sessions;  /* of the thread that begins the steps */
    double query_seconds;   /* as in the Instrument */
    GArray *links; /* as they were when the steps began, or after a restart that touched them */
    /* The main thread's. It gets each RestartRequest, and this context when a turn ends. */
    GAsyncQueue *inbox;
    Turns turns;
    char *scratch, *out; /* the commands' folders; NULL if there is no command */

    gint cancelled;      /* ends every wait in every thread */
    GMutex lock;         /* for what follows */
    GError *error;       /* the first, which caused any others */
    gint64 load_start;   /* when the first measured pgbench began, less pauses; or 0 */
    double transactions; /* of every pgbench, with its warm-up; NaN if one did not say */
    int clocks;          /* the steps under way whose time is a result */
    gint64 clock_end;    /* when one last ended */
    int turn, threads;
    GPtrArray *waiting; /* StepThread, for each that waits for the next turn */
    GCond turn_started;
    Pause last_pause;
    gint64 paused;          /* microseconds between all turns */
    GPtrArray *paused_logs; /* PausedLog, to be corrected when the steps are over */
} StepContext;

/*
 * For the main thread. The first freezes the waiting threads' clients, and the second lets threads
 * and clients go on.
 */
void step_context_end_turn(StepContext *context);
void step_context_start_turn(StepContext *context);

void step_context_count_threads(StepContext *context, int change);
gint64 step_context_paused(StepContext *context);

/* Records ERROR, which it takes over, unless there is one already, and cancels every thread. */
void step_context_fail(StepContext *context, GError *error);

/* One thread's way through the steps. */
typedef struct {
    StepContext *context;
    Connections *connections;
    Deadline deadline;
    gint64 unmeasured; /* microseconds of warm-up and pauses, which no `time` includes */
    gint64 aftermath; /* microseconds of the current step that count only in the groups around it */
    const GArray *log_starts; /* gint64 for each server: the size of its log when the group began */
    pid_t client;             /* a child to freeze while the thread waits for its turn, or 0 */
    ResultHash *result;       /* for the sql steps of the `time` that is being taken, or NULL */
    gboolean is_in_span;      /* the whole of the current step is inside a span */
} StepThread;

/* In seconds. It is well above the twenty minutes that a slow step can take. */
enum { USUAL_TIMEOUT = 2 * 3600 };

/* How the steps of a verb are run. Each is in its verb's file, and in the table in step.c. */
typedef struct {
    const Verb *verb;
    gboolean (*run)(StepThread *thread, const Step *step, GError **error);
    void (*connect_ahead)(StepThread *thread, const Step *step); /* or NULL */
    double (*timeout)(const Step *step); /* the default, in seconds; NULL for the usual */
    /* Its program measures its own time, so the run fails if pgverdict is suspended during it. */
    gboolean has_clock;
    gboolean has_stretches; /* of its own, even without a `time` */
} Action;

extern const Action init_action, sql_action, check_action, pgbench_action, command_action,
    wait_action, log_action, group_action, repeat_action, parallel_action, restart_action,
    queries_action, workloads_action;

gboolean step_run(StepThread *thread, const Step *step, GError **error);

/* Takes the time since START off the thread's clock and deadline. */
void step_discount_since(StepThread *thread, gint64 start);

/* These tell the collectors, if there are any. The thread's clock stands still meanwhile. */
void step_begin_stretch(StepThread *thread, const Stretch *stretch);
void step_end_stretch(StepThread *thread, const Stretch *stretch);

/* Whether STEP, or one below it, has a stretch of its own. */
gboolean step_has_stretch(const Step *step);

/* These are in spans.c. They do nothing in a set-up, and the thread's clock stands still in them.
 */
Spans *spans_new(const StepContext *context, const Step *steps);
void spans_free(Spans *spans);

/* Whether a single span has all the steps. */
gboolean spans_are_one(const Spans *spans);

/* STEP is about to run. Sets the thread's `is_in_span` if a span has all of it. */
void spans_enter_step(StepThread *thread, const Step *step);

/*
 * These open and close a span. They do nothing if it is already open or closed, or in a branch of a
 * `parallel`.
 */
void spans_begin(StepThread *thread);
void spans_end(StepThread *thread, gboolean has_failed);

/* Call these before and after work of our own on SESSION, within a timed step. */
void spans_pause(StepThread *thread, Connections *session);
void spans_resume(StepThread *thread, Connections *session);

/* Has the collectors close their connections if STEP may need that. */
void spans_make_way(StepThread *thread, const Step *step);

/* For a suite that is in no span, and so has its own. SPAN gets the thread's sessions. */
void spans_begin_query(StepThread *thread, Span *span);
void spans_end_query(StepThread *thread, const Span *span);

/*
 * How long a backend was kept from a processor by programs that are not ours. A short execution
 * often slips in between those and a long one never does, so the wait would overstate a change.
 * The functions are in starvation.c.
 */
typedef struct {
    const GPtrArray *servers;
    pid_t backend; /* 0 if nothing can be told */
    double own_seconds, reaped_faults;
    ProcessSchedule before_waking, at_start;
    gint64 start;
} Starvation;

/*
 * Reads the CPU times of all servers. That takes a moment, so call it before the round trip that
 * wakes the session on SERVER.
 */
Starvation starvation_prepare(const StepThread *thread, const Server *server,
                              const PGconn *connection);

/*
 * The same for a STEP with a `time`, if all of it is SQL on one of the thread's sessions. With more
 * backends or clients, their waits overlap, and how much each delayed the end cannot be told.
 */
Starvation starvation_prepare_step(StepThread *thread, const Step *step);

/* Call this just before the timed statements. */
void starvation_start(Starvation *starvation);

/* How many of the TIMED milliseconds of the statements were certainly lost to other programs. */
double starvation_end(const Starvation *starvation, double timed);

/* As starvation_end(), for the `time` of STEP. Also writes both amounts to the run's folder. */
double starvation_end_step(StepThread *thread, const Step *step, const Starvation *starvation,
                           double timed);

/* With turns, lets the other sides have theirs. The thread's clock and deadline stand still. */
Pause step_await_turn(StepThread *thread);

/*
 * Opens the connections of STEP before its clock starts. If that fails, as when the database does
 * not exist yet, the step itself tries again.
 */
void step_connect_ahead(StepThread *thread, const Step *step);

/* Notes what the steps have SET on the thread's connections, for those that take their place. */
gboolean step_save_settings(const StepThread *thread, GError **error);

/* The first makes `scratch` and `out` if a step is a command; the second removes them. */
gboolean command_make_folders(StepContext *context, const Step *steps, GError **error);
void command_remove_folders(StepContext *context);

/* Sets *IS_TRUE to whether the step's query gives rows, and only true ones. */
gboolean step_ask_if_true(StepThread *thread, const Step *step, gboolean *is_true, GError **error);

/* Runs pgbench on the step's node. OPTIONS, which is PGOPTIONS, may be NULL. */
gboolean step_call_pgbench(const StepThread *thread, const Step *step, const GPtrArray *arguments,
                           const char *options, GError **error);

/* Runs CHILD within the thread's deadline. */
gboolean step_run_child(const StepThread *thread, Child *child, GError **error);

/* Lists a file as the step's, under its node and its name. */
void step_add_file(const StepThread *thread, const Step *step, const char *path, FileRole role);

Target step_target(const StepThread *thread, const Step *step);

/* Records TEXT as the step's `value`, with UNIT unless the experiment declares one. */
gboolean step_record_value(const StepThread *thread, const Step *step, const char *text,
                           const char *unit, GError **error);
