/*
 * Learns which of some files any process has opened. Only Linux reports that; elsewhere every file
 * counts as opened.
 */
#pragma once

#include <glib.h>

typedef struct OpenWatch OpenWatch;

OpenWatch *open_watch_new(void);
void open_watch_free(OpenWatch *watch);

/* Starts to watch the file that is now at PATH, which counts as unopened from here on. */
void open_watch_add(OpenWatch *watch, const char *path);

/* Whether it is certain that nobody has opened PATH since it was last added. */
gboolean open_watch_is_unopened(OpenWatch *watch, const char *path);
