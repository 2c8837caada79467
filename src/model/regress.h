/* What PostgreSQL's own regression tests showed of a patch. Strings are interned. */
#pragma once

#include "model/labels.h"

/* Facts of a revision, each with JSON text. */
#define FACT_REGRESS_REACH "regress_reach"
#define FACT_REGRESS_PLANS "regress_plans"

/* What does not apply is NULL or 0. */
typedef struct {
    const char *file; /* of its test, in the source tree */
    int line;         /* 0 if it is not known */
    const char *sql;

    /* Only for a statement that executes some of the wanted lines: */
    int lines;
    const char *functions; /* a line each */
    const char *needs;     /* the tests that must run before its own, a file on each line */
    gboolean stands_alone; /* it succeeded, and could run in another session */

    const char *plan_before, *plan_after; /* only for a statement whose plan changed */
    const char *variant, *complaint;      /* only for a statement in which a server crashed */
} RegressStatement;

/*
 * The change in planning time, in percent, of the statements whose plans stayed the same. The
 * interval treats each test as one observation.
 */
typedef struct {
    int statements, tests;
    double change, low, high; /* NaN with too few tests */
} RegressPlanning;

/* The outcome of one search: for statements that execute some lines, or that changed their plan. */
typedef struct {
    const char *baseline, *candidate;
    const char *tree; /* the source tree that the tests are in */
    int tests, tests_run;
    double seconds;
    GPtrArray *statements, *crashes; /* RegressStatement */

    /* Only in FACT_REGRESS_REACH: */
    gboolean is_of_removed; /* the lines are the baseline's */
    int wanted, reached;    /* the lines looked for, and those that any statement executed */
    int covered;            /* the lines that the kept statements execute */

    /* Only in FACT_REGRESS_PLANS: */
    int compared, changed; /* counts of statements; `statements` may hold only some changed ones */
    int unsteady;          /* statements whose plans differed, but not in the same way each time */
    int unconfirmed;       /* statements whose plans differed, with no time left to try again */
    RegressPlanning planning;
} RegressResult;

RegressResult *regress_result_new(void);
void regress_result_free(RegressResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RegressResult, regress_result_free)

/* Adds a copy of STATEMENT to one of a result's arrays. */
void regress_add(GPtrArray *statements, RegressStatement statement);

/* "FILE:LINE" */
const char *regress_place(const RegressStatement *statement);

/* RESULT as JSON, with the members that belong to the fact KEY, except `tree`. */
json_t *regress_result_json(const RegressResult *result, const char *key);

/* FACTS with RESULT under KEY. */
const Labels *regress_result_write(const RegressResult *result, const Labels *facts,
                                   const char *key);

/* NULL if FACTS have none under KEY. What is malformed is passed over. */
RegressResult *regress_result_read(const Labels *facts, const char *key);
