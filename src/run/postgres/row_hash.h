/* Hashes by which two executions of a query are told apart: by their rows, and by their plans. */
#pragma once

#include "run/postgres/rows.h"

/* Two hashes of the set of a result's first rows. */
typedef struct {
    guint64 exact;
    guint64 as_sorted; /* in which values that sort as equal are alike, such as 1.0 and 1.00 */
} RowPrefix;

/* Zero-initialise one to start. */
typedef struct {
    gint64 rows;
    guint64 low, high; /* to which the order of the rows makes no difference */
    int columns;       /* 0 until there is a row */
    GString *bytes;    /* a buffer for one row */

    /*
     * These are set only after row_hash_start_trace(). They track tied rows, if the sort keys are
     * columns.
     */
    char **keys;         /* borrowed */
    GArray *key_columns; /* int; NULL until there is a row, or if a key is no column */
    guint64 last_key;
    guint64 settled; /* the set of the rows before the last run of tied ones */

    guint64 sequence; /* of the keys, or else of the whole rows, in their order and as sorted */
    GArray *trace;    /* without key columns: RowPrefix, of 1, 2, 3 ... rows, up to a million */
} RowHash;

/* Has HASH follow the order too. KEYS, which may be NULL, name or number the sort keys. */
void row_hash_start_trace(RowHash *hash, char **keys);
void row_hash_clear(RowHash *hash);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RowHash, row_hash_clear)

/* Adds ROW to HASH, a RowHash. */
void row_hash_add_row(const Row *row, gpointer hash);

/* The same for a line of a COPY TO STDOUT. */
void row_hash_add_line(const char *line, size_t length, gpointer hash);

/*
 * The same for the RESULT that ends a statement, which for a write without RETURNING is a number of
 * rows. Returns FALSE if it has neither, or if it is a plan or a setting, which sides need not
 * agree on.
 */
gboolean row_hash_add_last(RowHash *hash, PGresult *result);

/* This and plan_shape_hash() give interned text. */
const char *row_hash_text(const RowHash *hash);

/* The hash of the shape of a plan from EXPLAIN (FORMAT JSON), or NULL if it shows none. */
const char *plan_shape_hash(const char *explained);
