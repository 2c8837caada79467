/*
 * A tool that looks into a run, such as perf. It slows the run down, so no time of that run is
 * recorded. To add one, write a file, declare it here, and list it in schedule/instruments.c.
 */
#pragma once

#include "run/instruments/collector.h"

typedef struct {
    const char *name;       /* as it is stored on the run */
    const char *option;     /* that asks for it, for messages */
    const char *flavour;    /* of the build that it needs */
    const char *facts_kind; /* of the facts that it leaves on a run, if it succeeds */

    /*
     * Whether its figures get verdicts. Its runs then must not share a set-up whose data depends on
     * luck. The runs of any other instrument copy the existing set-up, and do not count as a use of
     * it.
     */
    gboolean has_figures;

    /* It runs without being asked for, so a failure of its run does not fail the execution. */
    gboolean may_fail;

    /* Fails, saying what to install or set, unless it can work here. Precedes the builds. */
    gboolean (*check)(GError **error);

    /* May be NULL. Cuts down the steps of JOB, which is bound for one run. See shorten.h. */
    void (*shorten)(Job *job);

    /* May be NULL. It does not apply to a set-up that is copied. */
    Launcher launch;

    /* Follows the servers' processes through the steps, in place of the usual collectors. */
    const Collector *collector;

    /*
     * These are for an instrument that samples, and are set in a copy by its scheduler. Otherwise
     * they are 0.
     */
    GHashTable *cpu_seconds; /* by a node's label: the double that its spans should take */
    double query_seconds; /* for which a suite repeats each query that writes nothing, at least */
} Instrument;

extern const Instrument perf_instrument;
