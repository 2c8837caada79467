/* The files that one name or glob stands for, and whether they have changed. */
#pragma once

#include <glib.h>

/* Whether the file at PATH is of no interest. */
typedef gboolean (*WatchFilter)(const char *path, gconstpointer data);

typedef struct {
    char *folder, *pattern;
    WatchFilter is_ignored;
    gconstpointer data;
    char *writes, *changes; /* what stat() said of all the files */
    gboolean is_unread;     /* they have been touched since the listing was made */
    /* At the last look, a line "HASH NAME" for each file. It is interned, as a fact is. */
    const char *listing;
} Watch;

/* PATTERN starts at FOLDER unless it is absolute. Nothing is seen until the first watch_look(). */
Watch *watch_new(const char *folder, const char *pattern, WatchFilter is_ignored,
                 gconstpointer data);
void watch_free(Watch *watch);

/* Whether any file was written, made or removed since the last look. Only then are they read. */
gboolean watch_look(Watch *watch);

/* As watch_look(), but it only calls stat(). It reads no file, and leaves the listing as it is. */
gboolean watch_is_written(Watch *watch);

/* The interned names in a LISTING. */
GPtrArray *watch_names(const char *listing);

/* The path of a file in which the last look differs from the listing EXPECTED, or NULL. */
char *watch_difference(const Watch *watch, const char *expected);
