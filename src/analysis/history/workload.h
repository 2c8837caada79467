/* Whether two revisions measured the same thing. Each text is a phrase, or NULL if they did. */
#pragma once

#include "model/results.h"

/* What a change is put down to. If several things differ, the one that comes last here is named. */
typedef enum { CAUSE_CODE, CAUSE_BUILD, CAUSE_WORKLOAD, CAUSE_SETTINGS, CAUSE_MACHINE } Cause;

const char *cause_name(Cause cause);

typedef struct {
    Cause cause;
    const char *text;
} Difference;

/* From what their experiment files said: "the steps differ". */
const char *revisions_workload_difference(const Revision *before, const Revision *after);

/*
 * What two runs of one case show: "scale is 100, not 10", "the machine is b, not a". DECLARED is
 * what the function above says of their revisions, which is too dear to work out for each case.
 */
Difference runs_difference(const Run *before, const Run *after, const char *node,
                           const char *declared);

/* Both of the above as one phrase, with any difference in the runs' labels. */
const char *runs_workload_difference(const Run *before, const Run *after, const char *node);
