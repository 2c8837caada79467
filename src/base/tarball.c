#include "base/tarball.h"

#include "base/error.h"
#include "base/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

struct Tarball {
    struct archive *handle;
    GByteArray *bytes;
    GError *error;
};

static la_ssize_t collect(struct archive *handle G_GNUC_UNUSED, void *bytes, const void *block,
                          size_t length)
{
    g_byte_array_append(bytes, block, length);
    return (la_ssize_t)length;
}

static void check(Tarball *tarball, la_ssize_t status)
{
    if (status < ARCHIVE_WARN && !tarball->error)
        error_system(&tarball->error, "could not make the archive: %s",
                     archive_error_string(tarball->handle));
}

Tarball *tarball_new(void)
{
    Tarball *tarball = g_new(Tarball, 1);
    *tarball = (Tarball){.handle = archive_write_new(), .bytes = g_byte_array_new()};
    check(tarball, archive_write_set_format_gnutar(tarball->handle));
    check(tarball, archive_write_add_filter_gzip(tarball->handle));
    check(tarball, archive_write_set_options(tarball->handle, "gzip:!timestamp"));
    check(tarball, archive_write_set_bytes_in_last_block(tarball->handle, 1));
    check(tarball, archive_write_open(tarball->handle, tarball->bytes, NULL, collect, NULL));
    return tarball;
}

void tarball_add(Tarball *tarball, const char *path, const char *text)
{
    enum { YEAR_2000 = 946684800 }; /* tar complains of a time of zero */
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_mode(entry, AE_IFREG | (text_after(text, "#!") ? 0755 : 0644));
    archive_entry_set_mtime(entry, YEAR_2000, 0);
    archive_entry_set_size(entry, (la_int64_t)strlen(text));
    check(tarball, archive_write_header(tarball->handle, entry));
    check(tarball, archive_write_data(tarball->handle, text, strlen(text)));
    archive_entry_free(entry);
}

GBytes *tarball_finish(Tarball *tarball, GError **error)
{
    check(tarball, archive_write_close(tarball->handle));
    archive_write_free(tarball->handle);
    GBytes *bytes = g_byte_array_free_to_bytes(tarball->bytes);
    if (tarball->error) {
        g_propagate_error(error, tarball->error);
        g_clear_pointer(&bytes, g_bytes_unref);
    }
    g_free(tarball);
    return bytes;
}
