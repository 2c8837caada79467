#include "build/builder.h"

#include "base/date.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "build/base_commit.h"
#include "build/compilation.h"
#include "build/git.h"
#include "build/impact.h"
#include "build/patch_files.h"
#include "build/recipe.h"
#include "build/tree.h"
#include "build/tree_paths.h"

#include <string.h>

struct Builder {
    const PlanBuild *how;
    char *cache;
    gboolean has_configure; /* of the first variant's tree, which chooses the tool for all */
    GPtrArray *builds;
};

struct SourceBuild {
    const Builder *builder;
    const PlanVariant *variant;
    BuildIdentity identity;
    GPtrArray *patches;
    Recipe recipe;

    /* These change with the layout: */
    int layout;
    CacheEntry entry;
    char *tree, *log; /* in the entry's folder */
};

static void clear_entry(SourceBuild *build)
{
    build_cache_entry_clear(&build->entry);
    g_free(build->tree);
    g_free(build->log);
}

static void source_build_free(gpointer data)
{
    SourceBuild *build = data;
    clear_entry(build);
    recipe_clear(&build->recipe);
    g_ptr_array_unref(build->patches);
    g_free(build);
}

Builder *builder_new(const PlanBuild *how, const char *cache)
{
    Builder *builder = g_new(Builder, 1);
    *builder = (Builder){.how = how,
                         .cache = build_cache_folder(cache),
                         .builds = g_ptr_array_new_with_free_func(source_build_free)};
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

/*
 * The entry for the build's commit with its first COUNT patches. The key has the cache's own path,
 * since programs find their libraries by absolute paths.
 */
static CacheEntry entry_for(const SourceBuild *build, guint count, int layout)
{
    const char *cache = build->builder->cache;
    g_autoptr(GString) inputs = g_string_new(build->identity.commit);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(inputs, " %s", ((const Patch *)build->patches->pdata[i])->digest);
    g_string_append_printf(inputs, "\n%s\n%s\nlayout %d", cache, build->recipe.identity, layout);
    return build_cache_entry_for(cache, inputs->str);
}

void source_build_set_layout(SourceBuild *build, int layout)
{
    clear_entry(build);
    build->layout = layout;
    build->entry = entry_for(build, build->patches->len, layout);
    build->tree = g_build_filename(build->entry.folder, "tree", NULL);
    build->log = g_build_filename(build->entry.folder, "build.log", NULL);
}

SourceBuild *builder_add(Builder *builder, const PlanVariant *variant, const char *ref,
                         GError **error)
{
    SourceBuild *build = g_new(SourceBuild, 1);
    *build = (SourceBuild){.builder = builder, .variant = variant, .patches = patches_new()};
    g_ptr_array_add(builder->builds, build);
    const char *commit = git_resolve(variant->git, ref ? ref : "HEAD", error);
    if (!commit)
        return NULL;
    ARRAY_FOREACH(const char, pattern, variant->patches)
        if (!patch_files_read(pattern, build->patches, error))
            return NULL;
    if (builder->builds->len == 1)
        builder->has_configure = git_has_file(variant->git, commit, "configure");
    build->recipe = recipe_new(builder->how, variant->cflags, builder->has_configure);

    const char *recipe = build->recipe.identity;
    build->identity = (BuildIdentity){.commit = commit,
                                      .patches = patches_describe(build->patches),
                                      .recipe = source_hash(recipe, strlen(recipe)),
                                      .flavour = text_intern_string(FLAVOUR_PLAIN)};
    source_build_set_layout(build, 1);
    return build;
}

BuildIdentity source_build_identity(const SourceBuild *build)
{
    return build->identity;
}

gboolean source_build_is_base(const SourceBuild *build)
{
    return build->patches->len == 0;
}

gboolean source_build_is_cached(const SourceBuild *build)
{
    return build_cache_is_finished(&build->entry);
}

const char *source_build_log(const SourceBuild *build)
{
    return build->log;
}

static gboolean check_out(const SourceBuild *build, GError **error)
{
    const char *commit = build->identity.commit;
    PatchSeries series = {build->variant->name, build->patches};
    return git_check_out(build->variant->git, commit, build->tree, error) &&
           apply_series(build->tree, commit, &series, NULL, error);
}

gboolean source_build_try_patches(SourceBuild *build, GError **error)
{
    if (source_build_is_base(build) || source_build_is_cached(build))
        return TRUE;
    PatchSeries series = {build->variant->name, build->patches};
    g_auto(Base) base = {0};
    return base_check(build->variant->git, build->identity.commit, &series, 1, &base, error);
}

/* Checks out the patched tree, and returns its GitChanges, whose paths it also writes down. */
static GPtrArray *check_out_changes(const SourceBuild *build, GError **error)
{
    g_autoptr(GPtrArray) changes = check_out(build, error) ? git_changes(build->tree, error) : NULL;
    if (!changes)
        return NULL;
    g_autoptr(GString) list = g_string_new(NULL);
    ARRAY_FOREACH(const GitChange, change, changes)
        g_string_append_printf(list, "%s\n", change->path);
    g_autofree char *path = g_build_filename(build->entry.folder, CHANGED_PATHS_FILE, NULL);
    return file_write(path, list->str, -1, error) ? g_steal_pointer(&changes) : NULL;
}

static gboolean compile(const SourceBuild *build, const char *script, gboolean *is_broken,
                        GError **error)
{
    g_autofree char *prefix = g_build_filename(build->entry.folder, "install", NULL);
    g_autofree char *what = g_strdup_printf("variant \"%s\"", build->variant->name);
    g_autofree char *whole = g_strdup_printf("export layout=%d\n%s", build->layout, script);
    Compilation compilation = {
        .script = whole, .tree = build->tree, .prefix = prefix, .log = build->log, .what = what};
    return compilation_run(&compilation, is_broken, error);
}

static void remove_from_entry(const SourceBuild *build, const char *const *names)
{
    for (; *names; names++) {
        g_autofree char *path = g_build_filename(build->entry.folder, *names, NULL);
        file_remove_tree(path);
    }
}

/* Takes ENTRY over, and moves it to *HELD if it is finished and has its source. */
static gboolean hold_with_source(CacheEntry entry, CacheEntry *held)
{
    g_autofree char *index = g_build_filename(entry.folder, "tree/.git/index", NULL);
    if (build_cache_is_finished(&entry) && build_cache_hold(&entry, NULL) &&
        g_file_test(index, G_FILE_TEST_EXISTS)) {
        *held = entry;
        return TRUE;
    }
    build_cache_entry_clear(&entry);
    return FALSE;
}

/* Of the builder's finished builds without patches, the one that differs in the fewest files. */
static const SourceBuild *nearest_commit(const SourceBuild *build)
{
    const SourceBuild *nearest = NULL;
    guint fewest = G_MAXUINT;
    ARRAY_FOREACH(const SourceBuild, other, build->builder->builds) {
        if (!source_build_is_base(other) || !source_build_is_cached(other) ||
            other->identity.recipe != build->identity.recipe)
            continue;
        g_autoptr(GPtrArray) paths = git_list(build->variant->git,
                                              WORDS("diff-tree", "-r", "-z", "--name-only",
                                                    other->identity.commit, build->identity.commit),
                                              NULL);
        if (paths && paths->len < fewest) {
            fewest = paths->len;
            nearest = other;
        }
    }
    return nearest;
}

/* Sets *EARLIER to the entry with the most of the build's first patches, or of a near commit. */
static gboolean hold_earlier(const SourceBuild *build, CacheEntry *earlier)
{
    for (guint count = build->patches->len; count-- > 0;)
        if (hold_with_source(entry_for(build, count, 1), earlier))
            return TRUE;
    const SourceBuild *nearest = nearest_commit(build);
    return nearest && hold_with_source(entry_for(nearest, 0, 1), earlier);
}

/*
 * Compiles only what depends on the changed files, starting from an earlier build's tree. A failure
 * is not reported: a full build follows, whose error is the one that the user needs.
 */
static gboolean rebuild(const SourceBuild *build)
{
    g_auto(CacheEntry) earlier = {0};
    if (build->recipe.tool != TOOL_CONFIGURE || !hold_earlier(build, &earlier))
        return FALSE;
    g_autofree char *built = g_build_filename(earlier.folder, "tree", NULL);
    g_autoptr(GPtrArray) from_commit = check_out_changes(build, NULL);
    g_autoptr(GPtrArray) changes = from_commit ? git_differences(built, build->tree, NULL) : NULL;
    Impact impact = changes ? impact_of_changes(built, build->tree, changes) : IMPACT_UNKNOWN;
    g_autofree char *earlier_key = g_path_get_basename(earlier.folder);
    g_autofree char *key = g_path_get_basename(build->entry.folder);
    g_autofree char *script = recipe_rebuild_script(earlier_key, key, impact == IMPACT_INCLUDES);
    gboolean is_built = impact != IMPACT_UNKNOWN && tree_start_from(build->tree, built, changes) &&
                        compile(build, script, &(gboolean){FALSE}, NULL);
    remove_from_entry(build, is_built ? WORDS("patched")
                                      : WORDS("patched", "tree", "install", "staged", "links"));
    return is_built;
}

/* How many of its first patches an earlier build has, in the cache or of this builder; or -1. */
static int count_built_patches(const SourceBuild *build)
{
    for (guint count = build->patches->len + 1; count-- > 0;) {
        g_auto(CacheEntry) entry = entry_for(build, count, 1);
        gboolean is_built = build_cache_is_finished(&entry), is_earlier = TRUE;
        ARRAY_FOREACH(const SourceBuild, other, build->builder->builds) {
            is_earlier &= other != build;
            is_built |= (is_earlier || (count == 0 && build->patches->len)) &&
                        text_equal(other->entry.folder, entry.folder);
        }
        if (is_built)
            return (int)count;
    }
    return -1;
}

BuildWork source_build_foresee(const SourceBuild *build)
{
    int built = count_built_patches(build);
    if (built == (int)build->patches->len)
        return WORK_NONE;
    if (build->recipe.tool == TOOL_COMMAND)
        return WORK_COMMAND;
    if (built < 0 || build->recipe.tool != TOOL_CONFIGURE)
        return WORK_FULL;
    for (guint i = built; i < build->patches->len; i++) {
        g_autoptr(GPtrArray) paths = patch_paths(build->patches->pdata[i]);
        ARRAY_FOREACH(const char, path, paths)
            if (!g_str_has_suffix(path, ".c") && !tree_path_is_unread(path))
                return WORK_UP_TO_FULL;
    }
    return WORK_C_FILES;
}

static gboolean build_in_full(const SourceBuild *build, gboolean *is_broken, GError **error)
{
    if (source_build_is_base(build))
        return check_out(build, error) && compile(build, build->recipe.script, is_broken, error);
    /* A release's tree has generated files, such as gram.c, which must look older than a patch. */
    g_autoptr(GPtrArray) changes = check_out_changes(build, error);
    return changes && tree_renew(build->tree, changes, error) &&
           compile(build, build->recipe.script, is_broken, error);
}

static json_t *describe(const SourceBuild *build)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Patch, patch, build->patches)
        g_ptr_array_add(names, (gpointer)patch->name);
    g_autofree char *patches = text_join(names, " ");
    return json_pack("{s:o, s:o, s:o, s:o}", "built", json_from_text(date_now()), "commit",
                     json_from_text(build->identity.commit), "patches", json_from_text(patches),
                     "recipe", json_from_text(build->recipe.identity));
}

static gboolean fill_entry(SourceBuild *build, gboolean *is_broken, GError **error)
{
    gboolean is_built = rebuild(build) || build_in_full(build, is_broken, error);
    /* The tree is kept for other layouts, and for later builds to start from. */
    if (!is_built || build->recipe.tool == TOOL_COMMAND)
        file_remove_tree(build->tree);
    return is_built && build_cache_finish(&build->entry, describe(build), error);
}

CachedBuild *source_build_make(SourceBuild *build, gboolean *is_broken, GError **error)
{
    if (!build_cache_hold(&build->entry, error))
        return NULL;
    if (source_build_is_cached(build) || fill_entry(build, is_broken, error))
        return cached_build_new(&build->entry, "/bin");
    build_cache_release(&build->entry);
    return NULL;
}
