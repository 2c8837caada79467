#include "process/capped_file.h"

#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

struct CappedFile {
    char *path;
    int fd, failure;
    gsize most;
    guint64 size;
    GString *end; /* at least the last `most` bytes */
};

CappedFile *capped_file_open(const char *path, gsize most, GError **error)
{
    int fd = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666) : -1;
    if (path && fd < 0) {
        error_errno(error, ERROR_SYSTEM, "write", path);
        return NULL;
    }
    CappedFile file = {.path = g_strdup(path), .fd = fd, .most = most, .end = g_string_new(NULL)};
    return g_memdup2(&file, sizeof file);
}

static void put(CappedFile *file, const char *bytes, gsize length)
{
    if (file->fd >= 0 && !file->failure && !file_write_all(file->fd, bytes, length))
        file->failure = errno;
}

void capped_file_write(CappedFile *file, const char *bytes, gsize length)
{
    if (file->size < file->most)
        put(file, bytes, MIN(length, file->most - file->size));
    file->size += length;
    g_string_append_len(file->end, bytes, (gssize)length);
    if (file->end->len > 2 * file->most)
        g_string_erase(file->end, 0, (gssize)(file->end->len - file->most));
}

char *capped_file_last_lines(const CappedFile *file, guint count)
{
    g_autofree char *valid =
        g_utf8_make_valid(file->end->str + file->end->len - MIN(file->end->len, 8192),
                          (gssize)MIN(file->end->len, 8192));
    return process_last_lines(valid, count);
}

gboolean capped_file_close(CappedFile *file, GError **error)
{
    guint64 unwritten = file->size - MIN(file->size, file->most);
    gsize kept = MIN(unwritten, file->most);
    if (unwritten > kept) {
        g_autofree char *notice = g_strdup_printf("\n[pgverdict left out %s here]\n",
                                                  number_bytes((double)(unwritten - kept)).text);
        put(file, notice, strlen(notice));
    }
    put(file, file->end->str + file->end->len - kept, kept);
    if (file->fd >= 0 && close(file->fd) != 0 && !file->failure)
        file->failure = errno;
    errno = file->failure;
    gboolean is_written = !file->failure;
    if (!is_written)
        error_errno(error, ERROR_SYSTEM, "write", file->path);
    g_free(file->path);
    g_string_free(file->end, TRUE);
    g_free(file);
    return is_written;
}

/* In blocks and with a seek, since a log may be too large to read whole. */
gboolean capped_file_copy(const char *from, const char *to, gsize most, GError **error)
{
    int fd = open(from, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return error_errno(error, ERROR_SYSTEM, "read", from);
    CappedFile *file = capped_file_open(to, most, error);
    off_t size = lseek(fd, 0, SEEK_END);
    char block[16384];
    for (ssize_t got; file && (got = pread(fd, block, sizeof block, (off_t)file->size)) > 0;) {
        capped_file_write(file, block, got);
        if (file->size >= most && size > (off_t)(file->size + most))
            file->size = size - most;
    }
    close(fd);
    return file ? capped_file_close(file, error) : FALSE;
}
