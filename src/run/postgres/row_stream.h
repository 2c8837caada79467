/* Reads the rows of a long result straight from the socket, at a fraction of libpq's cost. */
#pragma once

#include "process/deadline.h"
#include "run/postgres/rows.h"

typedef struct {
    RowTaker take_row;
    gpointer row_data;
    /* For each WARNING that the server sends among the rows. */
    void (*take_warning)(const char *message, gpointer data);
    gpointer warning_data;
} RowStreamTakers;

/*
 * For a CONNECTION on which a query has just been sent. If it takes any rows it takes all of the
 * first statement's, and libpq then gives that statement's end as if it had returned none.
 * After a failure the connection is of no more use.
 */
gboolean row_stream_read(PGconn *connection, const RowStreamTakers *takers,
                         const Deadline *deadline, GError **error);
