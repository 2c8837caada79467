/* Running a user's query. */
#include "base/error.h"
#include "base/text.h"
#include "store/computed.h"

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

static gboolean bind_parameters(Store *store, sqlite3_stmt *statement, const Labels *values)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (int i = 1; i <= sqlite3_bind_parameter_count(statement); i++) {
        const char *name = sqlite3_bind_parameter_name(statement, i);
        if (!name || *name == '?')
            return error_input(db_error(store), "a parameter needs a name, as in :metric");
        g_ptr_array_add(keys, (gpointer)text_intern_string(name + 1));
    }
    LABELS_FOREACH(given, values)
        if (!g_ptr_array_find(keys, given.key, NULL)) {
            error_input(db_error(store), "the query has no parameter \"%s\"", given.key);
            return error_suggest(&store->error, given.key, keys);
        }
    ARRAY_FOREACH(const char, key, keys) {
        const char *value = labels_get(values, key);
        if (!value) {
            error_input(db_error(store), "the query needs a value for \"%s\"", key);
            return error_hint(&store->error, "Give it with --set %s=VALUE.", key);
        }
        /* Always as text: a commit such as 0123 or 12e4 only looks like a number. */
        if (sqlite3_bind_text(statement, (int)key_index + 1, value, -1, SQLITE_STATIC))
            db_fail(store);
    }
    return !store->error;
}

static Table *read_rows(Store *store, sqlite3_stmt *statement)
{
    Table *table = db_table(store, statement);
    int code = sqlite3_errcode(store->handle);
    /* These are the query's fault, and not the database's. */
    if (store->error &&
        (code == SQLITE_ERROR || code == SQLITE_MISMATCH || code == SQLITE_TOOBIG)) {
        g_clear_error(&store->error);
        error_input(&store->error, "could not run the query: %s", sqlite3_errmsg(store->handle));
    }
    return table;
}

Table *store_query(Store *store, const char *sql, const Labels *parameters,
                   const ComputedTable *computed, GError **error)
{
    aggregates_register(store);
    db_run(store, "begin_reading", NO_ARGUMENTS);
    computed_tables_prepare(store, computed, sql);
    sqlite3_set_authorizer(store->handle, authorise, NULL);
    sqlite3_stmt *statement = prepare_query(store, sql);
    gboolean is_ready = !store->error && bind_parameters(store, statement, parameters);
    g_autoptr(Table) table = is_ready ? read_rows(store, statement) : NULL;
    sqlite3_finalize(statement);
    sqlite3_set_authorizer(store->handle, NULL, NULL);
    return db_end_reading(store, error) ? g_steal_pointer(&table) : NULL;
}
