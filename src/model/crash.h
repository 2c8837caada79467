/* The facts that a failed run has about its end. */
#pragma once

/* Only if a server crashed. */
#define FACTS_CRASH "crash"
#define CRASH_NODE "node"

/*
 * Only if the run ended in the middle of a script. It has that script's LABEL_WORKLOAD and
 * PART_SCRIPT.
 */
#define FACTS_ENDED_IN "ended_in"
