/* A Driver that starts no process, for testing schedulers on a real plan and a real database. */
#pragma once

#include "schedule/driver.h"

typedef struct {
    Driver table;
    const Labels *variant_facts; /* that it describes every variant with */
    double clock;                /* in seconds; only the test moves it */
    const Plan *plan;            /* once it has "built" that */
    const Revision *revision;    /* once it is open */
} FakeDriver;

/* All succeeds without work. The test fills in `run`, and `trace` or `adopt` if they are needed. */
FakeDriver *fake_driver_new(void);

/* For that `run`: adds to OUTCOME a run without figures of the job at INDEX of REQUEST. */
Run *fake_driver_add_run(const Driver *driver, const RunRequest *request, guint index,
                         RunOutcome *outcome);

/* Options for running FILE into pgverdict.db. Their listener keeps what it is told. */
ExecutionOptions fake_driver_options(const char *file);

/* A line for all that was told since then. */
const char *fake_driver_said(void);
