#include "store/computed.h"

#include "base/text.h"

/* A PRAGMA is passed over, since merely preparing one may carry it out. */
static int note_read(void *names, int action, const char *table, const char *column G_GNUC_UNUSED,
                     const char *database G_GNUC_UNUSED, const char *view G_GNUC_UNUSED)
{
    if (action == SQLITE_READ && table) {
        g_autofree char *name = g_ascii_strdown(table, -1);
        array_add_once(names, text_intern_string(name));
    }
    return action == SQLITE_PRAGMA ? SQLITE_IGNORE : SQLITE_OK;
}

/* A query that cannot be prepared reads nothing, and is complained of when it is run. */
static GPtrArray *tables_read_by(Store *store, const char *sql)
{
    GPtrArray *names = g_ptr_array_new();
    sqlite3_stmt *statement = NULL;
    sqlite3_set_authorizer(store->handle, note_read, names);
    if (sqlite3_prepare_v2(store->handle, sql, -1, &statement, NULL) != SQLITE_OK)
        g_ptr_array_set_size(names, 0);
    sqlite3_finalize(statement);
    sqlite3_set_authorizer(store->handle, NULL, NULL);
    return names;
}

static DbValue value_of(const json_t *value)
{
    if (json_is_integer(value))
        return INTEGER(json_integer_value(value));
    return json_is_real(value) ? REAL(json_real_value(value)) : TEXT(json_string_value(value));
}

static void insert_rows(Store *store, const char *name, const json_t *rows)
{
    guint count = (guint)json_array_size(json_array_get(rows, 0));
    if (count == 0)
        return;
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql, "INSERT INTO temp.%s VALUES (?", name);
    for (guint i = 1; i < count; i++)
        g_string_append(sql, ", ?");
    g_string_append_c(sql, ')');
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(store->handle, sql->str, -1, &statement, NULL) != SQLITE_OK)
        db_fail(store);
    g_autofree DbValue *values = g_new(DbValue, count);
    JSON_FOREACH(row, rows) {
        for (guint i = 0; i < count; i++)
            values[i] = value_of(json_array_get(row, i));
        db_bind(store, statement, values, count);
        db_step(store, statement);
    }
    sqlite3_finalize(statement);
}

static void fill(Store *store, const ComputedTable *table)
{
    GError *error = NULL;
    g_autoptr(GPtrArray) experiments = store_experiments(store, &error);
    ARRAY_FOREACH(const char, experiment, experiments) {
        g_autoptr(Results) results = results_new();
        if (store->error ||
            !store_load(store, experiment, NULL, LOAD_ALL_REVISIONS, results, &error))
            break;
        g_autoptr(json_t) rows = json_array();
        table->compute(results, rows);
        insert_rows(store, table->name, rows);
    }
    if (error)
        g_propagate_error(db_error(store), error);
}

void computed_tables_prepare(Store *store, const ComputedTable *tables, const char *sql)
{
    db_script(store, "PRAGMA query_only = OFF");
    for (const ComputedTable *table = tables; table->name; table++)
        db_script(store, text_intern("CREATE TEMP TABLE %s (%s)", table->name, table->columns));
    g_autoptr(GPtrArray) names = tables_read_by(store, sql);
    for (const ComputedTable *table = tables; table->name && !store->error; table++)
        if (g_ptr_array_find(names, text_intern_string(table->name), NULL))
            fill(store, table);
    db_script(store, "PRAGMA query_only = ON");
}
