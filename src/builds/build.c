#include "builds/build.h"

#include "base/archive.h"
#include "base/date.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "builds/cache.h"
#include "builds/compilation.h"
#include "builds/git.h"
#include "builds/recipe.h"

#include <glob.h>
#include <string.h>

struct Builder {
    const PlanBuild *how;
    char *cache;
    gboolean has_configure; /* the first tree has, which chooses the tool for all */
    GPtrArray *builds;
};

/* What was hashed is what is applied, even if the file changes in between. */
typedef struct {
    const char *name;
    char *text;
    gsize length;
} Patch;

struct SourceBuild {
    PlanVariant *variant;
    GPtrArray *patches;
    Recipe recipe;
    CacheEntry entry;
    char *tree, *log; /* in the entry's folder */
    int layout;
    CacheEntry base, unshuffled; /* the same without patches or layout, and without layout */
    gboolean keeps_objects, is_broken;
};

static void patch_free(gpointer patch)
{
    g_free(((Patch *)patch)->text);
    g_free(patch);
}

static void build_free(gpointer data)
{
    SourceBuild *build = data;
    build_cache_entry_clear(&build->entry);
    build_cache_entry_clear(&build->base);
    build_cache_entry_clear(&build->unshuffled);
    g_free(build->recipe.script);
    g_free(build->recipe.identity);
    g_free(build->tree);
    g_free(build->log);
    g_ptr_array_unref(build->patches);
    g_free(build);
}

Builder *builder_new(const PlanBuild *how, const char *cache)
{
    g_autofree char *usual = build_cache_usual_folder();
    Builder *builder = g_new(Builder, 1);
    *builder = (Builder){.how = how,
                         .cache = g_canonicalize_filename(cache ? cache : usual, NULL),
                         .builds = g_ptr_array_new_with_free_func(build_free)};
    return builder;
}

void builder_free(Builder *builder)
{
    g_ptr_array_unref(builder->builds);
    g_free(builder->cache);
    g_free(builder);
}

const char *builder_cache(const Builder *builder)
{
    return builder->cache;
}

static gboolean read_patch(SourceBuild *build, const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    Patch patch = {.name = archive_plain_name(name)};
    patch.text = archive_read_file(path, &patch.length, error);
    if (!patch.text)
        return FALSE;
    /* patch(1) accepts it, and HEAD would be measured against itself. */
    if (patch.length == 0) {
        g_free(patch.text);
        error_input(error, "the patch \"%s\" is empty", path);
        return error_hint(error,
                          "\"git diff\" leaves out staged changes; \"git diff HEAD\" has them.");
    }
    /* A series' wildcard takes in its cover letter too. */
    if (g_str_has_suffix(patch.name, "0000-cover-letter.patch") &&
        !strstr(patch.text, "\ndiff --git "))
        g_free(patch.text);
    else
        g_ptr_array_add(build->patches, g_memdup2(&patch, sizeof patch));
    return TRUE;
}

static gboolean read_patches(SourceBuild *build, const char *pattern, GError **error)
{
    if (g_file_test(pattern, G_FILE_TEST_EXISTS))
        return read_patch(build, pattern, error);
    glob_t found = {0};
    gboolean is_read = glob(pattern, 0, NULL, &found) == 0;
    if (!is_read)
        error_input(error, "there is no patch \"%s\"", pattern);
    for (size_t i = 0; is_read && i < found.gl_pathc; i++)
        is_read = read_patch(build, found.gl_pathv[i], error);
    globfree(&found);
    return is_read;
}

/* The programs find their libraries by the full path, so a cache that has moved is no use. */
static CacheEntry entry_for(const Builder *builder, const char *source, const Recipe *recipe)
{
    g_autofree char *inputs =
        g_strdup_printf("%s\n%s\n%s", source, builder->cache, recipe->identity);
    return build_cache_entry_for(builder->cache, inputs);
}

SourceBuild *builder_add(Builder *builder, PlanVariant *variant, int layout, GError **error)
{
    SourceBuild *build = g_new(SourceBuild, 1);
    *build = (SourceBuild){.variant = variant,
                           .layout = layout,
                           .patches = g_ptr_array_new_with_free_func(patch_free)};
    g_ptr_array_add(builder->builds, build);
    variant->commit = git_resolve(variant->git, variant->ref ? variant->ref : "HEAD", error);
    if (!variant->commit)
        return NULL;
    ARRAY_FOREACH(const char, pattern, variant->patches)
        if (!read_patches(build, pattern, error))
            return NULL;
    if (builder->builds->len == 1)
        builder->has_configure = git_has_file(variant->git, variant->commit, "configure");
    build->recipe = recipe_new(builder->how, variant->cflags, builder->has_configure);

    g_autoptr(GString) inputs = g_string_new(variant->commit);
    g_autoptr(GString) list = g_string_new(NULL);
    ARRAY_FOREACH(const Patch, patch, build->patches) {
        g_autofree char *digest = g_compute_checksum_for_data(
            G_CHECKSUM_SHA256, (const guchar *)patch->text, patch->length);
        g_string_append_printf(inputs, " %s", digest);
        g_string_append_printf(list, "%s%s %s", patch_index ? "\n" : "", patch->name, digest);
    }
    variant->patch_list = list->len ? text_intern_string(list->str) : NULL;
    build->base = entry_for(builder, variant->commit, &build->recipe);
    build->unshuffled = entry_for(builder, inputs->str, &build->recipe);
    if (!recipe_set_layout(&build->recipe, builder->how, layout, error))
        return NULL;
    build->entry = entry_for(builder, inputs->str, &build->recipe);
    build->tree = g_build_filename(build->entry.folder, "tree", NULL);
    build->log = g_build_filename(build->entry.folder, "build.log", NULL);
    return build;
}

gboolean build_is_base(const SourceBuild *build)
{
    return build->patches->len == 0 && build->layout == 1;
}

void build_keep_objects(SourceBuild *build, gboolean has_layouts)
{
    build->keeps_objects =
        build->recipe.is_configure && build->layout == 1 && (has_layouts || build_is_base(build));
}

gboolean build_is_cached(const SourceBuild *build)
{
    return build_cache_is_finished(&build->entry);
}

gboolean build_is_broken(const SourceBuild *build)
{
    return build->is_broken;
}

const char *build_log_path(const SourceBuild *build)
{
    return build->log;
}

static gboolean make_tree(const SourceBuild *build, GError **error)
{
    const PlanVariant *variant = build->variant;
    g_autofree char *copy = g_build_filename(build->entry.folder, "current.patch", NULL);
    if (!git_check_out(variant->git, variant->commit, build->tree, error))
        return FALSE;
    ARRAY_FOREACH(const Patch, patch, build->patches) {
        g_autoptr(GError) failure = NULL;
        if (!file_write(copy, patch->text, (gssize)patch->length, error))
            return FALSE;
        if (git_apply(build->tree, copy, &failure))
            continue;
        const char *lines = text_after_first(failure->message, "detail: ");
        g_autofree char *log = g_strdup_printf("%s: %s\n", patch->name, failure->message);
        file_write(build->log, log, -1, NULL);
        error_system(error, "%s does not apply to %.12s, for variant \"%s\"", patch->name,
                     variant->commit, variant->name);
        error_detail(error, "%s", lines ? lines : failure->message);
        return error_hint(error, "Rebase it, or name its base with --ref. The log is \"%s\".",
                          build->log);
    }
    return TRUE;
}

gboolean build_try_patches(SourceBuild *build, GError **error)
{
    if (build->patches->len == 0 || build->layout > 1 || build_is_cached(build))
        return TRUE;
    if (!build_cache_hold(&build->entry, error))
        return FALSE;
    gboolean applies = TRUE;
    if (!build_is_cached(build))
        applies = make_tree(build, error);
    file_remove_tree(build->tree);
    build_cache_release(&build->entry);
    return applies;
}

static gboolean compile(SourceBuild *build, const char *script, GError **error)
{
    g_autofree char *prefix = g_build_filename(build->entry.folder, "install", NULL);
    g_autofree char *what = g_strdup_printf("variant \"%s\"", build->variant->name);
    Compilation compilation = {
        .script = script, .tree = build->tree, .prefix = prefix, .log = build->log, .what = what};
    return compilation_run(&compilation, &build->is_broken, error);
}

static void remove_from_entry(const SourceBuild *build, const char *const *names)
{
    for (; *names; names++) {
        g_autofree char *path = g_build_filename(build->entry.folder, *names, NULL);
        file_remove_tree(path);
    }
}

/* Whatever goes wrong, a full build follows, and says it better. SOURCE is held against a clearing.
 */
static gboolean rebuild_from(SourceBuild *build, CacheEntry *source)
{
    g_autofree char *objects = g_build_filename(source->folder, "tree", NULL);
    if (!build->recipe.is_configure || text_equal(source->folder, build->entry.folder) ||
        !build_cache_is_finished(source) || !g_file_test(objects, G_FILE_TEST_IS_DIR) ||
        !build_cache_hold(source, NULL))
        return FALSE;
    g_autofree char *script =
        recipe_rebuild_script(objects, source == &build->unshuffled, build->layout);
    gboolean is_built = compile(build, script, NULL);
    build->is_broken = FALSE;
    build_cache_release(source);
    remove_from_entry(build, is_built ? WORDS("copy", "changes", "sources", "tree")
                                      : WORDS("copy", "changes", "sources", "install"));
    return is_built;
}

static gboolean build_tree(SourceBuild *build, GError **error)
{
    if (rebuild_from(build, &build->unshuffled) || rebuild_from(build, &build->base))
        return TRUE;
    return compile(build, build->recipe.script, error);
}

static json_t *describe(const SourceBuild *build)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Patch, patch, build->patches)
        g_ptr_array_add(names, (gpointer)patch->name);
    g_autofree char *patches = text_join(names, " ");
    return json_pack("{s:o, s:o, s:o, s:o}", "built", json_from_text(date_now()), "commit",
                     json_from_text(build->variant->commit), "patches", json_from_text(patches),
                     "recipe", json_from_text(build->recipe.identity));
}

gboolean build_make(SourceBuild *build, GError **error)
{
    if (!build_cache_hold(&build->entry, error))
        return FALSE;
    if (!build_is_cached(build)) {
        gboolean is_built = make_tree(build, error);
        if (is_built)
            is_built = build_tree(build, error);
        g_autofree char *makefile = g_build_filename(build->tree, "src/Makefile.global", NULL);
        if (!is_built || !build->keeps_objects || !g_file_test(makefile, G_FILE_TEST_EXISTS))
            file_remove_tree(build->tree);
        if (!is_built || !build_cache_finish(&build->entry, describe(build), error)) {
            build_cache_release(&build->entry);
            return FALSE;
        }
    }
    /* It becomes a fact of the variant, and outlives the builder. */
    const char *bindir = text_intern("%s/install/bin", build->entry.folder);
    PlanVariant *variant = build->variant;
    if (build->layout == 1) {
        variant->bindir = bindir;
        return TRUE;
    }
    if (!variant->layout_bindirs)
        variant->layout_bindirs = g_ptr_array_new();
    g_ptr_array_add(variant->layout_bindirs, (gpointer)bindir);
    return TRUE;
}
