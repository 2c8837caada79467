#include "base/archive.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <string.h>
#include <zlib.h>

enum { BLOCK_BYTES = 64 * 1024, TAR_HEADER_BYTES = 512, TAR_SUM_AT = 148, TAR_SUM_BYTES = 8 };

struct Archive {
    struct archive *handle;
    Stream *stream;
    Packing packing;
    Expansion *expansion;
    char *path; /* of the file that is being read */
    gboolean is_in_file;
    GError *failure;     /* of the stream underneath */
    guint32 crc, length; /* of what a gzip file has expanded to */
    guint64 trailer;     /* the last eight bytes read, where gzip states its CRC and length */
    char block[BLOCK_BYTES];
};

/*
 * A tar is recognised by its checksum, since the oldest have no magic and a text may well say
 * "ustar".
 */
static gboolean is_tar_header(const char *start, gsize length)
{
    if (length < TAR_HEADER_BYTES || !memchr(start, '\0', TAR_HEADER_BYTES))
        return FALSE;
    guint64 sum = 0;
    for (int i = 0; i < TAR_HEADER_BYTES; i++)
        sum += i >= TAR_SUM_AT && i < TAR_SUM_AT + TAR_SUM_BYTES ? ' ' : (guchar)start[i];
    g_autofree char *stated = g_strndup(start + TAR_SUM_AT, TAR_SUM_BYTES);
    return g_ascii_strtoull(stated, NULL, 8) == sum;
}

gboolean archive_sniff(Stream *stream, Packing *packing, GError **error)
{
    static const struct {
        const char *magic;
        Packing packing;
    } magics[] = {
        {"\x1f\x8b\x08", PACKING_GZIP},     {"\x28\xb5\x2f\xfd", PACKING_ZSTD},
        {"\x50\x2a\x4d\x18", PACKING_ZSTD}, /* as pzstd starts */
        {"\3757zXZ", PACKING_XZ},           {"PK\x03\x04", PACKING_ZIP},
    };
    gsize length;
    const char *start = stream_peek(stream, TAR_HEADER_BYTES, &length, error);
    if (!start)
        return FALSE;
    *packing = is_tar_header(start, length) ? PACKING_TAR : PACKING_NONE;
    for (size_t i = 0; i < G_N_ELEMENTS(magics); i++)
        if (length >= strlen(magics[i].magic) &&
            memcmp(start, magics[i].magic, strlen(magics[i].magic)) == 0)
            *packing = magics[i].packing;
    return TRUE;
}

static la_ssize_t read_packed(struct archive *handle, void *data, const void **block)
{
    Archive *archive = data;
    *block = archive->block;
    gssize got = archive->failure
                     ? -1
                     : stream_read(archive->stream, archive->block, BLOCK_BYTES, &archive->failure);
    if (got < 0)
        archive_set_error(handle, EIO, "read failed");
    for (gssize i = MAX(got - 8, 0); i < got; i++)
        archive->trailer = archive->trailer >> 8 | (guint64)(guchar)archive->block[i] << 56;
    return got;
}

static gboolean fail(const Archive *archive, const char *reason, GError **error)
{
    if (archive->failure) {
        g_propagate_error(error, g_error_copy(archive->failure));
        return FALSE;
    }
    error_at(error, stream_name(archive->stream), 0,
             "could not unpack the file, which may be cut short or damaged");
    reason = reason ? reason : archive_error_string(archive->handle);
    if (reason)
        error_detail(error, "%s.", reason);
    return FALSE;
}

/*
 * Enables only the format that was recognised. With all enabled, libarchive takes some logs for
 * mtree files.
 */
static int enable(struct archive *handle, Packing packing)
{
    if (packing == PACKING_TAR)
        return archive_read_support_format_tar(handle);
    if (packing == PACKING_ZIP)
        return archive_read_support_format_zip_streamable(handle);
    archive_read_support_format_empty(handle);
    archive_read_support_format_raw(handle);
    if (packing == PACKING_GZIP)
        return archive_read_support_filter_gzip(handle);
    if (packing == PACKING_ZSTD)
        return archive_read_support_filter_zstd(handle);
    return archive_read_support_filter_xz(handle);
}

Archive *archive_open(Stream *stream, Packing packing, Expansion *expansion, GError **error)
{
    g_autoptr(Archive) archive = g_new0(Archive, 1);
    archive->handle = archive_read_new();
    archive->stream = stream;
    archive->packing = packing;
    archive->expansion = expansion;
    /* A warning means that libarchive would run a program, and importing never does. */
    if (enable(archive->handle, packing) != ARCHIVE_OK)
        error_at(error, stream_name(stream), 0, "this system's libarchive lacks the compression");
    else if (archive_read_open(archive->handle, archive, NULL, read_packed, NULL) != ARCHIVE_OK)
        fail(archive, NULL, error);
    else if (!archive_has_members(packing) && archive_filter_count(archive->handle) < 2)
        fail(archive, "Its header is incomplete", error);
    /* libarchive unwraps layers of one kind by itself, and counts the plain bytes as one more. */
    else if (archive_filter_count(archive->handle) > LIMIT_ARCHIVE_DEPTH + 1)
        error_at(error, stream_name(stream), 0,
                 "archives and compression are nested more than %d deep", LIMIT_ARCHIVE_DEPTH);
    else
        return g_steal_pointer(&archive);
    return NULL;
}

void archive_close(Archive *archive)
{
    archive_read_free(archive->handle);
    g_clear_error(&archive->failure);
    g_free(archive->path);
    g_free(archive);
}

/*
 * libarchive ignores gzip's checksum. A trailer with another length may be padding, or belong to
 * the last of several gzip files in a row, so it proves nothing.
 */
static gboolean check_gzip(Archive *archive, const char *bytes, gsize length, GError **error)
{
    archive->crc = crc32_z(archive->crc, (const Bytef *)bytes, length);
    archive->length += length;
    gboolean is_own_trailer = length == 0 && archive->trailer >> 32 == archive->length &&
                              archive_filter_count(archive->handle) <= 2;
    if (is_own_trailer && (guint32)archive->trailer != archive->crc)
        return fail(archive, "Its checksum is wrong", error);
    return TRUE;
}

static gssize read_content(gpointer data, char *buffer, gsize size, GError **error)
{
    Archive *archive = data;
    la_ssize_t got = archive->is_in_file ? archive_read_data(archive->handle, buffer, size) : 0;
    if (got < 0 || archive->failure) {
        fail(archive, NULL, error);
        return -1;
    }
    if (archive->packing == PACKING_GZIP && !check_gzip(archive, buffer, got, error))
        return -1;
    archive->is_in_file = got > 0;
    Expansion *expansion = archive->expansion;
    expansion->unpacked += got;
    if (expansion->unpacked <= LIMIT_FREE_EXPANSION_BYTES + LIMIT_EXPANSION * expansion->packed)
        return got;
    error_at(error, stream_name(archive->stream), 0,
             "the file expands to more than %d times its size", LIMIT_EXPANSION);
    error_hint(error, "If it does hold results, unpack it first.");
    return -1;
}

Stream *archive_content(Archive *archive, const char *name)
{
    return stream_new(name, read_content, archive, NULL);
}

/*
 * Reads the rest of the current file. Unlike skipping, that counts towards the limit and verifies
 * checksums.
 */
static gboolean finish_file(Archive *archive, GError **error)
{
    char unwanted[16384];
    while (archive->is_in_file)
        if (read_content(archive, unwanted, sizeof unwanted, error) < 0)
            return FALSE;
    return TRUE;
}

/* libarchive converts names to the thread's locale, and loses those that "C" cannot spell. */
static int read_header(Archive *archive, struct archive_entry **entry)
{
    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
    g_clear_pointer(&archive->path, g_free);
    locale_t before = uselocale(utf8);
    int status = archive_read_next_header(archive->handle, entry);
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN)
        archive->path = g_strdup(archive_entry_pathname(*entry));
    uselocale(before);
    return status;
}

/* libarchive accepts a tar that stops between two members, although more may have followed. */
static gboolean check_end(Archive *archive, GError **error)
{
    if (archive->failure ||
        (archive->packing == PACKING_TAR &&
         archive_filter_bytes(archive->handle, 0) == archive_read_header_position(archive->handle)))
        return fail(archive, "The mark that ends an archive is missing", error);
    return TRUE;
}

gboolean archive_next(Archive *archive, const char **path, GError **error)
{
    while (finish_file(archive, error)) {
        struct archive_entry *entry;
        int status = read_header(archive, &entry);
        *path = archive->path;
        if (status == ARCHIVE_EOF)
            return check_end(archive, error);
        if (!*path)
            return fail(archive, NULL, error);
        archive->is_in_file = TRUE;
        if (archive_entry_filetype(entry) == AE_IFREG || archive_entry_hardlink(entry))
            return TRUE;
    }
    return FALSE;
}

static GString *read_unpacked(Stream *stream, Expansion *expansion, int layers, GError **error)
{
    const char *name = stream_name(stream), *unused;
    Packing packing;
    if (!archive_sniff(stream, &packing, error))
        return NULL;
    if (packing == PACKING_NONE)
        return stream_read_all(stream, error);
    if (layers == LIMIT_ARCHIVE_DEPTH) {
        error_at(error, name, 0, "compression is nested more than %d deep", LIMIT_ARCHIVE_DEPTH);
        return NULL;
    }
    if (archive_has_members(packing)) {
        error_at(error, name, 0, "this is an archive, not a single file");
        error_hint(error, "Unpack it first.");
        return NULL;
    }
    g_autoptr(Archive) archive = archive_open(stream, packing, expansion, error);
    if (!archive || !archive_next(archive, &unused, error))
        return NULL;
    g_autoptr(Stream) content = archive_content(archive, name);
    return read_unpacked(content, expansion, layers + 1, error);
}

GString *archive_unpack(const char *name, const char *bytes, gsize size, GError **error)
{
    g_autoptr(Stream) stream = stream_open_memory(name, bytes, size);
    return read_unpacked(stream, &(Expansion){.packed = size}, 0, error);
}

const char *archive_plain_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && text_find_word(dot + 1, WORDS("gz", "zst", "xz")) >= 0
               ? text_intern_span(name, dot - name)
               : text_intern_string(name);
}
