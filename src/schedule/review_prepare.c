/* What a review does before its first run: it settles the patches, the variants and the builds. */
#include "schedule/review.h"

#include "analysis/review.h"
#include "base/error.h"
#include "build/git.h"
#include "model/facts.h"
#include "model/new_settings.h"
#include "plan/switches.h"
#include "schedule/reach.h"
#include "schedule/rounds.h"

/* Each switch adds a side to every run. */
enum { MOST_SWITCHES = 2 };

#define PART_OF_THE_SERVER "src/backend/tcop/postgres.c"

static gboolean check_repository(const char *repository, GError **error)
{
    const char *commit = git_resolve(repository, "HEAD", error);
    if (commit && git_has_file(repository, commit, PART_OF_THE_SERVER))
        return TRUE;
    if (commit)
        error_input(error, "\"%s\" does not hold PostgreSQL's source", repository);
    return error_hint(error, "Name a clone of PostgreSQL with --git.");
}

static gboolean check_resumable(const Revision *earlier, const Revision *now, GError **error)
{
    if (!review_is(earlier))
        return error_input(error, "%s is not a review", revision_title(earlier));
    if (earlier->variants->len == now->variants->len)
        return TRUE;
    error_input(error,
                "%s cannot take another patch, since its workloads were chosen for the first",
                revision_title(earlier));
    return error_hint(error, "Leave out --resume to review it anew.");
}

/* The on-off settings that the patch adds and --setting leaves alone, each with its other value. */
static const Labels *find_switches(const Execution *execution)
{
    const Experiment *common = execution->plan->common;
    const PlanVariant *patched = switches_find_patched(common);
    const Labels *chosen = server_setup_given_settings(common, patched), *switches = NULL;
    g_autoptr(GPtrArray) settings =
        new_settings_of(results_variant(execution->described, execution->revision, patched->name));
    ARRAY_FOREACH(const NewSetting, setting, settings)
        if (text_equal(setting->type, "bool") && !labels_get(chosen, setting->name) &&
            labels_count(switches) < MOST_SWITCHES)
            switches = labels_with(switches, setting->name,
                                   text_equal(setting->default_value, "on") ? "off" : "on");
    return switches;
}

/* Only a built server can tell its settings, so their variants need the plan to be made again. */
static gboolean add_switches(Execution *execution, GError **error)
{
    const Labels *switches = find_switches(execution);
    if (!switches)
        return TRUE;
    json_object_set_new(execution->plan_options.given, "switches", labels_to_json(switches));
    execution->options->listener->say("Each new on-off setting is tried both ways.");
    execution_forget_plan(execution, driver_new(execution->options));
    return rounds_plan(execution, error);
}

gboolean review_prepare(Execution *execution, const SourceRequest *request, gboolean *has_code,
                        GError **error)
{
    /* A resumed review takes its repository from the stored options, and so may have none here. */
    const char *repository = json_get_text(execution->options->plan.given, "git");
    if (repository && !check_repository(repository, error))
        return FALSE;
    g_autoptr(PatchSources) sources = patch_sources_settle(execution, request, error);
    if (!sources)
        return FALSE;
    *has_code = patch_sources_may_change_code(sources);
    if (!*has_code)
        return TRUE;
    execution->facts = labels_with(execution->facts, FACT_REVIEW, "true");
    if (!rounds_plan(execution, error))
        return FALSE;
    const Revision *earlier = execution_earlier(execution);
    if (earlier ? !check_resumable(earlier, execution->revision, error)
                : !add_switches(execution, error))
        return FALSE;
    patch_sources_describe(sources);
    /* Most cases of the library get no rounds, so a report must not warn that cases are missing. */
    execution->revision->facts = labels_with(execution->revision->facts, FACT_CASES, NULL);
    return reach_build(execution, error);
}
