/* One row of a result, whether it is in a PGresult or still in a message from the server. */
#pragma once

#include <glib.h>
#include <libpq-fe.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGresult, PQclear)

typedef struct {
    const char *value; /* NULL for a null. No NUL need follow it. */
    int length;
    Oid type;
} Field;

typedef struct {
    const PGresult *columns; /* for their names; it may have no rows */
    Field *fields;
    int count;
} Row;

/* ROW lasts only for the call. */
typedef void (*RowTaker)(const Row *row, gpointer data);

/* Hands each row of RESULT to TAKE. */
void rows_take_all(const PGresult *result, RowTaker take, gpointer data);
