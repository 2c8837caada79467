/* What the files that carry out steps are given, and what they share. */
#pragma once

#include "harness/deployment.h"
#include "process/child.h"

/* What every branch of one pass through a list of steps has in common. */
typedef struct {
    Deployment *deployment;
    RunFolderWriter *writer;
    const char *pgbench; /* one and the same for every variant */
    gboolean is_measured;
    GArray *links; /* as they were when the steps began */

    gint cancelled;      /* ends every wait in every branch */
    GMutex lock;         /* for what follows */
    GError *error;       /* the first, which caused any others */
    gint64 load_start;   /* when the first measured pgbench began, or 0 */
    double transactions; /* of every pgbench, with its warm-up; NaN if one did not say */
    int clocks;          /* the steps under way whose time is a result */
    gint64 clock_end;    /* when one last ended */
} Stage;

/* Records ERROR, which it takes over, unless there is one already, and cancels every branch. */
void stage_fail(Stage *stage, GError *error);

/* One thread's way through the steps. */
typedef struct {
    Stage *stage;
    Connections *connections;
    Deadline deadline;
    gint64 unmeasured;        /* microseconds of warm-up, which no `time` includes */
    const GArray *log_starts; /* gint64 for each server: the size of its log when the group began */
} Branch;

/* Well above the twenty minutes that a slow step takes. */
enum { USUAL_TIMEOUT = 2 * 3600 };

/* How the steps of a verb are run. Each is in its verb's file, and in the table in step.c. */
typedef struct {
    const Verb *verb;
    gboolean (*run)(Branch *branch, const Step *step, GError **error);
    void (*connect_ahead)(Branch *branch, const Step *step); /* or NULL */
    double (*timeout)(const Step *step); /* the default, in seconds; NULL for the usual */
    gboolean has_clock; /* its program times itself, and a batch system stops it with us */
} Action;

extern const Action init_action, sql_action, check_action, pgbench_action, command_action,
    wait_action, log_action, group_action, repeat_action, parallel_action;

gboolean step_run(Branch *branch, const Step *step, GError **error);

/* Connecting is no part of any `time`. It may be too early to, and then the step tries again. */
void step_connect_ahead(Branch *branch, const Step *step);

/* Sets *IS_TRUE to whether the step's query gives rows, and only true ones. */
gboolean step_ask_if_true(Branch *branch, const Step *step, gboolean *is_true, GError **error);

/* Runs pgbench on the step's node. OUTPUT_PATH and OPTIONS, which is PGOPTIONS, may be NULL. */
gboolean step_call_pgbench(const Branch *branch, const Step *step, const GPtrArray *arguments,
                           const char *output_path, const char *options, GError **error);

/* Runs CHILD within the branch's deadline. */
gboolean step_run_child(const Branch *branch, Child *child, GError **error);

/* Lists a file as the step's, under its node and its name. */
void step_add_file(const Branch *branch, const Step *step, const char *path, FileRole role);

Target step_target(const Branch *branch, const Step *step);

/* Records TEXT as the step's `value`, with UNIT unless the experiment declares one. */
gboolean step_record_value(const Branch *branch, const Step *step, const char *text,
                           const char *unit, GError **error);
