/* A file that figures came from. */
#pragma once

#include <glib.h>

typedef struct Source {
    const char *name;   /* a relative path, or "-" */
    const char *format; /* the importer's name */
    /* What the user said of it, such as its variant. One file may be imported under several. */
    const char *context;
    gint64 size;
    const char *hash;         /* XXH3-128 in hexadecimal; NULL until all of it is read */
    const char *opening_hash; /* the same of its first 64 KiB */
    GBytes *packed;           /* its bytes, compressed; NULL if they are not kept */
    GBytes *opening;          /* its first bytes, if it was just read and is not kept */
    /* Set if this is only a name that another source, such as an export, cites for its figures. */
    const struct Source *cited_in;
} Source;

/*
 * Ends the context of a bundle or a CSV export, which says less about its runs than their original
 * sources do.
 */
#define SOURCE_ABRIDGED " (abridged)"

static inline gboolean source_is_abridged(const Source *source)
{
    return source->context && g_str_has_suffix(source->context, SOURCE_ABRIDGED);
}

/* Works out a source's size and hashes while its bytes go by. */
typedef struct SourceRecorder SourceRecorder;

/* The bytes are kept if there are no more than MOST_KEPT of them. */
SourceRecorder *source_recorder_new(gsize most_kept);
/* Lowers that limit, once the format is known. */
void source_recorder_limit(SourceRecorder *recorder, gsize most_kept);
void source_recorder_add(gpointer recorder, const char *bytes, gsize length);
/* Gives SOURCE its size, hashes and bytes, unless it has them. */
void source_recorder_finish(SourceRecorder *recorder, Source *source);
void source_recorder_free(SourceRecorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceRecorder, source_recorder_free)

/* Two files smaller than this, such as files of one rounded figure, can be equal by chance. */
enum { SOURCE_TELLING_BYTES = 64 };

/* As much of the start of the source as is in memory, or NULL. */
GBytes *source_known_bytes(const Source *source);

/* Whether SOURCE, with those KNOWN bytes, is EARLIER with more at its end. */
gboolean source_extends(const Source *source, GBytes *known, const Source *earlier);

/* The original bytes, or NULL if they were not kept. */
GBytes *source_bytes(const Source *source);

/* The hash that sources use, interned. */
const char *source_hash(const void *data, gsize length);
