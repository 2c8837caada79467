/* A claim is a POSIX record lock, which no child inherits and which even SIGKILL releases. */
#include "schedule/claim.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/*
 * A shard locks one byte for each of its cases among this many. So shards 1/2 and 1/3, which share
 * a case, exclude each other, and 1/2 and 2/2 do not.
 */
enum { LOCKED_CASES = 1000 };

/* Where the file system has no locks, running unguarded is better than not running. */
static gboolean lock_bytes(int fd, off_t start, off_t length)
{
    struct flock lock = {
        .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
    return fcntl(fd, F_SETLK, &lock) == 0 || (errno != EAGAIN && errno != EACCES);
}

static int open_lock(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!file_make_folder(folder, error))
        return -1;
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0)
        error_errno(error, ERROR_SYSTEM, "open", path);
    return fd;
}

gboolean claim_revision(const char *folder, const Revision *revision, int number, int count,
                        GError **error)
{
    const char *hash = source_hash(revision->name, strlen(revision->name));
    int fd = open_lock(folder, text_intern(".lock-%.16s", hash), error);
    if (fd < 0)
        return FALSE;
    gboolean is_claimed = count > 0 || lock_bytes(fd, 0, 0);
    for (int i = number - 1; count > 0 && is_claimed && i < MAX(LOCKED_CASES, count); i += count)
        is_claimed = lock_bytes(fd, i, 1);
    if (is_claimed)
        return TRUE;
    close(fd);
    error_input(error, "%s is being run by another pgverdict", revision_title(revision));
    return error_hint(error, "Wait for that one to end.");
}

gboolean claim_watch(const char *folder, const char *experiment,
                     void (*say)(const char *format, ...), GError **error)
{
    g_autofree char *of_database = g_path_get_dirname(folder);
    int own = open_lock(folder, ".lock-watch", error);
    int shared = own < 0 ? -1 : open_lock(of_database, ".lock-watch", error);
    if (shared < 0)
        return FALSE;
    if (!lock_bytes(own, 0, 0)) {
        error_input(error, "%s is being watched by another pgverdict", experiment);
        return error_hint(error, "That one will report what it finds.");
    }
    if (lock_bytes(shared, 0, 0))
        return TRUE;
    say("Waiting for another watch of this database to end.");
    return lockf(shared, F_LOCK, 0) == 0 || error_errno(error, ERROR_SYSTEM, "lock", of_database);
}
