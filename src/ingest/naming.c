#include "ingest/naming.h"

#include "base/archive.h"
#include "base/text.h"
#include "model/names.h"

#include <string.h>

const char *naming_stem(const char *path)
{
    g_autofree char *name = g_path_get_basename(text_equal(path, "-") ? "stdin" : path);
    for (char *dot; (dot = strrchr(name, '.')) && dot > name;) {
        gboolean is_wrapper = text_find_word(dot + 1, WORDS("gz", "zst", "xz", "bz2")) >= 0;
        if (!is_wrapper &&
            (strlen(dot + 1) > 6 || dot[1 + strspn(dot + 1, G_CSET_a_2_z G_CSET_A_2_Z)]))
            break;
        *dot = '\0';
        if (!is_wrapper)
            break;
    }
    return text_intern_string(name);
}

/* The name of the folder that an archive stands for, or NULL if NAME is not an archive's. */
static const char *archive_stem(const char *name)
{
    if (text_equal(name, "-"))
        return text_intern_string("stdin");
    name = archive_plain_name(name);
    const char *dot = strrchr(name, '.');
    return dot && dot > name &&
                   text_find_word(dot + 1, WORDS("tar", "tgz", "txz", "tzst", "zip")) >= 0
               ? text_intern_span(name, dot - name)
               : NULL;
}

/* The parts of PATH without run numbers, the last without its extension. */
static GPtrArray *split_path(const char *path, int *number)
{
    GPtrArray *parts = g_ptr_array_new();
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    for (char **name = names; *name; name++) {
        int found;
        gboolean is_file = !name[1];
        const char *stem = is_file ? naming_stem(*name) : archive_stem(*name);
        /* head.tar.gz/head/ is one folder, not two. */
        if (!is_file && stem && name[2] && text_equal(name[1], stem))
            continue;
        stem = stem ? stem : *name;
        const char *rest = name_without_run_number(stem, &found);
        /* A folder called "8" or "pg_16" is more likely a case or a build than a run. */
        if (!is_file && (*rest || g_ascii_isdigit(*stem))) {
            rest = text_intern_string(stem);
            found = 0;
        }
        if (found)
            *number = found;
        if (*rest)
            g_ptr_array_add(parts, (gpointer)rest);
    }
    return parts;
}

static guint count_shared_parts(const GPtrArray *splits)
{
    const GPtrArray *first = splits->pdata[0];
    guint shared = first->len;
    ARRAY_FOREACH(const GPtrArray, parts, splits) {
        guint same = 0;
        while (same < shared && same + 1 < parts->len && parts->pdata[same] == first->pdata[same])
            same++;
        shared = same;
    }
    return shared;
}

/* Whether the files' own names, and not their folders, say which side they are. */
static gboolean files_name_the_sides(const GPtrArray *splits, guint shared)
{
    gboolean in_file = FALSE, files_differ = FALSE;
    const GPtrArray *first = splits->pdata[0];
    ARRAY_FOREACH(const GPtrArray, parts, splits) {
        if (parts->len == 0)
            continue;
        if (parts->len > shared + 1 && name_is_baseline(parts->pdata[shared]))
            return FALSE;
        in_file |= name_is_baseline(parts->pdata[parts->len - 1]);
        files_differ |= parts->pdata[parts->len - 1] != array_at(first, first->len - 1);
    }
    return in_file && files_differ;
}

/* pub_1.log, pub_2.log and sub_1.log in one variant's folder are two series of runs, not one. */
static gboolean has_several_series(const GPtrArray *splits, const GPtrArray *paths,
                                   GHashTable *places, guint shared)
{
    g_autoptr(GHashTable) stems = g_hash_table_new(NULL, NULL); /* by variant */
    ARRAY_FOREACH(const GPtrArray, parts, splits) {
        const Placement *place = g_hash_table_lookup(places, paths->pdata[parts_index]);
        if (parts->len < shared + 2 || !place->number)
            continue;
        const char *other = g_hash_table_lookup(stems, parts->pdata[shared]);
        if (other && other != parts->pdata[parts->len - 1])
            return TRUE;
        g_hash_table_insert(stems, parts->pdata[shared], parts->pdata[parts->len - 1]);
    }
    return FALSE;
}

/* Whether some folder holds more than one name. If none does, folders tell no cases apart. */
static gboolean folders_hold_several(const GPtrArray *splits)
{
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL); /* by innermost folder */
    ARRAY_FOREACH(const GPtrArray, parts, splits) {
        gpointer folder = array_at(parts, parts->len - 2), name = array_at(parts, parts->len - 1);
        if (g_hash_table_contains(names, folder) && g_hash_table_lookup(names, folder) != name)
            return TRUE;
        g_hash_table_insert(names, folder, name);
    }
    return FALSE;
}

GHashTable *naming_place_files(const GPtrArray *paths)
{
    GHashTable *places = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GPtrArray) splits = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    ARRAY_FOREACH(const char, path, paths) {
        Placement *place = g_new0(Placement, 1);
        g_ptr_array_add(splits, split_path(path, &place->number));
        g_hash_table_insert(places, (gpointer)text_intern_string(path), place);
    }
    if (paths->len == 0)
        return places;

    guint shared = count_shared_parts(splits);
    gboolean by_file = files_name_the_sides(splits, shared);
    gboolean labels_folders = !by_file || folders_hold_several(splits);
    gboolean labels_files = !by_file && has_several_series(splits, paths, places, shared);
    ARRAY_FOREACH(const GPtrArray, parts, splits) {
        const char *path = paths->pdata[parts_index];
        Placement *place = g_hash_table_lookup(places, path);
        if (parts->len == 0) {
            place->variant = naming_stem(path);
            continue;
        }
        place->variant = parts->pdata[by_file ? parts->len - 1 : shared];
        const char *folder = NULL;
        for (guint i = by_file ? shared : shared + 1; labels_folders && i + 1 < parts->len; i++)
            folder =
                folder ? text_intern("%s/%s", folder, (char *)parts->pdata[i]) : parts->pdata[i];
        place->labels = labels_with(NULL, "folder", folder);
        if (labels_files && parts->len > shared + 1) {
            g_autoptr(GString) stem = g_string_new(parts->pdata[parts->len - 1]);
            g_string_replace(stem, place->variant, "", 1);
            place->labels =
                labels_with(place->labels, "file", g_strstrip(g_strdelimit(stem->str, "-_", ' ')));
        }
    }
    return places;
}
