/* A file that keeps the start and the end of what is written to it, however much that is. */
#pragma once

#include <glib.h>

typedef struct CappedFile CappedFile;

/* Keeps up to MOST bytes of each end. A NULL PATH keeps only the end, in memory. */
CappedFile *capped_file_open(const char *path, gsize most, GError **error);

void capped_file_write(CappedFile *file, const char *bytes, gsize length);

/* The last lines so far. */
char *capped_file_last_lines(const CappedFile *file, guint count);

/* Frees FILE, and tells whether all of it could be written. */
gboolean capped_file_close(CappedFile *file, GError **error);

/* Copies the file FROM with the same cap, without reading what it leaves out. */
gboolean capped_file_copy(const char *from, const char *to, gsize most, GError **error);
