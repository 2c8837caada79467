#include "base/tarball.h"

#include "base/error.h"
#include "base/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

struct Tarball {
    struct archive *handle;
    FILE *out; /* NULL in a trial */
    guint64 size, most;
    GError *error;
};

static la_ssize_t collect(struct archive *handle G_GNUC_UNUSED, void *data, const void *block,
                          size_t length)
{
    Tarball *tarball = data;
    tarball->size += length;
    if (tarball->out)
        fwrite(block, 1, length, tarball->out);
    return (la_ssize_t)length;
}

static void check(Tarball *tarball, la_ssize_t status)
{
    if (status < ARCHIVE_WARN && !tarball->error)
        error_system(&tarball->error, "could not make the archive: %s",
                     archive_error_string(tarball->handle));
}

Tarball *tarball_new(FILE *out, gint64 bytes)
{
    /*
     * A large archive gets gzip's level 1, which takes under half the time for a few more bytes. It
     * would not fit a mail anyway.
     */
    enum { LARGE_BYTES = 256 * 1024 * 1024 };
    const char *options =
        bytes > LARGE_BYTES ? "gzip:!timestamp,gzip:compression-level=1" : "gzip:!timestamp";
    Tarball *tarball = g_new(Tarball, 1);
    *tarball = (Tarball){.handle = archive_write_new(), .out = out, .most = G_MAXUINT64};
    check(tarball, archive_write_set_format_gnutar(tarball->handle));
    check(tarball, archive_write_add_filter_gzip(tarball->handle));
    check(tarball, archive_write_set_options(tarball->handle, options));
    check(tarball, archive_write_set_bytes_in_last_block(tarball->handle, 1));
    check(tarball, archive_write_open(tarball->handle, tarball, NULL, collect, NULL));
    return tarball;
}

Tarball *tarball_new_trial(gsize most)
{
    Tarball *tarball = tarball_new(NULL, 0);
    tarball->most = most;
    return tarball;
}

gboolean tarball_is_overfull(const Tarball *tarball)
{
    return tarball->size > tarball->most;
}

static void add_header(Tarball *tarball, const char *path, gint64 size, int permissions)
{
    enum { YEAR_2000 = 946684800 }; /* tar complains of a time of zero */
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_mode(entry, AE_IFREG | permissions);
    archive_entry_set_mtime(entry, YEAR_2000, 0);
    archive_entry_set_size(entry, size);
    check(tarball, archive_write_header(tarball->handle, entry));
    archive_entry_free(entry);
}

void tarball_add(Tarball *tarball, const char *path, const char *text)
{
    if (tarball_is_overfull(tarball))
        return;
    add_header(tarball, path, (gint64)strlen(text), text_after(text, "#!") ? 0755 : 0644);
    check(tarball, archive_write_data(tarball->handle, text, strlen(text)));
}

void tarball_add_file(Tarball *tarball, const char *path, FILE *contents)
{
    fseeko(contents, 0, SEEK_END);
    add_header(tarball, path, ftello(contents), 0644);
    fseeko(contents, 0, SEEK_SET);
    char block[64 * 1024];
    for (size_t length;
         !tarball_is_overfull(tarball) && (length = fread(block, 1, sizeof block, contents)) > 0;)
        check(tarball, archive_write_data(tarball->handle, block, length));
    if (ferror(contents) && !tarball->error)
        error_errno(&tarball->error, ERROR_SYSTEM, "read back", path);
}

gboolean tarball_finish(Tarball *tarball, GError **error)
{
    /* Closing would fill the rest of a member that was cut short with zeros. */
    if (tarball_is_overfull(tarball))
        archive_write_fail(tarball->handle);
    else
        check(tarball, archive_write_close(tarball->handle));
    if (tarball->error)
        g_propagate_error(error, g_error_copy(tarball->error));
    return !tarball->error;
}

void tarball_free(Tarball *tarball)
{
    archive_write_free(tarball->handle);
    g_clear_error(&tarball->error);
    g_free(tarball);
}
