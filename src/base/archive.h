/* Compressed files and archives, read as streams. Nothing is written to the file system. */
#pragma once

#include "base/stream.h"

typedef enum {
    PACKING_NONE,
    PACKING_GZIP,
    PACKING_ZSTD,
    PACKING_XZ,
    PACKING_TAR,
    PACKING_ZIP,
} Packing;

/* The bytes read from one file, and the bytes that all its layers have unpacked to. */
typedef struct {
    guint64 packed, unpacked;
} Expansion;

typedef struct Archive Archive;

/* Tells from the first bytes of STREAM, without consuming them. */
gboolean archive_sniff(Stream *stream, Packing *packing, GError **error);

/* Whether there are members with names, and not just one compressed file. */
static inline gboolean archive_has_members(Packing packing)
{
    return packing == PACKING_TAR || packing == PACKING_ZIP;
}

/*
 * Opens the outermost layer of STREAM. Borrows STREAM and EXPANSION, whose `packed` the caller
 * keeps up to date.
 */
Archive *archive_open(Stream *stream, Packing packing, Expansion *expansion, GError **error);
void archive_close(Archive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_close)

/* Moves to the next file. *PATH is its path, valid until the next call, or NULL at the end. */
gboolean archive_next(Archive *archive, const char **path, GError **error);

/* The content of that file, valid until the next archive_next(). */
Stream *archive_content(Archive *archive, const char *name);

/* The BYTES of a file called NAME, decompressed if need be. An archive is refused. */
GString *archive_unpack(const char *name, const char *bytes, gsize size, GError **error);

/* NAME without the extension of a compressed file, interned. */
const char *archive_plain_name(const char *name);
