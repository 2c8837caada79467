#include "ingest/held_members.h"

#include "base/error.h"
#include "base/limits.h"

static void content_free(gpointer content)
{
    g_string_free(content, TRUE);
}

HeldMembers held_members_new(void)
{
    return (HeldMembers){.contents =
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, content_free)};
}

void held_members_clear(HeldMembers *held)
{
    g_clear_pointer(&held->contents, g_hash_table_unref);
}

gboolean held_members_add(HeldMembers *held, Stream *member, GError **error)
{
    GString *content = g_string_new(NULL);
    g_hash_table_insert(held->contents, g_strdup(stream_name(member)), content);
    char block[16384];
    gssize got;
    while ((got = stream_read(member, block, sizeof block, error)) > 0) {
        held->bytes += got;
        if (held->bytes > LIMIT_HELD_BYTES) {
            error_at(error, stream_name(member), 0,
                     "run folders inside archives may have at most %d MiB",
                     LIMIT_HELD_BYTES / MEBIBYTE);
            return error_hint(error, "Unpack the archive first.");
        }
        g_string_append_len(content, block, got);
    }
    return got == 0;
}
