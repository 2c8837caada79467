#include "model/source.h"

#include "base/compress.h"
#include "base/limits.h"
#include "base/text.h"

#include <xxhash.h>

/* Where the library has them, this swaps in the versions that use AVX2. */
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#endif

enum { OPENING_BYTES = 64 * 1024 };

struct SourceRecorder {
    XXH3_state_t *state;
    GByteArray *kept; /* everything, or only the opening once there is too much */
    gsize size, most_kept;
};

static const char *hash_text(XXH128_hash_t hash)
{
    return text_intern("%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", (guint64)hash.high64,
                       (guint64)hash.low64);
}

const char *source_hash(const void *data, gsize length)
{
    return hash_text(XXH3_128bits(data, length));
}

SourceRecorder *source_recorder_new(gsize most_kept)
{
    SourceRecorder *recorder = g_new(SourceRecorder, 1);
    *recorder = (SourceRecorder){
        .state = XXH3_createState(), .kept = g_byte_array_new(), .most_kept = most_kept};
    XXH3_128bits_reset(recorder->state);
    return recorder;
}

void source_recorder_limit(SourceRecorder *recorder, gsize most_kept)
{
    recorder->most_kept = MIN(recorder->most_kept, most_kept);
}

void source_recorder_add(gpointer data, const char *bytes, gsize length)
{
    SourceRecorder *recorder = data;
    XXH3_128bits_update(recorder->state, bytes, length);
    recorder->size += length;
    if (recorder->size <= recorder->most_kept || recorder->kept->len < OPENING_BYTES)
        g_byte_array_append(recorder->kept, (const guint8 *)bytes, length);
}

void source_recorder_finish(SourceRecorder *recorder, Source *source)
{
    if (source->hash)
        return;
    const GByteArray *kept = recorder->kept;
    source->size = (gint64)recorder->size;
    source->hash = hash_text(XXH3_128bits_digest(recorder->state));
    source->opening_hash = source_hash(kept->data, MIN(kept->len, OPENING_BYTES));
    if (recorder->size == 0 || recorder->most_kept == 0)
        return;
    if (recorder->size <= recorder->most_kept)
        source->packed = compress_bytes(kept->data, kept->len);
    else
        source->opening = g_bytes_new(kept->data, MIN(kept->len, OPENING_BYTES));
}

void source_recorder_free(SourceRecorder *recorder)
{
    XXH3_freeState(recorder->state);
    g_byte_array_unref(recorder->kept);
    g_free(recorder);
}

GBytes *source_bytes(const Source *source)
{
    return source->packed ? compress_expand(source->packed, LIMIT_KEPT_SOURCE_BYTES) : NULL;
}

GBytes *source_known_bytes(const Source *source)
{
    return source->opening ? g_bytes_ref(source->opening) : source_bytes(source);
}

gboolean source_extends(const Source *source, GBytes *known, const Source *earlier)
{
    if (source->size <= earlier->size)
        return FALSE;
    if (earlier->size >= OPENING_BYTES && source->opening_hash != earlier->opening_hash)
        return FALSE;
    if (known && (gint64)g_bytes_get_size(known) >= earlier->size)
        return source_hash(g_bytes_get_data(known, NULL), earlier->size) == earlier->hash;
    /*
     * The source was too large to keep, so equal openings are taken as proof. Such files are logs
     * with timestamps, and two different runs never start alike for that long.
     */
    return earlier->size >= OPENING_BYTES;
}
