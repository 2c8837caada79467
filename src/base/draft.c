#include "base/draft.h"

#include "base/error.h"

#include <fcntl.h>
#include <unistd.h>

FILE *scratch_open(GError **error)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "pgverdict-XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0) {
        error_errno(error, ERROR_SYSTEM, "create a scratch file in", g_get_tmp_dir());
        return NULL;
    }
    unlink(path);
    return fdopen(fd, "w+");
}

gboolean scratch_check(FILE *scratch, GError **error)
{
    if (fflush(scratch) == 0 && !ferror(scratch))
        return TRUE;
    error_errno(error, ERROR_SYSTEM, "write a scratch file in", g_get_tmp_dir());
    return error_hint(error, "TMPDIR may name a folder with more room.");
}

/*
 * g_file_replace() would not do, since it writes a new file under its final name from the first
 * byte.
 */
Draft *draft_open(const char *path, GError **error)
{
    g_autofree char *temporary = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS))
        temporary = g_strconcat(path, ".unfinished-XXXXXX", NULL);
    int fd = temporary ? g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666)
                       : open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0) {
        error_errno(error, ERROR_SYSTEM, "write", path);
        return NULL;
    }
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){
        .file = fdopen(fd, "w"), .path = g_strdup(path), .temporary = g_steal_pointer(&temporary)};
    return draft;
}

gboolean draft_finish(Draft *draft, GError **error)
{
    if (fflush(draft->file) != 0 || ferror(draft->file))
        return error_errno(error, ERROR_SYSTEM, "write", draft->path);
    if (!draft->temporary)
        return TRUE;
    if (fsync(fileno(draft->file)) != 0 || rename(draft->temporary, draft->path) != 0)
        return error_errno(error, ERROR_SYSTEM, "write", draft->path);
    g_clear_pointer(&draft->temporary, g_free);
    return TRUE;
}

void draft_free(Draft *draft)
{
    fclose(draft->file);
    if (draft->temporary)
        unlink(draft->temporary);
    g_free(draft->temporary);
    g_free(draft->path);
    g_free(draft);
}
