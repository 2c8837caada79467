/* Compression of the sources that the database keeps. */
#pragma once

#include <glib.h>

/* With zstd, or with gzip where libarchive lacks it. */
GBytes *compress_bytes(const void *data, gsize length);

/* Undoes compress_bytes(). Returns NULL if PACKED is damaged or would grow past MOST bytes. */
GBytes *compress_expand(GBytes *packed, gsize most);

/*
 * Up to SIZE bytes from the start of a file, decompressed if it is a gzip file. NULL if unreadable.
 */
GBytes *compress_read_opening(const char *path, guint size);
