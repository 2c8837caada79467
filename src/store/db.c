#include "store/db.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

GError **db_error(Store *store)
{
    return store->error ? NULL : &store->error;
}

void db_damaged(Store *store, const char *reason)
{
    GError **error = db_error(store);
    error_input(error, "database \"%s\" is damaged: %s", store->path, reason);
    error_hint(
        error,
        "Nothing was written. Restore a copy, import the run folders into a new database, or "
        "salvage it with the sqlite3 program's .recover command.");
}

void db_fail(Store *store)
{
    GError **error = db_error(store);
    int code = sqlite3_errcode(store->handle) & 0xff;
    const char *reason = sqlite3_errmsg(store->handle);
    if (code == SQLITE_NOTADB) {
        error_input(error, "\"%s\" is not a pgverdict database", store->path);
    } else if (code == SQLITE_CORRUPT) {
        db_damaged(store, reason);
    } else {
        error_system(error, "could not use database \"%s\": %s", store->path, reason);
        if (sqlite3_extended_errcode(store->handle) == SQLITE_READONLY_DIRECTORY)
            error_detail(error, "Its folder is read-only, and a write needs a journal there.");
        int number = sqlite3_system_errno(store->handle);
        if ((code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && number)
            error_detail(error, "%s.", g_strerror(number));
    }
}

static const char *statement_text(const char *name)
{
    g_autofree char *marker = g_strdup_printf("-- name: %s\n", name);
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (text_after(file->path, "schema/statements/") && strstr(file->text, marker))
            return text_after_first(file->text, marker);
    g_error("no statement is called %s", name);
}

static int bind_value(sqlite3_stmt *statement, int index, const DbValue *value)
{
    switch (value->type) {
    case DB_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case DB_REAL:
        return sqlite3_bind_double(statement, index, value->real);
    case DB_TEXT:
        return sqlite3_bind_text(statement, index, value->pointer, -1, SQLITE_TRANSIENT);
    case DB_BLOB:
        return sqlite3_bind_blob64(statement, index,
                                   g_bytes_get_data((GBytes *)value->pointer, NULL),
                                   g_bytes_get_size((GBytes *)value->pointer), SQLITE_STATIC);
    case DB_LABELS: {
        g_autoptr(json_t) object = labels_to_json(value->pointer);
        return sqlite3_bind_text(statement, index, json_dumps(object, JSON_COMPACT), -1, free);
    }
    default:
        return sqlite3_bind_null(statement, index);
    }
}

sqlite3_stmt *db_statement(Store *store, const char *name)
{
    if (store->error)
        return NULL;
    sqlite3_stmt *statement = g_hash_table_lookup(store->statements, name);
    if (!statement) {
        if (sqlite3_prepare_v2(store->handle, statement_text(name), -1, &statement, NULL)) {
            db_fail(store);
            return NULL;
        }
        g_hash_table_insert(store->statements, (gpointer)name, statement);
    }
    return statement;
}

void db_bind(Store *store, sqlite3_stmt *statement, const DbValue *values, guint count)
{
    sqlite3_reset(statement);
    for (guint i = 0; i < count && !store->error; i++)
        if (bind_value(statement, (int)i + 1, &values[i]) != SQLITE_OK)
            db_fail(store);
}

static sqlite3_stmt *prepare_ahead(Store *store, const char *name, const DbValue *arguments)
{
    guint count = 0;
    while (arguments[count].type != DB_END)
        count++;
    sqlite3_stmt *statement = db_statement(store, name);
    db_bind(store, statement, arguments, count);
    return store->error ? NULL : statement;
}

sqlite3_stmt *db_prepare(Store *store, const char *name, const DbValue *arguments)
{
    db_flush_queue(store);
    return prepare_ahead(store, name, arguments);
}

gboolean db_step(Store *store, sqlite3_stmt *statement)
{
    if (store->error)
        return FALSE;
    int result = sqlite3_step(statement);
    if (result != SQLITE_ROW && result != SQLITE_DONE)
        db_fail(store);
    return result == SQLITE_ROW;
}

gint64 db_run_with(Store *store, const char *name, const DbValue *arguments)
{
    db_flush_queue(store);
    return db_run_ahead(store, name, arguments);
}

gint64 db_run_ahead(Store *store, const char *name, const DbValue *arguments)
{
    sqlite3_stmt *statement = prepare_ahead(store, name, arguments);
    if (!db_step(store, statement))
        return 0;
    gint64 first = db_integer(statement, 0);
    while (db_step(store, statement))
        continue;
    return first;
}

void db_script(Store *store, const char *sql)
{
    db_flush_queue(store);
    if (!store->error && sqlite3_exec(store->handle, sql, NULL, NULL, NULL) != SQLITE_OK)
        db_fail(store);
}

const char *db_text(sqlite3_stmt *row, int column)
{
    return text_intern_string((const char *)sqlite3_column_text(row, column));
}

const char *db_required_text(sqlite3_stmt *row, int column)
{
    const char *text = db_text(row, column);
    return text ? text : text_intern_string("");
}

const Labels *db_labels(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    g_autoptr(json_t) object = text ? json_loads(text, 0, NULL) : NULL;
    return labels_from_json(object);
}

/* A statement that was left in mid-result would keep its lock. */
static void reset_statements(Store *store)
{
    for (sqlite3_stmt *each = NULL; (each = sqlite3_next_stmt(store->handle, each));)
        sqlite3_reset(each);
}

void db_roll_back(Store *store)
{
    db_discard_queue(store);
    reset_statements(store);
    sqlite3_exec(store->handle, "ROLLBACK", NULL, NULL, NULL);
    g_clear_error(&store->error);
}

static gboolean end_transaction(Store *store, const char *statement, GError **error)
{
    reset_statements(store);
    db_run(store, statement, NO_ARGUMENTS);
    if (!store->error)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&store->error));
    db_roll_back(store);
    return FALSE;
}

gboolean db_commit(Store *store, GError **error)
{
    return end_transaction(store, "commit", error);
}

gboolean db_end_reading(Store *store, GError **error)
{
    return end_transaction(store, "end_reading", error);
}

Table *db_table(Store *store, sqlite3_stmt *statement)
{
    Table *table = table_new();
    int columns = statement ? sqlite3_column_count(statement) : 0;
    for (int i = 0; i < columns; i++)
        table_add_column(table, sqlite3_column_name(statement, i));
    while (db_step(store, statement))
        for (int i = 0; i < columns; i++) {
            int type = sqlite3_column_type(statement, i);
            if (type == SQLITE_FLOAT)
                table_add_number(table, sqlite3_column_double(statement, i));
            else if (type == SQLITE_BLOB)
                table_add_printf(table, "(%d bytes)", sqlite3_column_bytes(statement, i));
            else
                table_add_cell(table, (const char *)sqlite3_column_text(statement, i),
                               type == SQLITE_INTEGER ? CELL_NUMBER : CELL_TEXT);
        }
    return table;
}

void db_sweep(Store *store)
{
    db_run(store, "sweep_contents", NO_ARGUMENTS);
    db_run(store, "sweep_label_sets", NO_ARGUMENTS);
    db_run(store, "sweep_machines", NO_ARGUMENTS);
    db_run(store, "sweep_builds", NO_ARGUMENTS);
}
