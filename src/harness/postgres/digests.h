/* Hashes by which two executions of a query are told apart: by their rows, and by their plans. */
#pragma once

#include <glib.h>
#include <libpq-fe.h>

/* Zero-initialise one to start. The order of the rows makes no difference. */
typedef struct {
    gint64 rows;
    guint64 low, high;
} RowDigest;

/* Adds the rows of RESULT to DIGEST, a RowDigest. */
void digest_add_rows(const PGresult *result, gpointer digest);

/* Interned, as is the next. */
const char *digest_of_rows(const RowDigest *digest);

/* The hash of the shape of a plan from EXPLAIN (FORMAT JSON), or NULL if it shows none. */
const char *digest_of_plan(const char *explained);
