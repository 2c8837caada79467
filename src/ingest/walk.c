#include "ingest/walk.h"

#include "base/archive.h"
#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "ingest/held_members.h"
#include "model/facts.h"
#include "model/manifest.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

struct Walker {
    WalkProgress progress;
    GHashTable *pipes; /* by path: the Stream that a listing has looked into */
    HeldMembers held;
};

typedef struct {
    Walker *walker;
    WalkVisit visit;
    gpointer visitor;
    WalkMode mode;
    GHashTable *folders_seen; /* so that a link cannot lead round in a circle */
} Walk;

/* A file of the file system, however many it holds. */
typedef struct {
    const Walk *walk;
    const char *name;
    guint64 size;
    Expansion expansion;
    const char *path;        /* NULL if it cannot be read again */
    GHashTable *run_folders; /* the interned names of those in it; NULL until it is surveyed */
    gboolean is_survey;      /* then nothing is visited */
} OuterFile;

Walker *walker_new(WalkProgress progress)
{
    Walker *walker = g_new(Walker, 1);
    *walker = (Walker){.progress = progress,
                       .pipes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                      (GDestroyNotify)stream_free),
                       .held = held_members_new()};
    return walker;
}

void walker_free(Walker *walker)
{
    g_hash_table_unref(walker->pipes);
    held_members_clear(&walker->held);
    g_free(walker);
}

static gboolean walk_entry(Walk *walk, const char *path, int depth, GError **error);
static gboolean walk_stream(OuterFile *file, Stream *stream, gboolean was_named, int layers,
                            GError **error);

/* The name of the member at PATH, or NULL for one that is passed over. */
static const char *member_name(const char *archive_name, const char *path)
{
    g_autoptr(GString) name = g_string_new(archive_name);
    g_auto(GStrv) parts = g_strsplit_set(path, "/\\", -1);
    for (char **part = parts; *part; part++) {
        if (!**part || text_equal(*part, ".") || text_equal(*part, ".."))
            continue;
        if (**part == '.' || text_equal(*part, "__MACOSX") || text_equal(*part, BUNDLE_LOGS) ||
            (part[1] && g_str_has_suffix(*part, UNFINISHED_SUFFIX)))
            return NULL;
        g_string_append_printf(name, "/%s", *part);
    }
    return text_intern_string(name->str);
}

static void count_packed(gpointer file, gsize bytes)
{
    ((OuterFile *)file)->expansion.packed += bytes;
}

/*
 * A run's logs may come before its manifest, so the run folders are found by a pass of their own.
 * Any fault in the file comes up again in the pass that reads it.
 */
static void survey(OuterFile *file)
{
    file->run_folders = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Stream) stream = file->path ? stream_open_file(file->path, file->name, NULL) : NULL;
    if (!stream)
        return;
    OuterFile again = {.walk = file->walk,
                       .name = file->name,
                       .run_folders = file->run_folders,
                       .is_survey = TRUE};
    stream_watch(stream, count_packed, &again);
    walk_stream(&again, stream, FALSE, 0, NULL);
}

/* The run folder that the member NAME lies in, at any depth; or NULL. */
static const char *run_folder_of(OuterFile *file, const char *name)
{
    /* Other archives are spared the survey. The harness's folders are called like 0001-head. */
    static GRegex *regex;
    if (!file->run_folders && g_regex_match(text_regex(&regex, "/\\d{4,}-[^/]*/"), name, 0, NULL))
        survey(file);
    g_autofree char *folder = g_strdup(name);
    for (char *slash; file->run_folders && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        const char *known = g_hash_table_lookup(file->run_folders, folder);
        if (known)
            return known;
    }
    return NULL;
}

static gboolean walk_member(OuterFile *file, Stream *member, int layers, GError **error)
{
    const char *name = stream_name(member), *last = strrchr(name, '/');
    if (!last)
        return walk_stream(file, member, FALSE, layers, error);
    gboolean is_manifest = text_equal(last + 1, MANIFEST_NAME);
    if (file->is_survey && is_manifest)
        g_hash_table_add(file->run_folders, (gpointer)text_intern_span(name, last - name));
    if (file->is_survey)
        return walk_stream(file, member, FALSE, layers, error);
    if (run_folder_of(file, name) || g_str_has_prefix(last + 1, EXECUTION_FILE_PREFIX)) {
        if (file->walk->mode == WALK_LISTING)
            return TRUE;
        return held_members_add(&file->walk->walker->held, member, error);
    }
    if (!is_manifest)
        return walk_stream(file, member, FALSE, layers, error);
    /* Its logs would pass for runs of their own. */
    error_at(error, name, 0, "a run folder cannot be read inside an archive %s",
             file->path ? "unless it has kept its name" : "that comes through a pipe");
    return error_hint(error, "Unpack the archive first.");
}

static gboolean walk_members(OuterFile *file, Archive *archive, const char *archive_name,
                             int layers, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autofree char *bundle = NULL; /* its folder, with the slash */
    for (const char *path; archive_next(archive, &path, error);) {
        if (!path)
            return TRUE;
        const char *name = member_name(archive_name, path);
        if (g_str_has_suffix(path, "/" BUNDLE_MARK)) {
            g_free(bundle);
            bundle = g_strndup(path, strlen(path) - strlen(BUNDLE_MARK));
        }
        const char *in_bundle = bundle ? text_after(path, bundle) : NULL;
        if (!name || (in_bundle && !text_equal(in_bundle, BUNDLE_RESULTS)))
            continue;
        if (!g_hash_table_add(seen, (gpointer)name)) {
            error_at(error, name, 0, "the archive has two members of this name");
            return error_hint(error, "Unpack the archive first.");
        }
        g_autoptr(Stream) member = archive_content(archive, name);
        if (!walk_member(file, member, layers, error))
            return FALSE;
    }
    return FALSE;
}

/* What follows an archive's last member may still show that its compression was cut short. */
static gboolean read_to_end(Stream *stream, GError **error)
{
    char unwanted[16384];
    gssize got;
    while ((got = stream_read(stream, unwanted, sizeof unwanted, error)) > 0)
        continue;
    return got == 0;
}

static gboolean walk_stream(OuterFile *file, Stream *stream, gboolean was_named, int layers,
                            GError **error)
{
    const char *name = stream_name(stream), *path;
    Packing packing;
    if (!archive_sniff(stream, &packing, error))
        return FALSE;
    if (packing == PACKING_NONE && file->is_survey)
        return TRUE;
    if (packing == PACKING_NONE)
        return file->walk->visit(file->walk->visitor,
                                 &(WalkEntry){.name = text_intern_string(name),
                                              .stream = stream,
                                              .was_named = was_named},
                                 error);
    if (layers == LIMIT_ARCHIVE_DEPTH)
        return error_at(error, name, 0, "archives and compression are nested more than %d deep",
                        LIMIT_ARCHIVE_DEPTH);
    g_autoptr(Archive) archive = archive_open(stream, packing, &file->expansion, error);
    if (!archive)
        return FALSE;
    if (archive_has_members(packing)) {
        if (!walk_members(file, archive, name, layers + 1, error))
            return FALSE;
        return read_to_end(stream, error);
    }
    g_autoptr(Stream) content = archive_content(archive, name);
    if (!archive_next(archive, &path, error))
        return FALSE;
    return walk_stream(file, content, was_named, layers + 1, error);
}

static void count_bytes(gpointer data, gsize bytes)
{
    OuterFile *file = data;
    count_packed(file, bytes);
    if (file->walk->walker->progress)
        file->walk->walker->progress(file->name, file->expansion.packed, file->size);
}

typedef struct {
    Stream *pipe;
    gsize offset;
} Preview;

/* Leaves what it reads in the pipe's look-ahead. */
static gssize read_preview(gpointer state, char *buffer, gsize size, GError **error)
{
    Preview *preview = state;
    if (preview->offset > LIMIT_DOCUMENT_BYTES) {
        error_at(error, stream_name(preview->pipe), 0,
                 "an archive in a pipe may have at most %d MiB", LIMIT_DOCUMENT_BYTES / MEBIBYTE);
        error_hint(error, "Give it as a file, or name its variants with --pattern.");
        return -1;
    }
    gsize length;
    const char *start = stream_peek(preview->pipe, preview->offset + size, &length, error);
    if (!start)
        return -1;
    size = length - preview->offset;
    memcpy(buffer, start + preview->offset, size);
    preview->offset = length;
    return (gssize)size;
}

static Stream *open_file(const Walk *walk, const char *path, const char *name, gboolean is_pipe,
                         GError **error)
{
    GHashTable *pipes = walk->walker->pipes;
    gpointer key = NULL, held = NULL;
    g_hash_table_steal_extended(pipes, path, &key, &held);
    g_free(key);
    Stream *stream = held ? held : stream_open_file(path, name, error);
    if (!stream || !is_pipe || walk->mode == WALK_READING)
        return stream;
    g_hash_table_insert(pipes, g_strdup(path), stream);
    return stream_new(name, read_preview, g_memdup2(&(Preview){.pipe = stream}, sizeof(Preview)),
                      g_free);
}

static gboolean visit_run_folders(const OuterFile *file, GError **error)
{
    const Walk *walk = file->walk;
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(file->run_folders), (GCompareFunc)text_compare_naturally);
    for (const GList *name = names; name; name = name->next) {
        WalkEntry entry = {
            .name = name->data, .is_run_folder = TRUE, .members = walk->walker->held.contents};
        if (!walk->visit(walk->visitor, &entry, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean walk_file(const Walk *walk, const char *path, const struct stat *status, int depth,
                          GError **error)
{
    g_autofree char *name = text_equal(path, "-") ? g_strdup(path) : file_relative_name(path);
    gboolean is_pipe = !S_ISREG(status->st_mode);
    g_autoptr(Stream) stream = open_file(walk, path, name, is_pipe, error);
    if (!stream)
        return FALSE;
    OuterFile file = {.walk = walk,
                      .name = name,
                      .size = is_pipe ? 0 : status->st_size,
                      .path = is_pipe ? NULL : path};
    stream_watch(stream, count_bytes, &file);
    gboolean is_ok = walk_stream(&file, stream, depth == 0, 0, error);
    g_autoptr(GHashTable) run_folders = file.run_folders;
    if (is_ok && run_folders)
        return visit_run_folders(&file, error);
    return is_ok;
}

/*
 * nftw() has no order and passes no data, and musl has no fts(), so the recursion is ours. The
 * order of the files becomes that of the runs.
 */
static gboolean walk_folder(Walk *walk, const char *path, int depth, GError **error)
{
    if (depth >= LIMIT_FOLDER_DEPTH)
        return error_at(error, path, 0, "folders are nested more than %d deep", LIMIT_FOLDER_DEPTH);
    /* An interrupted run is done again, even if it had got as far as its manifest. */
    if (depth > 0 && g_str_has_suffix(path, UNFINISHED_SUFFIX))
        return TRUE;
    g_autofree char *mark = g_build_filename(path, BUNDLE_MARK, NULL),
                    *results = g_build_filename(path, BUNDLE_RESULTS, NULL);
    if (g_file_test(mark, G_FILE_TEST_IS_REGULAR))
        return walk_entry(walk, results, depth + 1, error);
    g_autofree char *manifest = g_build_filename(path, MANIFEST_NAME, NULL);
    if (g_file_test(manifest, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *name = file_relative_name(path);
        return walk->visit(walk->visitor,
                           &(WalkEntry){.name = text_intern_string(name), .is_run_folder = TRUE},
                           error);
    }
    g_autoptr(GPtrArray) names = file_list(path, error);
    ARRAY_FOREACH(const char, name, names) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (*name != '.' && !walk_entry(walk, inner, depth + 1, error))
            return FALSE;
    }
    return names != NULL;
}

static gboolean walk_entry(Walk *walk, const char *path, int depth, GError **error)
{
    struct stat status = {0};
    gboolean is_stdin = depth == 0 && text_equal(path, "-");
    if (!is_stdin && stat(path, &status) != 0) {
        if (depth > 0 && g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            return TRUE;
        return error_errno(error, ERROR_INPUT, "read", path);
    }
    if (S_ISDIR(status.st_mode)) {
        char *id = g_strdup_printf("%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
        gboolean is_new = g_hash_table_add(walk->folders_seen, id);
        if (!is_new)
            return TRUE;
        return walk_folder(walk, path, depth, error);
    }
    /* An execution's file is read with each of its runs, also when a wildcard has named it. */
    g_autofree char *name = g_path_get_basename(path);
    if ((depth > 0 && !S_ISREG(status.st_mode)) || g_str_has_prefix(name, EXECUTION_FILE_PREFIX))
        return TRUE;
    return walk_file(walk, path, &status, depth, error);
}

gboolean walk_path(Walker *walker, const char *path, WalkMode mode, WalkVisit visit,
                   gpointer visitor, GError **error)
{
    g_autoptr(GHashTable) seen = text_table_new();
    Walk walk = {
        .walker = walker, .visit = visit, .visitor = visitor, .mode = mode, .folders_seen = seen};
    return walk_entry(&walk, path, 0, error);
}
