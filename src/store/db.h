/*
 * SQLite for the rest of src/store: statements from schema/statements, run by name.
 *
 * The first error sticks and makes every later call do nothing, so a piece of work is written
 * without checks and ends with db_commit(), which reports the error and rolls back.
 */
#pragma once

#include "model/labels.h"
#include "store/store.h"

#include <sqlite3.h>

#if SQLITE_VERSION_NUMBER < 3035000
#error "SQLite 3.35 or later is needed, for RETURNING"
#endif

typedef struct Queue Queue;

struct Store {
    sqlite3 *handle;
    char *path;
    GHashTable *statements; /* by name */
    Queue *queue;           /* NULL until db_open_queue() */
    GError *error;
};

typedef struct {
    enum { DB_END, DB_NULL, DB_INTEGER, DB_REAL, DB_TEXT, DB_BLOB, DB_LABELS } type;
    union {
        gint64 integer;
        double real;
        gconstpointer pointer;
    };
} DbValue;

#define INTEGER(value) ((DbValue){DB_INTEGER, .integer = (value)})
#define NONZERO(value) ((DbValue){(value) ? DB_INTEGER : DB_NULL, .integer = (value)})
#define ID(value) NONZERO(value)
#define REAL(value) ((DbValue){DB_REAL, .real = (value)})
#define TEXT(value) ((DbValue){DB_TEXT, .pointer = (value)})
#define BLOB(bytes) ((DbValue){DB_BLOB, .pointer = (bytes)})
#define LABELS(value) ((DbValue){DB_LABELS, .pointer = (value)})
#define NO_ARGUMENTS ((DbValue){DB_END})
#define DB_ARGUMENTS(...) ((const DbValue[]){__VA_ARGS__, {DB_END}})

/* The statement, bound and ready to step; NULL after an error. */
sqlite3_stmt *db_prepare(Store *store, const char *name, const DbValue *arguments);

/* Whether there is another row. */
gboolean db_step(Store *store, sqlite3_stmt *statement);

/* Runs the statement with ROW at each row. Leaving the loop early is fine. */
#define DB_FOREACH(row, store, name, ...)                                                          \
    for (sqlite3_stmt *row /* NOLINT(bugprone-macro-parentheses) */ =                              \
             db_prepare(store, name, DB_ARGUMENTS(__VA_ARGS__));                                   \
         db_step(store, row);)

/* Runs a statement to its end. Returns the first column of its first row, or 0. */
gint64 db_run_with(Store *store, const char *name, const DbValue *arguments);
#define db_run(store, name, ...) db_run_with(store, name, DB_ARGUMENTS(__VA_ARGS__))

/* Runs an INSERT, and returns the new row's id. */
#define db_insert(store, name, ...)                                                                \
    (db_run(store, name, __VA_ARGS__), (gint64)sqlite3_last_insert_rowid((store)->handle))

/*
 * Lets the INSERTs called NAMES be queued, until db_roll_back(). They are run in that order, so
 * parents come first. Each must have one row of VALUES, with nothing in it but "?".
 */
void db_open_queue(Store *store, const char *const *names);

/* Inserts a row later, together with many others, but before any other statement runs. */
void db_queue_with(Store *store, const char *name, const DbValue *arguments);
#define db_queue(store, name, ...) db_queue_with(store, name, DB_ARGUMENTS(__VA_ARGS__))

/* As db_run(), but leaves the queued rows waiting. The statement must not depend on them. */
gint64 db_run_ahead(Store *store, const char *name, const DbValue *arguments);

/* What db.c and queue.c need of each other. db_statement() is NULL after an error. */
sqlite3_stmt *db_statement(Store *store, const char *name);
void db_bind(Store *store, sqlite3_stmt *statement, const DbValue *values, guint count);
void db_flush_queue(Store *store);
void db_discard_queue(Store *store);

/* Runs a script of any number of statements. */
void db_script(Store *store, const char *sql);

/* Deletes the shared rows, such as contents and machines, that nothing refers to any longer. */
void db_sweep(Store *store);

/* Interned; NULL for SQL's NULL. */
const char *db_text(sqlite3_stmt *row, int column);
/* The same, but "" for NULL, which only a damaged database has in such a column. */
const char *db_required_text(sqlite3_stmt *row, int column);
const Labels *db_labels(sqlite3_stmt *row, int column);
#define db_integer(row, column) ((gint64)sqlite3_column_int64(row, column))

/* Records SQLite's last complaint as the error, unless there is one. */
void db_fail(Store *store);
void db_damaged(Store *store, const char *reason);

/* Where to put an error of our own: NULL if there is one already. */
GError **db_error(Store *store);

/* Ends the transaction: commits it, or rolls it back and hands over the error. */
gboolean db_commit(Store *store, GError **error);

/*
 * Ends "begin_reading", and hands over any error. Inside a Saver's transaction it commits nothing.
 */
gboolean db_end_reading(Store *store, GError **error);

/* Gives up the transaction, if there is one, and forgets any error. */
void db_roll_back(Store *store);

/* The rows of STATEMENT as a table. */
Table *db_table(Store *store, sqlite3_stmt *statement);

/* Adds median, percentile, geomean and stddev, for users' queries. */
void aggregates_register(Store *store);

/* Row ids as keys and values of hash tables. */
#define ID_TO_POINTER(id) GSIZE_TO_POINTER((gsize)(id))
#define POINTER_TO_ID(pointer) ((gint64)GPOINTER_TO_SIZE(pointer))
