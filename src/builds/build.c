#include "builds/build.h"

#include "base/archive.h"
#include "base/date.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "builds/cache.h"
#include "builds/git.h"
#include "builds/recipe.h"
#include "process/child.h"

#include <glob.h>
#include <string.h>

enum { BUILD_SECONDS = 6 * 3600, SHOWN_ERRORS = 6 };

struct Builder {
    const PlanBuild *how;
    const char *cache;
    Recipe recipe;
    GPtrArray *builds;
};

/* What was hashed is what is applied, even if the file changes in between. */
typedef struct {
    const char *name;
    char *text;
    gsize length;
} Patch;

struct SourceBuild {
    const Builder *builder;
    PlanVariant *variant;
    GPtrArray *patches;
    CacheEntry entry;
    gboolean is_broken;
};

static void patch_free(gpointer patch)
{
    g_free(((Patch *)patch)->text);
    g_free(patch);
}

static void build_free(gpointer data)
{
    SourceBuild *build = data;
    build_cache_release(&build->entry);
    g_ptr_array_unref(build->patches);
    g_free(build);
}

Builder *builder_new(const PlanBuild *how, const char *cache)
{
    g_autofree char *absolute =
        g_canonicalize_filename(cache ? cache : build_cache_usual_folder(), NULL);
    Builder *builder = g_new(Builder, 1);
    *builder = (Builder){how, text_intern_string(absolute),
                         .builds = g_ptr_array_new_with_free_func(build_free)};
    return builder;
}

void builder_free(Builder *builder)
{
    g_ptr_array_unref(builder->builds);
    g_free(builder);
}

static gboolean read_patch(SourceBuild *build, const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    Patch patch = {archive_plain_name(name)};
    if (!(patch.text = archive_read_file(path, &patch.length, error)))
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
    gboolean is_read = glob(pattern, 0, NULL, &found) == 0 ||
                       error_input(error, "there is no patch \"%s\"", pattern);
    for (size_t i = 0; is_read && i < found.gl_pathc; i++)
        is_read = read_patch(build, found.gl_pathv[i], error);
    globfree(&found);
    return is_read;
}

SourceBuild *builder_add(Builder *builder, PlanVariant *variant, GError **error)
{
    SourceBuild *build = g_new(SourceBuild, 1);
    *build = (SourceBuild){builder, variant, g_ptr_array_new_with_free_func(patch_free)};
    g_ptr_array_add(builder->builds, build);
    if (!(variant->commit = git_resolve(variant->git, variant->ref ? variant->ref : "HEAD", error)))
        return NULL;
    ARRAY_FOREACH(const char, pattern, variant->patches)
        if (!read_patches(build, pattern, error))
            return NULL;
    if (!builder->recipe.script)
        builder->recipe =
            recipe_new(builder->how, git_has_file(variant->git, variant->commit, "configure"));

    g_autoptr(GString) inputs = g_string_new(variant->commit);
    g_autoptr(GString) list = g_string_new(NULL);
    ARRAY_FOREACH(const Patch, patch, build->patches) {
        g_autofree char *digest = g_compute_checksum_for_data(
            G_CHECKSUM_SHA256, (const guchar *)patch->text, patch->length);
        g_string_append_printf(inputs, " %s", digest);
        g_string_append_printf(list, "%s%s %s", patch_index ? "\n" : "", patch->name, digest);
    }
    variant->patch_list = list->len ? text_intern_string(list->str) : NULL;
    /* The programs find their libraries by the full path, so a cache that has moved is no use. */
    g_string_append_printf(inputs, "\n%s\n%s", builder->cache, builder->recipe.identity);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, inputs->str, -1);
    build->entry = build_cache_entry(builder->cache, text_intern("%.20s", key));
    return build;
}

static const char *path_in(const SourceBuild *build, const char *name)
{
    return text_intern("%s/%s", build->entry.folder, name);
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
    return path_in(build, "build.log");
}

static gboolean make_tree(const SourceBuild *build, GError **error)
{
    const PlanVariant *variant = build->variant;
    const char *tree = path_in(build, "tree"), *copy = path_in(build, "current.patch");
    if (!git_check_out(variant->git, variant->commit, tree, error))
        return FALSE;
    ARRAY_FOREACH(const Patch, patch, build->patches) {
        g_autoptr(GError) failure = NULL;
        if (!file_write(copy, patch->text, (gssize)patch->length, error))
            return FALSE;
        if (git_apply(tree, copy, &failure))
            continue;
        const char *lines = text_after_first(failure->message, "detail: ");
        file_write(build_log_path(build), text_intern("%s: %s\n", patch->name, failure->message),
                   -1, NULL);
        error_system(error, "%s does not apply to %.12s, for variant \"%s\"", patch->name,
                     variant->commit, variant->name);
        error_detail(error, "%s", lines ? lines : failure->message);
        return error_hint(error, "Rebase it, or name its base with --ref. The log is \"%s\".",
                          build_log_path(build));
    }
    return TRUE;
}

gboolean build_try_patches(SourceBuild *build, GError **error)
{
    if (build->patches->len == 0 || build_is_cached(build))
        return TRUE;
    if (!build_cache_hold(&build->entry, error))
        return FALSE;
    gboolean applies = build_is_cached(build) || make_tree(build, error);
    file_remove_tree(path_in(build, "tree"));
    build_cache_release(&build->entry);
    return applies;
}

/* In a parallel build the first error is the cause, and the last lines are only make giving up. */
static const char *relevant_lines(const SourceBuild *build)
{
    g_autofree char *log = file_read(build_log_path(build), NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(log ? log : "", "\n", -1);
    g_autoptr(GPtrArray) errors = g_ptr_array_new();
    for (char **line = lines; *line && errors->len < SHOWN_ERRORS; line++)
        if (strstr(*line, "error: ") || strstr(*line, "ERROR: ") ||
            strstr(*line, "undefined reference"))
            g_ptr_array_add(errors, *line);
    g_autofree char *text =
        errors->len ? text_join(errors, "\n") : process_last_lines(log ? log : "", SHOWN_ERRORS);
    return text_intern_string(text);
}

static gboolean compile(SourceBuild *build, GError **error)
{
    Janitor *janitor = janitor_start(error);
    if (!janitor)
        return FALSE;
    const char *tree = path_in(build, "tree");
    g_auto(GStrv) environment = recipe_environment(tree, path_in(build, "install"));
    Child child = {{WORDS("/bin/sh", "-e", "-c", build->builder->recipe.script),
                    (const char *const *)environment, tree},
                   "the build",
                   build_log_path(build)};
    Deadline deadline = deadline_new(NULL, BUILD_SECONDS);
    g_autoptr(GError) failure = NULL;
    gboolean is_built = file_make_folder(path_in(build, "install"), error) &&
                        child_run(&child, janitor, &deadline, &failure);
    janitor_finish(janitor);
    if (!failure)
        return is_built;
    if (deadline_is_interrupted())
        return error_system(error, "interrupted");
    build->is_broken = TRUE;
    error_system(error, "could not build variant \"%s\": %.*s", build->variant->name,
                 (int)strcspn(failure->message, "\n"), failure->message);
    if (*relevant_lines(build))
        error_detail(error, "%s", relevant_lines(build));
    return error_hint(error, "The log is \"%s\".", build_log_path(build));
}

static json_t *describe(const SourceBuild *build)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Patch, patch, build->patches)
        g_ptr_array_add(names, (gpointer)patch->name);
    g_autofree char *patches = text_join(names, " ");
    return json_pack("{s:o, s:o, s:o, s:o}", "built", json_from_text(date_now()), "commit",
                     json_from_text(build->variant->commit), "patches", json_from_text(patches),
                     "recipe", json_from_text(build->builder->recipe.identity));
}

gboolean build_make(SourceBuild *build, GError **error)
{
    if (!build_cache_hold(&build->entry, error))
        return FALSE;
    if (!build_is_cached(build)) {
        gboolean is_built = make_tree(build, error) && compile(build, error);
        file_remove_tree(path_in(build, "tree"));
        if (!is_built || !build_cache_finish(&build->entry, describe(build), error)) {
            build_cache_release(&build->entry);
            return FALSE;
        }
    }
    build->variant->bindir = path_in(build, "install/bin");
    return TRUE;
}
