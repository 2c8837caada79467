#include "build/extensions.h"

#include "base/date.h"
#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/process.h"
#include "build/cache.h"
#include "build/compilation.h"
#include "build/recipe.h"

#include <string.h>
#include <sys/stat.h>

enum { ANSWER_SECONDS = 10, DEEPEST_FOLDER = 12, MOST_SOURCE_MEBIBYTES = 256 };

/* A file is read once, so the bytes that were hashed are built even if the file changes. */
typedef struct {
    char *path; /* in the tree */
    char *bytes;
    gsize length;
    gboolean is_program;
} SourceFile;

struct Extensions {
    const char *cache, *list;
    GPtrArray *files;
    gsize size;
};

static void source_file_free(gpointer data)
{
    SourceFile *file = data;
    g_free(file->path);
    g_free(file->bytes);
    g_free(file);
}

void extensions_free(Extensions *extensions)
{
    g_ptr_array_unref(extensions->files);
    g_free(extensions);
}

const char *extensions_list(const Extensions *extensions)
{
    return extensions->list;
}

/* Build products are not copied, since one made for another server would pass for up to date. */
static gboolean is_no_source(const char *name)
{
    return g_regex_match_simple(
        "^\\.|^pgverdict(\\.db|-runs)|^(results|tmp_check)$|(\\.(o|a|so|bc|dylib)|~)$", name,
        G_REGEX_RAW, 0);
}

/* Adds to PATHS, which owns them, the files below FOLDER, but for the names that it SKIPS. */
static void list_files(const char *folder, gboolean (*skips)(const char *name), int depth,
                       GPtrArray *paths)
{
    g_autoptr(GPtrArray) names = depth < DEEPEST_FOLDER ? file_list(folder, NULL) : NULL;
    ARRAY_FOREACH(const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (skips && skips(name))
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            list_files(path, skips, depth + 1, paths);
        else if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
}

/* Adds the module's files, and its line to LIST. */
static gboolean read_module(Extensions *extensions, const char *folder, GString *list,
                            GError **error)
{
    g_autofree char *name = g_path_get_basename(folder);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    list_files(folder, is_no_source, 0, paths);
    ARRAY_FOREACH(const char, path, paths) {
        SourceFile *file = g_new0(SourceFile, 1);
        g_ptr_array_add(extensions->files, file);
        /* The shell's * would pass over a name that starts with a dot. */
        file->path = g_strconcat("module-", name, path + strlen(folder), NULL);
        file->is_program = g_file_test(path, G_FILE_TEST_IS_EXECUTABLE);
        file->bytes = file_read(path, &file->length, error);
        if (!file->bytes)
            return FALSE;
        extensions->size += file->length;
        if (extensions->size / MEBIBYTE >= MOST_SOURCE_MEBIBYTES)
            return error_input(error, "the source in \"%s\" is larger than %d MiB", folder,
                               MOST_SOURCE_MEBIBYTES);
        g_autofree char *heading = g_strdup_printf("%s %zu\n", file->path, file->length);
        g_checksum_update(digest, (const guchar *)heading, -1);
        g_checksum_update(digest, (const guchar *)file->bytes, (gssize)file->length);
    }
    g_string_append_printf(list, "%s%s %s", list->len ? "\n" : "", name,
                           g_checksum_get_string(digest));
    return TRUE;
}

static gboolean has_makefile(const char *folder)
{
    for (const char *const *name = WORDS("Makefile", "GNUmakefile", "makefile"); *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return TRUE;
    }
    return FALSE;
}

Extensions *extensions_read(const Experiment *plan, const char *cache, GError **error)
{
    g_autoptr(Extensions) extensions = g_new(Extensions, 1);
    *extensions =
        (Extensions){.cache = cache, .files = g_ptr_array_new_with_free_func(source_file_free)};
    const Yaml *place = yaml_get(yaml_get(plan->tree->root, "build"), "extensions");
    g_autoptr(GString) list = g_string_new(NULL);
    ARRAY_FOREACH(const char, folder, plan->build.extensions) {
        if (!has_makefile(folder)) {
            yaml_error(place, error, "there is no Makefile in \"%s\"", folder);
            return NULL;
        }
        if (!read_module(extensions, folder, list, error))
            return NULL;
    }
    extensions->list = text_intern_string(list->str);
    return g_steal_pointer(&extensions);
}

/* BINDIR may also be the prefix, with the programs in its "bin". */
static char *find_program(const char *bindir, const char *name)
{
    g_autofree char *below = g_build_filename(bindir, "bin", "postgres", NULL);
    gboolean is_above = g_file_test(below, G_FILE_TEST_IS_EXECUTABLE);
    return g_build_filename(bindir, is_above ? "bin" : "", name, NULL);
}

/* What PG_CONFIG prints for OPTION; "" if it fails. */
static char *ask(const char *pg_config, const char *option)
{
    ProcessSpec spec = {.argv = WORDS(pg_config, option), .timeout = ANSWER_SECONDS};
    char *answer = process_capture(&spec, NULL, NULL);
    return answer ? g_strstrip(answer) : g_strdup("");
}

static gboolean is_same_file(const char *one, const char *other)
{
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

gboolean extensions_check(const PlanVariant *variant, const char *bindir, GError **error)
{
    if (!bindir)
        return error_input(error, "variant \"%s\" has no PostgreSQL to build extensions for",
                           variant->name);
    g_autofree char *pg_config = find_program(bindir, "pg_config");
    g_autofree char *pgxs = ask(pg_config, "--pgxs"),
                    *headers = ask(pg_config, "--includedir-server"),
                    *programs = ask(pg_config, "--bindir");
    g_autofree char *header = g_build_filename(headers, "postgres.h", NULL);
    if (!g_file_test(pgxs, G_FILE_TEST_EXISTS) || !g_file_test(header, G_FILE_TEST_EXISTS)) {
        error_input(error,
                    "variant \"%s\" cannot have extensions: \"%s\" lacks pg_config, PGXS "
                    "or the server's headers",
                    variant->name, bindir);
        return error_hint(error, "Install its development package, or build it with --git.");
    }
    g_autofree char *server = find_program(bindir, "postgres"),
                    *copied = g_build_filename(programs, "postgres", NULL);
    if (!is_same_file(server, copied))
        return error_input(error, "\"%s\" does not describe the server beside it", pg_config);
    return TRUE;
}

/* Its files' sizes and times go into the key, as the user may install over the same paths. */
static void append_installation(GString *inputs, const char *pg_config)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *option = WORDS("--bindir", "--pkglibdir", "--sharedir"); *option;
         option++) {
        g_autofree char *folder = ask(pg_config, *option);
        list_files(folder, NULL, 0, paths);
    }
    ARRAY_FOREACH(const char, path, paths) {
        struct stat status;
        if (stat(path, &status) == 0)
            g_string_append_printf(inputs, "\n%s %lld %lld", path, (long long)status.st_size,
                                   (long long)status.st_ctime);
    }
}

static gboolean write_tree(const Extensions *extensions, const char *tree, GError **error)
{
    ARRAY_FOREACH(const SourceFile, file, extensions->files) {
        g_autofree char *path = g_build_filename(tree, file->path, NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        if (!file_make_folder(folder, error) ||
            !file_write(path, file->bytes, (gssize)file->length, error))
            return FALSE;
        if (file->is_program && chmod(path, 0755) != 0)
            return error_errno(error, ERROR_SYSTEM, "set the mode of", path);
    }
    return TRUE;
}

static gboolean fill_entry(const Extensions *extensions, CacheEntry *entry, Recipe recipe,
                           ExtensionTarget target, gboolean *is_broken, GError **error)
{
    g_autofree char *tree = g_build_filename(entry->folder, "tree", NULL),
                    *prefix = g_build_filename(entry->folder, "install", NULL),
                    *log = g_build_filename(entry->folder, "build.log", NULL),
                    *what =
                        g_strdup_printf("the extensions for variant \"%s\"", target.variant->name);
    Compilation compilation = {
        .script = recipe.script, .tree = tree, .prefix = prefix, .log = log, .what = what};
    gboolean is_built = write_tree(extensions, tree, error);
    if (is_built)
        is_built = compilation_run(&compilation, is_broken, error);
    if (!is_built) {
        file_remove_tree(tree);
        return FALSE;
    }
    json_t *description =
        json_pack("{s:o, s:o, s:o, s:o}", "built", json_from_text(date_now()), "commit",
                  json_from_text(target.commit), "extensions", json_from_text(extensions->list),
                  "recipe", json_from_text(recipe.identity));
    return build_cache_finish(entry, description, error);
}

CachedBuild *extensions_install(const Extensions *extensions, ExtensionTarget target,
                                gboolean *is_broken, GError **error)
{
    if (!extensions_check(target.variant, target.bindir, error))
        return NULL;
    g_autofree char *pg_config = find_program(target.bindir, "pg_config");
    g_auto(Recipe) recipe = recipe_for_extensions(pg_config);
    g_autoptr(GString) inputs = g_string_new(extensions->list);
    g_string_append_printf(inputs, "\n%s\n%s", extensions->cache, recipe.identity);
    append_installation(inputs, pg_config);
    g_auto(CacheEntry) entry = build_cache_entry_for(extensions->cache, inputs->str);
    if (!build_cache_hold(&entry, error))
        return NULL;
    if (!build_cache_is_finished(&entry) &&
        !fill_entry(extensions, &entry, recipe, target, is_broken, error))
        return NULL;
    g_autofree char *programs = ask(pg_config, "--bindir");
    CachedBuild *build = cached_build_new(&entry, programs);
    ARRAY_FOREACH(const char, list, target.base ? target.base->link_lists : NULL)
        g_ptr_array_insert(build->link_lists, (gint)list_index, g_strdup(list));
    return build;
}
