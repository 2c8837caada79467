/* The time and the disk that a job will take. */
#pragma once

#include "plan/job.h"

typedef struct {
    double setup_seconds, run_seconds;
    double bytes;           /* of the nodes after the set-up */
    gboolean is_open_ended; /* the duration of some step is not known in advance */
} JobCost;

/* A rough guess, from the steps' durations and scales. */
JobCost cost_of_job(const Job *job);

/* The part of its `run_seconds` that comes before and after the steps. */
double cost_of_restoring(const Job *job);

typedef struct {
    double least_seconds, most_seconds;
    double bytes;           /* the most that the data directories take at once */
    gboolean is_open_ended; /* the time of some step is what is measured */
} RoundsCost;

/* The cost of all the rounds of a block's JOBS. */
RoundsCost cost_of_rounds(const GPtrArray *jobs);

/* Adds the cost of the rounds of a block's JOBS to the TOTAL of the other blocks. */
void cost_add_rounds(RoundsCost *total, const GPtrArray *jobs);

typedef enum {
    WORK_NONE,       /* the cache has it */
    WORK_C_FILES,    /* a few are compiled, in a copy of another build */
    WORK_UP_TO_FULL, /* likewise, but a header or a makefile may call for all */
    WORK_FULL,
    WORK_COMMAND, /* the user's own, of which nothing is known */
} BuildWork;

typedef struct {
    guint count;
    double least_seconds, most_seconds; /* without the help of ccache */
    gboolean is_open_ended;             /* a command's time is not among them */
} BuildsCost;

/* The seconds that it takes to compile a few files again, in a copy of a build. */
enum { REBUILD_SECONDS = 15 };

/* Adds one build of PostgreSQL, on a machine with so many PROCESSORS, to the TOTAL. */
void cost_add_build(BuildsCost *total, BuildWork work, int processors);
