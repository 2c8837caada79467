/* Opening a database: telling ours from others, and migrating it. */
#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"
#include "store/db.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    APPLICATION_ID = 0x70677664, /* "pgvd" */
    /* Writers take turns, and a night's results are worth a long wait. */
    BUSY_TIMEOUT_MS = 10 * 60 * 1000,
};

/* The scripts in order: the first makes version 1. */
static GPtrArray *migrations(void)
{
    GPtrArray *scripts = g_ptr_array_new();
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (text_after(file->path, "schema/migrations/"))
            g_ptr_array_add(scripts, (gpointer)file->text);
    return scripts;
}

/* The schema's version, 0 for an empty file. Sets the error if the database is not for us. */
static guint checked_version(Store *store, guint newest)
{
    gint64 version = 0;
    DB_FOREACH(row, store, "identify", NO_ARGUMENTS) {
        version = db_integer(row, 1);
        gboolean is_empty = db_integer(row, 0) == 0 && version == 0 && db_integer(row, 2) == 0;
        if (!is_empty && (db_integer(row, 0) != APPLICATION_ID || version < 1)) {
            error_input(db_error(store), "\"%s\" is not a pgverdict database", store->path);
        } else if (version > newest) {
            error_input(db_error(store), "database \"%s\" was written by a newer pgverdict",
                        store->path);
            error_detail(&store->error, "Its format is %d; this program reads up to %u.",
                         (int)version, newest);
            error_hint(&store->error, "Upgrade pgverdict. The database has not been changed.");
        }
    }
    return (guint)version;
}

static gboolean migrate(Store *store, const GPtrArray *scripts, GError **error)
{
    db_run(store, "begin_writing", NO_ARGUMENTS);
    /* Another process may have done it while we waited for the lock. */
    guint version = checked_version(store, scripts->len);
    if (version < scripts->len) {
        for (; version < scripts->len; version++)
            db_script(store, scripts->pdata[version]);
        db_script(store, embedded_text("schema/views.sql"));
        db_script(store, text_intern("PRAGMA application_id = %d; PRAGMA user_version = %u",
                                     APPLICATION_ID, version));
    }
    return db_commit(store, error);
}

static void finalize_statement(gpointer statement)
{
    sqlite3_finalize(statement);
}

gboolean store_is_database(const char *path)
{
    static const char magic[] = "SQLite format 3";
    char start[sizeof magic];
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    if (!file)
        return FALSE;
    gboolean matches =
        fread(start, sizeof start, 1, file) == 1 && memcmp(start, magic, sizeof magic) == 0;
    fclose(file);
    return matches;
}

static void switch_to_copy(Store *store)
{
    sqlite3 *original = store->handle;
    sqlite3_open("", &store->handle);
    sqlite3_backup *backup = sqlite3_backup_init(store->handle, "main", original, "main");
    int status = backup ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
    sqlite3_backup_finish(backup);
    if (status != SQLITE_DONE)
        error_input(db_error(store), "could not read database \"%s\": %s", store->path,
                    sqlite3_errstr(status));
    sqlite3_close(original);
}

Store *store_open(const char *path, StoreAccess mode, GError **error)
{
    if (mode != STORE_CREATE && access(path, F_OK) != 0) {
        error_errno(error, ERROR_INPUT, "open database", path);
        error_hint(error, "Import some results first, or name the database with --db.");
        return NULL;
    }
    g_autoptr(Store) store = g_new0(Store, 1);
    store->path = g_intern_string(path);
    store->statements = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, finalize_statement);

    /*
     * Even a reader opens it for writing where it may, to roll back what a killed writer left. The
     * absolute path keeps SQLite from reading ":memory:" or "file:" into a name.
     */
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    int flags = (mode == STORE_COPY ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE) |
                SQLITE_OPEN_NOMUTEX | (mode == STORE_CREATE ? SQLITE_OPEN_CREATE : 0);
    if (sqlite3_open_v2(absolute, &store->handle, flags, NULL) != SQLITE_OK)
        db_fail(store);
    sqlite3_busy_timeout(store->handle, BUSY_TIMEOUT_MS);
    if (mode == STORE_COPY && !store->error)
        switch_to_copy(store);
    db_script(store, "PRAGMA foreign_keys = ON; PRAGMA cache_size = -16384");

    g_autoptr(GPtrArray) scripts = migrations();
    db_run(store, "begin_reading", NO_ARGUMENTS);
    guint version = checked_version(store, scripts->len);
    if (version == 0 && mode != STORE_CREATE)
        error_input(db_error(store), "database \"%s\" is empty", path);
    if (!db_commit(store, error) || (version < scripts->len && !migrate(store, scripts, error)))
        return NULL;
    if (mode == STORE_READ)
        db_script(store, "PRAGMA query_only = ON");
    return g_steal_pointer(&store);
}

void store_close(Store *store)
{
    g_hash_table_unref(store->statements);
    sqlite3_close(store->handle);
    g_clear_error(&store->error);
    g_free(store);
}
