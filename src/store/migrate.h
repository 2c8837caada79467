/* Telling our databases from others, and bringing an older one up to date. */
#pragma once

#include "store/db.h"

/* The scripts in order: the first makes version 1. */
GPtrArray *migrate_scripts(void);

/* The schema's version, 0 for an empty file. Sets the store's error if the database is not for us.
 */
guint migrate_checked_version(Store *store, guint newest);

/* All or nothing. With KEEPS_BACKUP, what was there is first copied to PATH.vN.backup. */
gboolean migrate_run(Store *store, const GPtrArray *scripts, gboolean keeps_backup, GError **error);

/* Copies every page of FROM to TO. Returns SQLite's status, which is SQLITE_OK if all is well. */
int migrate_copy(sqlite3 *from, sqlite3 *to);

/* As store_open(), for a program whose migrations are SCRIPTS. */
Store *store_open_with(const char *path, StoreAccess access, const GPtrArray *scripts,
                       GError **error);
