/* The files that one name or glob stands for, and whether they have changed. */
#pragma once

#include <glib.h>

typedef struct Watch Watch;

/* Whether the file at PATH is of no interest. */
typedef gboolean (*WatchFilter)(const char *path, gconstpointer data);

/* PATTERN starts at FOLDER unless it is absolute. Nothing is seen until the first watch_look(). */
Watch *watch_new(const char *folder, const char *pattern, WatchFilter is_ignored,
                 gconstpointer data);
void watch_free(Watch *watch);

/* Whether any file was written, made or removed since the last look. Only then are they read. */
gboolean watch_look(Watch *watch);

/* As of the last look, a line "HASH NAME" for each file. Interned. */
const char *watch_listing(const Watch *watch);

/* The interned names in a LISTING. */
GPtrArray *watch_names(const char *listing);

/* The name of a file that two listings differ in, or NULL. */
const char *watch_difference(const char *before, const char *after);
