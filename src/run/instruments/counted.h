/* What a counter's figure is about, and how it gets into the run. */
#pragma once

#include "run/instruments/collector.h"

/* What is counted: one node during the timed steps, or during the timed executions of one query. */
typedef struct {
    const Server *server;
    const Step *suite;
    const char *query;
    gboolean has_passed; /* the query never failed */
} Counted;

/*
 * A collector's totals for each Counted. Each is a struct of `size` bytes that begins with its
 * Counted.
 */
typedef struct {
    gsize size;
    GPtrArray *all; /* in the order of their first use */
} Totals;

Totals totals_new(gsize size);
void totals_clear(Totals *totals);

/* Finds the totals, or adds them as zeros. SUITE and QUERY are NULL for the timed steps. */
gpointer totals_of(Totals *totals, const Server *server, const Step *suite, const char *query);

/* Finds the totals of the QUERY that Collector's pass_query() is given, and marks it as passed. */
gpointer totals_pass_query(Totals *totals, const Observed *observed, const Stretch *query);

/* The server that STEP runs on, or NULL. */
const Server *observed_server_of(const Observed *observed, const Step *step);

/*
 * For Collector's finish(). Adds nothing, and returns FALSE, if VALUE is NaN, the steps or the
 * query failed, or the experiment has a metric of that name.
 */
gboolean counted_record(const Observed *observed, const Counted *counted, const char *name,
                        const char *unit, double value);
