/* How the latencies of a run's transactions were spread, as far as a chart needs it. */
#pragma once

/* A kind of RunFacts. Each key is a percentile, and its value that latency in ms. */
#define FACTS_LATENCIES "latencies"

/* A list of doubles, rising. */
#define LATENCY_PERCENTILES                                                                        \
    0.1, 1, 2, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 92.5, 95,    \
        98, 99, 99.9
