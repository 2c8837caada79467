/* Opening a database, and checking it before anything is written. */
#include "base/error.h"
#include "base/text.h"
#include "store/migrate.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Writers take turns, and a night's results are worth a long wait. */
enum { PAUSE_MS = 10, PAUSES_BEFORE_TELLING = 100, MOST_MINUTES = 10 };

/* Set once, before any database is opened, by whichever layer opens it. */
static void (*wait_listener)(const char *format, ...);

void store_tell_of_waits(void (*listener)(const char *format, ...))
{
    wait_listener = listener;
}

/* If we hold the write lock, it is readers that we wait for. Otherwise it is a writer. */
static int wait_for_lock(void *data, int pauses)
{
    const Store *store = data;
    if (pauses == PAUSES_BEFORE_TELLING && wait_listener)
        wait_listener(
            "Waiting up to %d minutes for another program to finish %s \"%s\".", MOST_MINUTES,
            sqlite3_txn_state(store->handle, NULL) == SQLITE_TXN_WRITE ? "reading" : "writing to",
            store->path);
    g_usleep(PAUSE_MS * 1000UL);
    return pauses < MOST_MINUTES * 60 * 1000 / PAUSE_MS;
}

static void finalize_statement(gpointer statement)
{
    sqlite3_finalize(statement);
}

/* Only the first bytes are read, since PATH may be a log of gigabytes. */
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
    g_hash_table_remove_all(store->statements);
    sqlite3_open("", &store->handle);
    int status = migrate_copy(original, store->handle);
    if (status != SQLITE_OK)
        error_input(db_error(store), "could not read database \"%s\": %s", store->path,
                    sqlite3_errstr(status));
    sqlite3_close(original);
}

static void connect_to_file(Store *store, StoreAccess mode)
{
    /*
     * Even a reader opens it for writing where it may, to roll back what a killed writer left. The
     * absolute path keeps SQLite from reading ":memory:" or "file:" into a name.
     */
    g_autofree char *absolute = g_canonicalize_filename(store->path, NULL);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
                (mode == STORE_CREATE ? SQLITE_OPEN_CREATE : 0);
    if (sqlite3_open_v2(absolute, &store->handle, flags, NULL) != SQLITE_OK)
        db_fail(store);
    sqlite3_busy_handler(store->handle, wait_for_lock, store);
}

/*
 * Checks the whole file first. A write would notice damage only in the pages that it touches, and
 * so could add results to a database that can no longer be read.
 */
static void check_pages(Store *store)
{
    DB_FOREACH(row, store, "check_pages", NO_ARGUMENTS) {
        const char *verdict = db_text(row, 0), *last_line = strrchr(verdict, '\n');
        if (!text_equal(verdict, "ok"))
            db_damaged(store, last_line ? last_line + 1 : verdict);
    }
}

Store *store_open_with(const char *path, StoreAccess mode, const GPtrArray *scripts, GError **error)
{
    if (mode != STORE_CREATE && access(path, F_OK) != 0) {
        error_errno(error, ERROR_INPUT, "open database", path);
        error_hint(error, "Import some results first, or name the database with --db.");
        return NULL;
    }
    g_autoptr(Store) store = g_new0(Store, 1);
    store->path = g_strdup(path);
    store->statements = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, finalize_statement);
    connect_to_file(store, mode);

    db_run(store, "begin_reading", NO_ARGUMENTS);
    guint version = migrate_checked_version(store, scripts->len);
    if (version == 0 && mode != STORE_CREATE)
        error_input(db_error(store), "database \"%s\" is empty", path);
    if (mode != STORE_READ)
        check_pages(store);
    if (!db_end_reading(store, error))
        return NULL;

    /*
     * Only a writer upgrades the file: it may be read-only, or shared with an older pgverdict. A
     * merge reads while it writes, and would wait for its own lock if both were the same file.
     */
    gboolean writes = mode == STORE_UPDATE || mode == STORE_CREATE, is_old = version < scripts->len;
    if ((is_old && !writes) || mode == STORE_MERGE)
        switch_to_copy(store);
    if (is_old && !migrate_run(store, scripts, writes, error))
        return NULL;
    db_script(store, "PRAGMA foreign_keys = ON; PRAGMA cache_size = -16384");
    if (!writes)
        db_script(store, "PRAGMA query_only = ON");
    return g_steal_pointer(&store);
}

Store *store_open(const char *path, StoreAccess mode, GError **error)
{
    g_autoptr(GPtrArray) scripts = migrate_scripts();
    return store_open_with(path, mode, scripts, error);
}

void store_close(Store *store)
{
    db_discard_queue(store);
    g_hash_table_unref(store->statements);
    sqlite3_close(store->handle);
    g_clear_error(&store->error);
    g_free(store->path);
    g_free(store);
}
