/* Questions to the database: the user's own, and the listings. */
#include "base/error.h"
#include "store/db.h"

GPtrArray *store_experiments(Store *store, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    db_run(store, "begin_reading", NO_ARGUMENTS);
    DB_FOREACH(row, store, "experiment_names", NO_ARGUMENTS)
        g_ptr_array_add(names, (gpointer)db_text(row, 0));
    return db_commit(store, error) ? g_steal_pointer(&names) : NULL;
}

gboolean store_has_revision(Store *store, const char *experiment, const char *revision,
                            gboolean *exists, GError **error)
{
    db_run(store, "begin_reading", NO_ARGUMENTS);
    gint64 id = db_run(store, "find_experiment", TEXT(experiment));
    *exists = db_run(store, "find_revision", ID(id), TEXT(revision)) != 0;
    return db_commit(store, error);
}

Table *store_list(Store *store, const char *name, GError **error)
{
    db_run(store, "begin_reading", NO_ARGUMENTS);
    g_autoptr(Table) table =
        db_table(store, db_prepare(store, "list_revisions", DB_ARGUMENTS(TEXT(name))));
    return db_commit(store, error) ? g_steal_pointer(&table) : NULL;
}

/* query_only alone would still let ATTACH and VACUUM INTO make files, and a PRAGMA undo it. */
static int authorise(void *data G_GNUC_UNUSED, int action, const char *first,
                     const char *second G_GNUC_UNUSED, const char *database G_GNUC_UNUSED,
                     const char *view G_GNUC_UNUSED)
{
    gboolean reads = action == SQLITE_SELECT || action == SQLITE_READ ||
                     action == SQLITE_FUNCTION || action == SQLITE_RECURSIVE;
    /* The first use of a table-valued function, such as json_each, is reported as this update. */
    gboolean declares_function = action == SQLITE_UPDATE && g_strcmp0(first, "sqlite_master") == 0;
    gboolean describes = action == SQLITE_PRAGMA && g_ascii_strcasecmp(first, "table_info") == 0;
    return reads || declares_function || describes ? SQLITE_OK : SQLITE_DENY;
}

static sqlite3_stmt *prepare_query(Store *store, const char *sql)
{
    sqlite3_stmt *statement = NULL, *second = NULL;
    const char *rest = "";
    int result = sqlite3_prepare_v2(store->handle, sql, -1, &statement, &rest);
    if (result == SQLITE_AUTH || (statement && !sqlite3_stmt_readonly(statement)))
        error_input(db_error(store), "the query would change something, and sql only reads");
    else if (result == SQLITE_ERROR)
        error_input(db_error(store), "could not run the query: %s", sqlite3_errmsg(store->handle));
    else if (result != SQLITE_OK)
        db_fail(store);
    else if (!statement)
        error_input(db_error(store), "the query is empty");
    else if (sqlite3_prepare_v2(store->handle, rest, -1, &second, NULL) != SQLITE_OK || second)
        error_input(db_error(store), "give one query at a time");
    sqlite3_finalize(second);
    return statement;
}

Table *store_query(Store *store, const char *sql, GError **error)
{
    db_run(store, "begin_reading", NO_ARGUMENTS);
    sqlite3_set_authorizer(store->handle, authorise, NULL);
    sqlite3_stmt *statement = prepare_query(store, sql);
    gboolean prepared = !store->error;
    g_autoptr(Table) table = db_table(store, statement);
    if (prepared && store->error && sqlite3_errcode(store->handle) == SQLITE_ERROR) {
        g_clear_error(&store->error);
        error_input(&store->error, "could not run the query: %s", sqlite3_errmsg(store->handle));
    }
    sqlite3_finalize(statement);
    sqlite3_set_authorizer(store->handle, NULL, NULL);
    return db_commit(store, error) ? g_steal_pointer(&table) : NULL;
}
