/* Bytes from a file, from memory or from anything else, with a look ahead. */
#pragma once

#include <glib.h>

typedef struct Stream Stream;

/* Returns the number of bytes read, 0 at the end, or -1 with ERROR set. */
typedef gssize (*StreamRead)(gpointer state, char *buffer, gsize size, GError **error);

/* NAME is for messages. RELEASE, if not NULL, is called on STATE when the stream is freed. */
Stream *stream_new(const char *name, StreamRead read_more, gpointer state, GDestroyNotify release);

/* A PATH of "-" is standard input. */
Stream *stream_open_file(const char *path, const char *name, GError **error);

/* Opens the file so that reading starts at OFFSET. */
Stream *stream_open_file_at(const char *path, const char *name, gint64 offset, GError **error);

Stream *stream_open_memory(const char *name, const void *data, gsize length);

void stream_free(Stream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stream, stream_free)

/* The name is valid as long as the stream is. */
const char *stream_name(const Stream *stream);

/* The next SIZE bytes, or fewer at the end, without consuming them. NULL on error. */
const char *stream_peek(Stream *stream, gsize size, gsize *length, GError **error);

/* Fills BUFFER, unless the stream ends first. Returns as a StreamRead does. */
gssize stream_read(Stream *stream, char *buffer, gsize size, GError **error);

/* All that is left. NULL on error. */
GString *stream_read_all(Stream *stream, GError **error);

/*
 * For a progress bar. Calls WATCH at once with the number of bytes already read ahead, and then
 * with the size of each read.
 */
void stream_watch(Stream *stream, void (*watch)(gpointer watcher, gsize bytes), gpointer watcher);
