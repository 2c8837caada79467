#include "base/stream.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

struct Stream {
    char *name;
    StreamRead read_more;
    gpointer state;
    GDestroyNotify release;
    int fd; /* of a file */
    GString *ahead;
    gsize ahead_used;
    gboolean ended;
    GError *failure; /* kept, so that no later read takes it for the end */
    void (*watch)(gpointer watcher, gsize bytes);
    gpointer watcher;
};

Stream *stream_new(const char *name, StreamRead read_more, gpointer state, GDestroyNotify release)
{
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){.name = g_strdup(name),
                       .read_more = read_more,
                       .state = state,
                       .release = release,
                       .ahead = g_string_new(NULL)};
    return stream;
}

void stream_free(Stream *stream)
{
    if (stream->release)
        stream->release(stream->state);
    g_string_free(stream->ahead, TRUE);
    g_clear_error(&stream->failure);
    g_free(stream->name);
    g_free(stream);
}

const char *stream_name(const Stream *stream)
{
    return stream->name;
}

void stream_watch(Stream *stream, void (*watch)(gpointer watcher, gsize bytes), gpointer watcher)
{
    stream->watch = watch;
    stream->watcher = watcher;
    watch(watcher, stream->ahead->len - stream->ahead_used);
}

/* A file needs only the stream's descriptor and name, so STATE is the Stream itself. */
static gssize read_file(gpointer state, char *buffer, gsize size, GError **error)
{
    const Stream *stream = state;
    ssize_t got;
    do
        got = read(stream->fd, buffer, size);
    while (got < 0 && errno == EINTR);
    if (got < 0)
        error_errno(error, ERROR_INPUT, "read", stream->name);
    return got;
}

static void close_file(gpointer state)
{
    close(((Stream *)state)->fd);
}

Stream *stream_open_file(const char *path, const char *name, GError **error)
{
    int fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        error_errno(error, ERROR_INPUT, "read", path);
        return NULL;
    }
    Stream *stream = stream_new(name, read_file, NULL, close_file);
    stream->state = stream;
    stream->fd = fd;
    return stream;
}

Stream *stream_open_file_at(const char *path, const char *name, gint64 offset, GError **error)
{
    Stream *stream = stream_open_file(path, name, error);
    if (stream)
        lseek(stream->fd, offset, SEEK_SET);
    return stream;
}

Stream *stream_open_memory(const char *name, const void *data, gsize length)
{
    Stream *stream = stream_new(name, NULL, NULL, NULL);
    g_string_append_len(stream->ahead, data, (gssize)length);
    stream->ended = TRUE;
    return stream;
}

static gssize fill(Stream *stream, char *buffer, gsize size, GError **error)
{
    gsize filled = 0;
    while (filled < size && !stream->ended) {
        gssize got = stream->failure ? -1
                                     : stream->read_more(stream->state, buffer + filled,
                                                         size - filled, &stream->failure);
        if (got < 0) {
            g_propagate_error(error, g_error_copy(stream->failure));
            return -1;
        }
        stream->ended = got == 0;
        filled += got;
    }
    if (stream->watch)
        stream->watch(stream->watcher, filled);
    return (gssize)filled;
}

const char *stream_peek(Stream *stream, gsize size, gsize *length, GError **error)
{
    g_string_erase(stream->ahead, 0, (gssize)stream->ahead_used);
    stream->ahead_used = 0;
    gsize had = stream->ahead->len;
    if (had < size) {
        g_string_set_size(stream->ahead, size);
        gssize got = fill(stream, stream->ahead->str + had, size - had, error);
        g_string_truncate(stream->ahead, had + MAX(got, 0));
        if (got < 0)
            return NULL;
    }
    *length = MIN(size, stream->ahead->len);
    return stream->ahead->str;
}

gssize stream_read(Stream *stream, char *buffer, gsize size, GError **error)
{
    gsize buffered = MIN(size, stream->ahead->len - stream->ahead_used);
    memcpy(buffer, stream->ahead->str + stream->ahead_used, buffered);
    stream->ahead_used += buffered;
    gssize got = fill(stream, buffer + buffered, size - buffered, error);
    return got < 0 ? -1 : (gssize)buffered + got;
}

GString *stream_read_all(Stream *stream, GError **error)
{
    g_autoptr(GString) all = g_string_new(NULL);
    char block[16384];
    gssize got;
    while ((got = stream_read(stream, block, sizeof block, error)) > 0)
        g_string_append_len(all, block, got);
    return got == 0 ? g_steal_pointer(&all) : NULL;
}
