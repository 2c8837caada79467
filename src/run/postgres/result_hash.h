/* What is kept of the results of some queries, to tell whether another build gives the same. */
#pragma once

#include "plan/sql_query.h"
#include "run/postgres/connections.h"
#include "run/postgres/row_hash.h"

/* Zero-initialise one to start. */
typedef struct {
    RowHash rows;
    guint64 order;
    gboolean has_count, has_rows, has_order;
    /* One query's order could not be checked, so the hash of the others' order proves nothing. */
    gboolean has_lost_order;
} ResultHash;

/* Where a query has just run, and can run again. */
typedef struct {
    Connections *connections;
    Target target;
    const Deadline *deadline;
} Session;

/* Readies ROWS, which are still empty, for a query with this ORDERING, which must outlive them. */
void result_hash_watch(RowHash *rows, const SqlOrdering *ordering);

/*
 * Adds the ROWS that the query has then given. If it sorts by something other than its columns, it
 * runs again in SESSION, read-only, up to three times.
 */
void result_hash_add(ResultHash *hash, const RowHash *rows, const SqlOrdering *ordering,
                     Session session);

/* Whether result_hash_add() would run the query again. */
gboolean result_hash_runs_again(const ResultHash *hash, const RowHash *rows,
                                const SqlOrdering *ordering);

/* PART_ROWS, PART_RESULT and PART_ORDER, as far as they are known. */
const Labels *result_hash_facts(const ResultHash *hash);
