/* What an execution is asked to do, and how it reports. It prints nothing itself. */
#pragma once

#include "analysis/comparison.h"
#include "run/harness.h"

typedef struct {
    const char *title;   /* "[3/12] patched, pairs=3, round 2" */
    gboolean sets_up;    /* the run does its case's set-up first */
    double seconds_left; /* of the whole execution; NaN if that is not known */
    gboolean may_stop_early;
    gboolean is_open_ended; /* the estimate leaves out steps whose time is not yet known */
} Progress;

typedef struct {
    void (*say)(const char *format, ...) G_GNUC_PRINTF(1, 2);  /* progress, which --quiet drops */
    void (*note)(const char *format, ...) G_GNUC_PRINTF(1, 2); /* what bears on the result */
    void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2);
    void (*run_starts)(const Progress *progress);
    void (*run_passed)(const Progress *progress, const Run *run);
} Listener;

typedef struct {
    int number, count; /* from 1; both 0 for the whole */
} Shard;

/* Zero means the default, but the first four are needed. */
typedef struct {
    const GPtrArray *files; /* or the names of built-in experiments */
    const char *database;
    const Listener *listener;
    Criteria criteria;
    PlanOptions plan;
    HarnessOptions harness;
    const char *build_cache;
    double build_cache_bytes;
    const char *revision;
    gboolean resumes, is_dry;
    gboolean is_watch; /* a watch resumes without --resume */

    /* Only for rounds: */
    double budget;      /* in seconds */
    const Labels *only; /* of the cases to resume; a value may be a list */
    gboolean profiles, counts, skips_reach;
    int added_rounds;
    gboolean has_seed;
    int seed;
    Shard shard;
    gboolean uses_slurm;
    int shards;
    const GPtrArray *sbatch_options;
} ExecutionOptions;
