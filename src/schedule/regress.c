#include "schedule/regress.h"

#include "base/file.h"
#include "build/cached_build.h"
#include "plan/switches.h"
#include "run/regress/plans.h"
#include "run/regress/search.h"

#define PLANNER_PATH                                                                               \
    "^src/(backend|include)/(optimizer|statistics|partitioning)/.*\\.[ch]$|"                       \
    "(selfuncs|typanalyze|_support|/commands/analyze|/plancache|/pathnodes)\\.[ch]$"

/* Estimators and planner support functions live with their data types. */
#define PLANNER_FUNCTION "(sel|selectivity|_support|costestimate|_typanalyze)$"

static const PlanVariant *baseline_of(const Execution *execution)
{
    return execution->plan->common->variants->pdata[0];
}

static const PlanVariant *candidate_of(const Execution *execution)
{
    return switches_find_enabled(execution->plan->common, &execution->plan_options);
}

/* The settings that --setting or a switch gives VARIANT, less those that its server lacks. */
static const Labels *settings_of(const Execution *execution, const PlanVariant *variant)
{
    ARRAY_FOREACH(const Job, job, execution->plan->jobs)
        if (job->variant == variant)
            return server_setup_applied_settings(job->experiment, job->declared,
                                                 job->lacked_settings);
    return NULL;
}

/* The path of NAME in what the cache keeps of VARIANT, or NULL if that is not there. */
static const char *cached(const Execution *execution, const PlanVariant *variant, const char *name)
{
    const VariantBuilds *builds = driver_builds(execution->driver);
    const char *folder = builds ? variant_builds_folder(builds, variant) : NULL;
    const char *path = folder ? text_intern("%s/%s", folder, name) : NULL;
    return path && g_file_test(path, G_FILE_TEST_EXISTS) ? path : NULL;
}

static GPtrArray *changed_paths(const Execution *execution)
{
    const char *list = cached(execution, candidate_of(execution), CHANGED_PATHS_FILE);
    g_autofree char *bytes = list ? file_read(list, NULL, NULL) : NULL;
    g_autofree char *text = g_utf8_make_valid(bytes ? bytes : "", -1);
    return text_split(text, "\n");
}

static const Labels *changes_of(const Execution *execution, const PlanVariant *variant)
{
    return execution->changes ? g_hash_table_lookup(execution->changes, variant) : NULL;
}

/*
 * An empty result for the search whose fact is KEY. NULL if an earlier execution has stored that
 * fact, or if the cache has no source trees to take the tests from.
 */
static RegressResult *begin(Execution *execution, const char *key)
{
    const Revision *earlier = execution_earlier(execution);
    const char *stored = earlier ? labels_get(earlier->facts, key) : NULL;
    if (stored)
        execution->revision->facts = labels_with(execution->revision->facts, key, stored);
    const PlanVariant *baseline = baseline_of(execution), *candidate = candidate_of(execution);
    if (labels_get(execution->revision->facts, key) || !cached(execution, baseline, "tree") ||
        !cached(execution, candidate, "tree/" CORE_SUITE))
        return NULL;
    RegressResult *result = regress_result_new();
    result->baseline = baseline->name;
    result->candidate = candidate->name;
    /* Both sides run the tests as the patch leaves them. */
    result->tree = cached(execution, candidate, "tree");
    return result;
}

static TestedBuild tested_build(const Execution *execution, const PlanVariant *variant,
                                const Build *build, const RegressResult *result)
{
    const Harness *harness = driver_harness(execution->driver);
    return (TestedBuild){.variant = variant->name,
                         .workspace = harness->workspace,
                         .installation = programs_in_build(harness->programs, variant, build),
                         .built_tree = cached(execution, variant, "tree"),
                         .tests_tree = result->tree,
                         .settings = settings_of(execution, variant)};
}

/* Stores RESULT, even if a FAILURE cut the search short. Takes that over; it may be NULL. */
static gboolean finish(Execution *execution, const char *key, RegressResult *result,
                       const Deadline *deadline, GError *failure, GError **error)
{
    if (failure && deadline_is_interrupted()) {
        g_propagate_error(error, failure);
        return FALSE;
    }
    const Listener *listener = execution->options->listener;
    ARRAY_FOREACH(const RegressStatement, crash, result->crashes)
        listener->warn("the server of %s crashed at %s", crash->variant, regress_place(crash));
    if (failure) {
        listener->warn("the regression tests could not go on: %s", failure->message);
        g_error_free(failure);
    }
    if (result->tests_run == 0 && result->crashes->len == 0)
        return TRUE;
    result->seconds =
        deadline->seconds - (double)(deadline->at - g_get_monotonic_time()) / G_USEC_PER_SEC;
    return execution_save_fact(execution, key,
                               labels_get(regress_result_write(result, NULL, key), key), error);
}

gboolean regress_find_statements(Execution *execution, const GArray *added, const GArray *removed,
                                 double seconds, GError **error)
{
    gboolean is_of_removed = added->len == 0;
    const GArray *wanted = is_of_removed ? removed : added;
    const PlanVariant *variant = is_of_removed ? baseline_of(execution) : candidate_of(execution);
    g_autoptr(RegressResult) result = begin(execution, FACT_REGRESS_REACH);
    if (!result || wanted->len == 0 || !changes_of(execution, variant))
        return TRUE;
    result->is_of_removed = is_of_removed;
    Build build;
    if (!variant_builds_get(driver_builds(execution->driver),
                            (BuildRequest){.variant = variant, .flavour = FLAVOUR_COVERAGE}, NULL,
                            &build, error))
        return FALSE;
    execution->options->listener->say(
        "Searching the regression tests for statements that execute %u changed line%s.",
        wanted->len, text_plural(wanted->len));
    TestedBuild tested = tested_build(execution, variant, &build, result);
    g_autoptr(GPtrArray) changed = changed_paths(execution);
    Deadline deadline = deadline_new(NULL, seconds);
    GError *failure = NULL;
    regress_search(&tested, build.coverage, wanted, changed, &deadline, result, &failure);
    return finish(execution, FACT_REGRESS_REACH, result, &deadline, failure, error);
}

gboolean regress_is_planner_patch(const Execution *execution)
{
    g_autoptr(GPtrArray) changed = changed_paths(execution);
    ARRAY_FOREACH(const char, path, changed)
        if (text_says(path, PLANNER_PATH))
            return TRUE;
    const Labels *changes = changes_of(execution, candidate_of(execution));
    for (const char *const *key = WORDS(CHANGES_ADDED, CHANGES_REMOVED); *key; key++) {
        g_autoptr(GArray) lines = code_lines_read(labels_get(changes, *key));
        for (guint i = 0; i < lines->len; i++)
            if (text_says(g_array_index(lines, CodeLine, i).function, PLANNER_FUNCTION))
                return TRUE;
    }
    return FALSE;
}

gboolean regress_find_plan_changes(Execution *execution, double seconds, GError **error)
{
    g_autoptr(RegressResult) result = begin(execution, FACT_REGRESS_PLANS);
    if (!result || !regress_is_planner_patch(execution))
        return TRUE;
    execution->options->listener->say("Comparing the plans of the regression tests' statements.");
    TestedBuild sides[2];
    for (int i = 0; i < 2; i++) {
        const PlanVariant *variant = i ? candidate_of(execution) : baseline_of(execution);
        Build build = variant_builds_original(driver_builds(execution->driver), variant);
        sides[i] = tested_build(execution, variant, &build, result);
    }
    g_autoptr(GPtrArray) changed = changed_paths(execution);
    Deadline deadline = deadline_new(NULL, seconds);
    GError *failure = NULL;
    regress_compare_plans(sides, changed, &deadline, result, &failure);
    return finish(execution, FACT_REGRESS_PLANS, result, &deadline, failure, error);
}
