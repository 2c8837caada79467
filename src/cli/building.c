#include "cli/building.h"

#include "base/text.h"
#include "builds/git.h"
#include "cli/terminal.h"
#include "process/deadline.h"

const Option source_options[] = {
    {"git", 0, "REPO", "build the variants from this repository, which is only read"},
    {"ref", 0, "REF", "the commit to build; by default HEAD"},
    {"patch", 0, "[VARIANT=]FILE...",
     "patches for all variants but the baseline, or on top of those for one", TRUE},
    {NULL},
};

const Option build_cache_options[] = {
    {"build-cache", 0, "FOLDER",
     "where builds are kept; by default $PGVERDICT_BUILD_CACHE, or else ~/.cache/pgverdict/builds"},
    {NULL},
};

const char *building_path(const char *path)
{
    g_autofree char *current = g_get_current_dir();
    return path ? plan_path(&(Plan){.folder = current}, path) : NULL;
}

void building_parse_options(const Args *args, PlanOverrides *overrides)
{
    overrides->git = building_path(args_get(args, "git"));
    overrides->ref = args_get(args, "ref");
    overrides->patches = g_ptr_array_new();
    ARRAY_FOREACH(const char, text, args_all(args, "patch")) {
        int length = args_name_length(text);
        g_ptr_array_add(overrides->patches,
                        (gpointer)text_intern("%.*s=%s", length, text,
                                              building_path(length ? text + length + 1 : text)));
    }
}

gboolean building_make(SourceBuild *build, const PlanVariant *variant, GError **error)
{
    if (!build_is_cached(build))
        terminal_say("Building %s; its log is %s.", variant->name, build_log_path(build));
    return build_make(build, error);
}

gboolean building_prepare(const Args *args, Builder *builder, const Plan *plan,
                          const Labels *commits, GError **error)
{
    g_autoptr(GPtrArray) variants = g_ptr_array_new(), builds = g_ptr_array_new(),
                         checkouts = g_ptr_array_new();
    ARRAY_FOREACH(PlanVariant, variant, plan->variants) {
        if (!variant->git)
            continue;
        if (labels_get(commits, variant->name))
            variant->ref = labels_get(commits, variant->name);
        else if (!variant->ref)
            array_add_once(checkouts, variant->git);
        SourceBuild *build = builder_add(builder, variant, error);
        if (!build)
            return FALSE;
        g_ptr_array_add(variants, variant);
        g_ptr_array_add(builds, build);
    }
    ARRAY_FOREACH(const char, checkout, checkouts)
        if (git_has_uncommitted_changes(checkout))
            terminal_warn("the uncommitted changes in \"%s\" are not built\nhint: Commit them, or "
                          "give them as a --patch.",
                          checkout);
    gboolean is_dry = args_has(args, "dry-run");
    if (builds->len && !is_dry)
        deadline_catch_signals();
    ARRAY_FOREACH(SourceBuild, build, is_dry ? NULL : builds)
        if (!build_try_patches(build, error))
            return FALSE;
    ARRAY_FOREACH(SourceBuild, build, builds)
        if ((!is_dry || build_is_cached(build)) &&
            !building_make(build, variants->pdata[build_index], error))
            return FALSE;
    return TRUE;
}
