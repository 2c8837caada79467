/*
 * A mail and a chart's script are there to be edited, and the next report must not destroy that
 * work. So each folder has a hidden list of the hashes of those that pgverdict wrote into it.
 */
#pragma once

#include <glib.h>

typedef void (*EditsWarn)(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Writes BYTES to PATH. A file there that is not as it was written is renamed, with a warning. */
gboolean edits_write_file(const char *path, GBytes *bytes, EditsWarn warn, GError **error);
