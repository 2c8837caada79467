/* Finds the two commits of a night among those that build. */
#include "schedule/watcher.h"

#include "base/error.h"
#include "build/git.h"
#include "model/facts.h"
#include "schedule/broken_commits.h"

/* Sets *IS_BROKEN as variant_builds_add() does. */
static gboolean build_first(Watcher *watcher, const char *side, const char *commit,
                            gboolean *is_broken, GError **error)
{
    watcher->has_worked = TRUE;
    ExecutionOptions options = watcher_copy_options(watcher);
    plan_option_add_twin(&options.plan, side, commit);
    g_clear_pointer(&watcher->built, plan_free);
    watcher->built = plan_load(options.files, &options.plan, error);
    json_decref(options.plan.given);
    if (!watcher->built)
        return FALSE;
    BuildOptions how = driver_build_options(watcher->options, watcher->built);
    how.is_broken = is_broken;
    watcher->builds = variant_builds_new(watcher->built->common, how, error);
    return watcher->builds != NULL;
}

/* Sets *BUILDS. A commit that does not compile is no error. */
static gboolean try_commit(Watcher *watcher, const char *commit, gboolean *builds, GError **error)
{
    Experiment *experiment = watcher->built->common;
    PlanVariant *variant =
        experiment_add_twin(experiment, experiment->variants->pdata[0], WATCH_TIP);
    variant->ref = commit;
    gboolean is_broken = FALSE;
    *builds = variant_builds_add(watcher->builds, variant, &is_broken, error);
    if (*builds || !is_broken)
        return *builds;
    watcher->options->listener->warn("passing over %.12s: %s", commit, (*error)->message);
    g_clear_error(error);
    watcher->broken = broken_commits_add(watcher->broken, commit);
    return TRUE;
}

/* The tip and then older commits, each twice as far back, so that a long breakage costs little. */
static GPtrArray *list_candidates(const Watcher *watcher)
{
    g_autoptr(GPtrArray) line =
        git_line(watcher->repository, watcher->previous, watcher->tip, NULL);
    GPtrArray *candidates = g_ptr_array_new();
    for (guint place = 1; place == 1 || place < array_length(line); place *= 2) {
        const char *commit = line ? line->pdata[line->len - place] : watcher->tip;
        if (!broken_commits_have(watcher->broken, commit))
            g_ptr_array_add(candidates, (gpointer)commit);
    }
    return candidates;
}

static gboolean start_anew(Watcher *watcher, GError **error)
{
    g_autoptr(GError) reason = g_steal_pointer(error);
    if (!build_first(watcher, WATCH_TIP, watcher->tip, NULL, error))
        return FALSE;
    if (reason)
        watcher->options->listener->warn("%.12s no longer builds, so the watch starts anew: %s",
                                         watcher->previous, reason->message);
    watcher->previous = NULL;
    return TRUE;
}

gboolean watcher_build(Watcher *watcher, GError **error)
{
    if (!watcher->previous)
        return start_anew(watcher, error);
    g_autoptr(GPtrArray) candidates = list_candidates(watcher);
    gboolean is_broken = FALSE, builds = FALSE;
    if (candidates->len &&
        !build_first(watcher, WATCH_PREVIOUS, watcher->previous, &is_broken, error))
        return is_broken && start_anew(watcher, error);
    watcher->tip = NULL;
    ARRAY_FOREACH(const char, commit, builds ? NULL : candidates) {
        if (!try_commit(watcher, commit, &builds, error))
            return FALSE;
        watcher->tip = builds ? commit : NULL;
    }
    return TRUE;
}
