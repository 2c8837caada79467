/* A reason not to believe a comparison. docs/reference/verdicts.md promises the codes. */
#pragma once

#include <glib.h>

typedef enum {
    /* The builds and the servers. */
    FINDING_ASSERTIONS,
    FINDING_UNOPTIMISED_BUILD,
    FINDING_DIFFERENT_FLAGS,
    FINDING_UNDECLARED_SETTING,
    FINDING_SAME_SERVER,
    FINDING_SAME_BUILD,
    /* The work that was done. */
    FINDING_NOT_REACHED,
    FINDING_RESULT_CHANGED,
    FINDING_ORDER_CHANGED,
    FINDING_ONE_SIDED_FAILURES,
    FINDING_ONE_SIDED_ERRORS,
    FINDING_ONE_SIDED_FAILED_TRANSACTIONS,
    FINDING_SERVER_ERRORS,
    FINDING_UNSTABLE_RESULT,
    FINDING_PLAN_CHANGED,
    FINDING_UNSTABLE_PLAN,
    FINDING_DIFFERENT_PARAMETERS,
    FINDING_DIFFERENT_SCRIPTS,
    FINDING_FAILED_TRANSACTIONS,
    FINDING_SKIPPED_TRANSACTIONS,
    FINDING_ONE_SIDED_CONFLICTS,
    FINDING_RATE_LIMIT,
    FINDING_FEW_BRANCHES,
    FINDING_RUN_NOTE,
    /* When and where the runs were made. */
    FINDING_NOT_INTERLEAVED,
    FINDING_DIFFERENT_MACHINES,
    FINDING_CPU_STEAL,
    FINDING_OUTSIDE_LOAD,
    FINDING_RECONNECTING_TURNS,
    FINDING_CHECKPOINT_IN_TURNS,
    /* The pattern of the values. */
    FINDING_DRIFT,
    FINDING_UNSETTLED_THROUGHPUT,
    FINDING_OUTLIER,
    FINDING_TWO_CLUSTERS,
    FINDING_SAME_FIGURES,
    FINDING_COARSE_TIMER,
    FINDING_NO_NOISE,
    FINDING_HOLLOW_GAIN,
    FINDING_LOPSIDED_NOISE,
    FINDING_NOT_REPEATED,
    /* Counts of instructions. */
    FINDING_UNSTEADY_COUNT,
    FINDING_TIME_DISAGREES,
    FINDING_COUNT
} FindingCode;

/* What a finding does to the verdict, mildest first. */
typedef enum {
    SEVERITY_WARNING, /* the verdict stands */
    SEVERITY_DOUBT,   /* the verdict is firm only if it holds despite `bias` */
    SEVERITY_INVALID, /* the verdict is invalid: the sides did not do the same work */
} Severity;

typedef struct {
    FindingCode code;
    Severity severity;
    const char *text; /* interned; the evidence, for any reader */
    const char *hint; /* the remedy, for the author; or NULL */
    /* If not 0, findings with this code and `side` differ only in figures, and this ranks them. */
    double size;
    const char *side;
    double bias; /* of a doubt: how far it may have moved the change, in percent */
} Finding;

/* With the severity and the hint that go with CODE. */
Finding *finding_new(FindingCode code, const char *text);

/* Sets `side` and `size`. SIDE is NULL for trouble on the machine, which is of no side. */
void finding_rank(Finding *finding, const char *side, double size);

const char *finding_code_name(FindingCode code);
const char *severity_name(Severity severity);

/* The text and, on a second line, the hint. */
const char *finding_with_hint(const Finding *finding);

/* The Finding of FINDINGS that does most to the verdict, or NULL if all are only warnings. */
const Finding *findings_gravest(const GPtrArray *findings);

/* The Finding of FINDINGS with this CODE and interned TEXT, or NULL. A NULL TEXT matches any. */
Finding *findings_find(const GPtrArray *findings, FindingCode code, const char *text);
