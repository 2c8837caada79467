#include "store/migrate.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x70677664 /* "pgvd" */ };

GPtrArray *migrate_scripts(void)
{
    GPtrArray *scripts = g_ptr_array_new();
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (text_after(file->path, "schema/migrations/"))
            g_ptr_array_add(scripts, (gpointer)file->text);
    return scripts;
}

guint migrate_checked_version(Store *store, guint newest)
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

int migrate_copy(sqlite3 *from, sqlite3 *to)
{
    sqlite3_backup *backup = sqlite3_backup_init(to, "main", from, "main");
    int status = backup ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
    sqlite3_backup_finish(backup);
    return status == SQLITE_DONE ? SQLITE_OK : status;
}

/*
 * SQLite cannot back up from a connection that is writing, so this opens a second. The first one's
 * lock keeps others from changing the file meanwhile.
 */
static void back_up(Store *store, guint version)
{
    const char *path = sqlite3_db_filename(store->handle, "main");
    g_autofree char *backup = g_strdup_printf("%s.v%u.backup", path, version);
    g_autofree char *draft = g_strconcat(backup, ".unfinished", NULL);
    unlink(draft);
    sqlite3 *from = NULL, *to = NULL;
    struct stat original;
    int status = sqlite3_open_v2(path, &from, SQLITE_OPEN_READONLY, NULL);
    status = status ? status : sqlite3_open(draft, &to);
    if (status == SQLITE_OK && stat(path, &original) == 0)
        chmod(draft, original.st_mode & 0777);
    status = status ? status : sqlite3_exec(to, "PRAGMA journal_mode = OFF", NULL, NULL, NULL);
    status = status ? status : migrate_copy(from, to);
    sqlite3_close(from);
    sqlite3_close(to);
    if (status == SQLITE_OK && rename(draft, backup) == 0)
        return;
    error_system(db_error(store), "could not write \"%s\": %s", backup,
                 sqlite3_errstr(status ? status : SQLITE_IOERR));
    error_hint(&store->error, "An upgrade needs that backup. The database has not been changed.");
    unlink(draft);
}

gboolean migrate_run(Store *store, const GPtrArray *scripts, gboolean keeps_backup, GError **error)
{
    /* To alter a table, a script drops it, and that must not delete the rows that refer to it. */
    db_script(store, "PRAGMA foreign_keys = OFF");
    db_run(store, "begin_writing", NO_ARGUMENTS);
    /* Another process may have done it while we waited for the lock. */
    guint version = migrate_checked_version(store, scripts->len);
    if (version < scripts->len && !store->error) {
        if (version > 0 && keeps_backup)
            back_up(store, version);
        for (; version < scripts->len; version++)
            db_script(store, scripts->pdata[version]);
        db_script(store, embedded_text("schema/views.sql"));
        g_autofree char *stamp = g_strdup_printf(
            "PRAGMA application_id = %d; PRAGMA user_version = %u", APPLICATION_ID, version);
        db_script(store, stamp);
        if (db_run(store, "count_broken_references", NO_ARGUMENTS))
            db_damaged(store, "a row that is referred to is missing");
    }
    return db_commit(store, error);
}
