/* The queries step: each of its `sql_files` is a query to be timed, after a set-up of its own. */
#pragma once

#include "plan/sql_file.h"
#include "plan/steps/step.h"

typedef struct {
    GPtrArray *patterns; /* the names and globs under `files` */
    int warmup, repeat;
    double timeout; /* of each statement, in seconds; 0 for the default */
} QueriesOptions;

extern const Verb queries_verb;

/* The value of the label `query` for FILE. Interned. */
const char *queries_label(const SqlFile *file);

/* Whether LIST, which has labels with commas between, has the interned NAME. */
gboolean queries_list_has(const char *list, const char *name);

/* Reads the options that any suite has. KEYS are all that it may have. */
void queries_read_suite(Step *step, const Yaml *map, const char *const *keys,
                        const Variables *vars);

/* Fails if a case has the label that the suite gives to its figures. */
void queries_check_label(const Step *step, const Yaml *map, const Experiment *experiment,
                         const Variables *vars);

/* The statements before the query are its set-up. Those after it clear up, and are not needed. */
typedef struct {
    const SqlStatement *query;
    /*
     * If so, each execution is a transaction that includes the set-up. If not, all share one
     * transaction, and each is rolled back to a savepoint.
     */
    gboolean repeats_setup;
} QueryParts;

QueryParts queries_parts(const SqlFile *file);

/*
 * SQL to run after a set-up that is not repeated, so that the query can use the indexes made in it.
 */
extern const char queries_release_indexes_sql[];
