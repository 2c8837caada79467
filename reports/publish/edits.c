#include "reports/publish/edits.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "model/source.h"

#include <stdio.h>
#include <string.h>

#define LIST_NAME ".pgverdict-written"

static const char *entry_for(const char *path, const void *data, gsize length)
{
    g_autofree char *name = g_path_get_basename(path);
    return text_intern("%s %s\n", source_hash(data, length), name);
}

static gboolean move_aside(const char *path, EditsWarn warn, GError **error)
{
    const char *ending = strrchr(path, '.'), *aside = NULL;
    for (int n = 1; !aside || g_file_test(aside, G_FILE_TEST_EXISTS); n++)
        aside = text_intern("%.*s.edited-%d%s", (int)(ending - path), path, n, ending);
    if (rename(path, aside) != 0)
        return error_errno(error, ERROR_SYSTEM, "rename", path);
    warn("\"%s\" is not as pgverdict left it, so it is kept as \"%s\"", path, aside);
    return TRUE;
}

gboolean edits_write_file(const char *path, GBytes *bytes, EditsWarn warn, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path),
                    *list_path = g_build_filename(folder, LIST_NAME, NULL),
                    *listed = file_read(list_path, NULL, NULL);
    g_autoptr(GString) list = g_string_new(listed);
    gsize old_length = 0, length;
    const char *data = g_bytes_get_data(bytes, &length), *entry = entry_for(path, data, length);
    g_autofree char *old =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, &old_length, NULL) : NULL;
    if (old && old_length) {
        const char *old_entry = entry_for(path, old, old_length);
        gboolean is_untouched = g_string_replace(list, old_entry, "", 0) > 0 || old_entry == entry;
        if (!is_untouched && !move_aside(path, warn, error))
            return FALSE;
    }
    g_string_append(list, entry);
    return file_write(path, data, (gssize)length, error) &&
           file_write(list_path, list->str, (gssize)list->len, error);
}
