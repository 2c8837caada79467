/*
 * The steps of an experiment, with every variable replaced and every repeat unrolled. All that is
 * particular to a verb is in a file of its own here, which read.c lists. run/steps runs them.
 */
#pragma once

#include "plan/experiment.h"
#include "plan/variables.h"

typedef struct Verb Verb;
typedef struct Shell Shell;

typedef struct {
    gboolean node;
    gboolean server_log; /* which only a node that we start has */
    gboolean pgbench;
    int clients;
    const char *cpus;        /* or NULL */
    const char *script_file; /* as the experiment names it, or NULL */
} StepNeeds;

/* Rough figures for a small server. */
typedef struct {
    double seconds, bytes;
    gboolean is_open_ended; /* its duration is not known in advance */
} StepCost;

typedef struct {
    const Verb *verb;
    const Yaml *yaml;
    const char *node;     /* NULL for a step that needs none and names none */
    const char *database; /* NULL for the node's own */
    double timeout;       /* in seconds; 0 for the verb's default */
    const char *time_metric, *value_metric, *name;
    GPtrArray *children; /* Step, or NULL if the verb has none */

    /* From its verb's read(): */
    gpointer options;         /* of a type that the verb's header gives */
    const char *text;         /* the user's SQL or shell that it runs, or NULL */
    const char *own_metric;   /* which it records unasked, or NULL */
    const char *paced_metric; /* to judge instead, if the step holds that one at a fixed rate */
    gboolean is_background;   /* it is only there as load, and records nothing unasked */
    GPtrArray *sql_files;     /* the SqlFiles that it runs, or NULL */
    GPtrArray *members;       /* the interned names of what a suite times, or NULL */
    StepNeeds needs;
    StepCost cost; /* without its children's */
} Step;

struct Verb {
    const char *name;
    gsize options_size;
    /*
     * Only for a suite, whose options begin with QueriesOptions: the label that names the member in
     * each figure.
     */
    const char *member_label;
    gboolean has_value;             /* for `value` to record */
    gboolean administers;           /* its text may set up replication, or break it */
    gboolean has_children;          /* its value in the file is a list of steps */
    gboolean is_parallel;           /* its children run at once */
    gboolean is_repeat;             /* its children are one step, repeated */
    gboolean connects_anew;         /* it opens new sessions, with what was SET before */
    gboolean times_itself_in_shell; /* its write_shell() also sees to `time` */

    /* Appends what the step does, for people; nothing if it does nothing. */
    void (*describe)(const Step *step, GString *out);

    /* The rest may be NULL. VALUE is what the file has under the verb's name. */
    void (*read)(Step *step, const Yaml *value, const Experiment *experiment,
                 const Variables *vars);
    /* Fills in what depends on the job's other STEPS. */
    void (*complete)(Step *step, const GPtrArray *steps);
    void (*clear)(Step *step);
    /* For a suite: keeps only what LIST names, which is as in RoundSpan. */
    void (*select_members)(Step *step, const char *list);
    /* A new object of the options that decide what is measured. spec.h has the rules. */
    json_t *(*specify)(const Step *step);
    /* For a verb with metrics that only show once it has run. */
    gboolean (*may_record)(const Step *step, const char *metric);
    /* Whether the step is sure to record METRIC. It turns on whatever that takes. */
    gboolean (*ensure_recorded)(Step *step, const char *metric);
    /* As command_words_find(), for a variant whose programs are in BINDIR. */
    void (*find_files)(const Step *step, const char *bindir, GPtrArray *reads, GPtrArray *writes);
    /* Adds to WARNINGS, which owns them, what is allowed but is unlikely to be meant. */
    void (*advise)(const Step *step, GPtrArray *warnings);
    /* Writes the step for a shell script; see shell.h. Without it, the export is refused. */
    void (*write_shell)(const Step *step, Shell *shell);
};

/* The verbs without options. Each of the others has a header. */
extern const Verb sql_verb, check_verb, group_verb, parallel_verb, repeat_verb;

/* A group of the steps in LIST, which may be NULL. Errors go to VARS. *BUDGET counts steps down. */
Step *step_read_list(const Experiment *experiment, const Yaml *list, const Variables *vars,
                     gint64 *budget);
void step_free(gpointer step);

/* STEP and all below it, in order. */
GPtrArray *step_flatten(const Step *step);

/* The name of the node that a figure of STEP belongs to: "" if there is only one place. */
const char *step_figure_node(const Experiment *experiment, const Step *step);
