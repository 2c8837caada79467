/*
 * How long a backend was kept from a processor by programs that are not ours. A short execution
 * often slips in between those and a long one never does, so the wait would overstate a change.
 */
#pragma once

#include "base/platform.h"
#include "run/steps/step.h"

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
