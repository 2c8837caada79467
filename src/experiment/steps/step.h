/* The steps of an experiment, with every variable replaced and every repeat unrolled. */
#pragma once

#include "experiment/plan.h"
#include "experiment/variables.h"

typedef enum {
    STEP_INIT,
    STEP_SQL,
    STEP_PGBENCH,
    STEP_COMMAND,
    STEP_PARALLEL,
    STEP_GROUP,
    STEP_WAIT,
    STEP_LOG,
    STEP_CHECK,
} StepVerb;

typedef enum { WAIT_READY, WAIT_CAUGHT_UP, WAIT_UNTIL } WaitKind;

typedef struct {
    const char *builtin;                                 /* or else the step's text is the script */
    int clients, threads, seconds, transactions, warmup; /* 0 where not given */
    const char *protocol, *rate, *cpus;
    const Labels *defines;
    GPtrArray *options;
    gboolean percentiles;
} PgbenchOptions;

typedef struct {
    StepVerb verb;
    const Yaml *yaml;
    const char *node;     /* NULL for a step that needs none and names none */
    const char *database; /* NULL for the node's own */
    double timeout;       /* in seconds; 0 for the verb's default */
    const char *time_metric, *value_metric, *name;

    const char *text;  /* SQL, a command, a pgbench script, or a log's first pattern */
    const char *until; /* the pattern that ends an interval in a log */
    const char *file;  /* that a pgbench script was read from, as the experiment names it */
    WaitKind wait;
    int scale;          /* of init and pgbench; 0 where not known */
    const char *tables; /* likewise: a pattern such as pgbench_pub_*, or NULL */
    gboolean schema_only;
    PgbenchOptions pgbench;
    const Labels *variables; /* for a command's environment */

    GPtrArray *children; /* Step, for parallel and group */
    gboolean is_repeat;  /* a group that only unrolls `repeat` */
} Step;

/* A group of the steps in LIST, which may be NULL. Errors go to VARS. *BUDGET counts steps down.
 */
Step *step_read_list(const Plan *plan, const Yaml *list, const Variables *vars, gint64 *budget);
void step_free(gpointer step);

/* STEP and all below it, in order. */
GPtrArray *step_flatten(const Step *step);

/* The table that PATTERN, which may be NULL, makes of "accounts" and the like. */
const char *step_table_name(const char *pattern, const char *table);

/* The name of the node that a figure of STEP belongs to: "" if there is only one place. */
const char *step_figure_node(const Plan *plan, const Step *step);
