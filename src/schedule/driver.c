#include "schedule/driver.h"

#include "analysis/review.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/platform.h"
#include "ingest/run_folder.h"
#include "model/facts.h"
#include "process/activity.h"
#include "process/at_once.h"
#include "run/inputs/inputs.h"
#include "run/setting_notes.h"

#include <math.h>

typedef struct {
    Driver table;
    const ExecutionOptions *options;
    const Plan *plan;
    const GPtrArray *instruments;
    VariantBuilds *builds;
    Harness *harness;
    Inputs *inputs;
} RealDriver;

BuildOptions driver_build_options(const ExecutionOptions *options, const Plan *plan)
{
    BuildOptions how = {.cache = options->build_cache,
                        .cache_bytes = options->build_cache_bytes,
                        .is_dry = options->is_dry,
                        .say = options->listener->say,
                        .warn = options->listener->warn};
    if (plan->common->build.extensions->len)
        how.usual_bindir = installation_newest_bindir();
    return how;
}

static gboolean build_all(Driver *self, const Plan *plan, const Labels *commits,
                          const GPtrArray *instruments, GError **error)
{
    RealDriver *driver = (RealDriver *)self;
    const ExecutionOptions *options = driver->options;
    driver->plan = plan;
    driver->instruments = instruments;
    ARRAY_FOREACH(const Instrument, instrument, instruments)
        if (!instrument->check(error))
            return FALSE;
    if (plan->common->build.ignores_layout && plan_option_count(&options->plan, "layouts") > 1)
        options->listener->warn(
            "the build's command does not use $layout, so each variant has only one layout\nhint: "
            "If a script reads $layout, pass it on, as in \"layout=$layout sh build.sh\".");
    BuildOptions how = driver_build_options(options, plan);
    how.commits = commits;
    driver->builds = variant_builds_new(plan->common, how, error);
    return driver->builds != NULL;
}

static gboolean describe(Driver *self, Results *described, GError **error)
{
    RealDriver *driver = (RealDriver *)self;
    const GPtrArray *variants = driver->plan->common->variants;
    g_autofree Build *builds = g_new(Build, variants->len);
    ARRAY_FOREACH(const PlanVariant, variant, variants)
        builds[variant_index] = variant_builds_original(driver->builds, variant);
    driver->harness = harness_new(driver->plan, builds, &driver->options->harness, error);
    if (!driver->harness)
        return FALSE;
    const Instrument *instrument = array_at(driver->instruments, 0);
    if (instrument && !driver->harness->programs->needs_servers)
        return error_input(error,
                           "%s follows the servers that pgverdict starts, and there are none",
                           instrument->option);
    harness_describe(driver->harness, builds, described, described->revisions->pdata[0]);
    const Revision *revision = described->revisions->pdata[0];
    /* A review tries a new setting both ways by itself, and tells of that in its answer. */
    if (!review_is(revision))
        setting_notes_tell(driver->harness->programs, revision, driver->options->listener->note,
                           driver->options->listener->warn);
    return TRUE;
}

static gboolean find_inputs(Driver *self, const Revision *earlier, const char *runs, GError **error)
{
    RealDriver *driver = (RealDriver *)self;
    driver->inputs = inputs_new(driver->harness, earlier, WORDS(driver->options->database, runs));
    return !earlier || inputs_check_resumable(driver->inputs, error);
}

static GHashTable *trace(Driver *self, GError **error)
{
    return variant_builds_trace(((RealDriver *)self)->builds, error);
}

static gboolean open_harness(Driver *self, const Revision *revision, const char *folder,
                             GError **error)
{
    return harness_open(((RealDriver *)self)->harness, revision, folder, error);
}

static ProbeOutcome adopt(Driver *self, const PlanVariant *variant, Results *described,
                          GError **error)
{
    RealDriver *driver = (RealDriver *)self;
    gboolean is_broken = FALSE;
    if (!variant_builds_add(driver->builds, variant, &is_broken, error))
        return is_broken ? PROBE_BROKEN : PROBE_STOPPED;
    Variant *adopted = results_variant(described, described->revisions->pdata[0], variant->name);
    Build build = variant_builds_original(driver->builds, variant);
    return harness_adopt(driver->harness, &build, adopted, error) ? PROBE_READY : PROBE_STOPPED;
}

static double free_bytes(Driver *self)
{
    const char *folder = harness_work_folder(((RealDriver *)self)->harness);
    return folder ? platform_free_bytes(folder) : INFINITY;
}

static double clock_seconds(Driver *self G_GNUC_UNUSED)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static gboolean needs_setup(Driver *self, const Job *job)
{
    return harness_needs_setup(((RealDriver *)self)->harness, job);
}

typedef struct {
    BuildRequest request;
    Build *build;
    GError *failure;
} BuildOrder;

static void get_build(gpointer item, gconstpointer data)
{
    BuildOrder *order = item;
    const RealDriver *driver = data;
    variant_builds_get(driver->builds, order->request, driver->harness->workspace->janitor,
                       order->build, &order->failure);
}

/* Each variant links its own copy, but the layouts of a build command share the builder. */
static gboolean fill_orders(const RealDriver *driver, const GPtrArray *orders, GError **error)
{
    if (driver->plan->common->build.command) {
        ARRAY_FOREACH(BuildOrder, order, orders) {
            get_build(order, driver);
            if (order->failure)
                break;
        }
    } else {
        at_once(orders, get_build, driver);
    }
    gboolean is_ok = TRUE;
    ARRAY_FOREACH(const BuildOrder, order, orders)
        if (order->failure) {
            g_propagate_error(is_ok ? error : NULL, order->failure);
            is_ok = FALSE;
        }
    return is_ok;
}

/* Fills in one of BUILDS and one of SETUP_BUILDS for each job of REQUEST. */
static gboolean get_builds(const RealDriver *driver, const RunRequest *request, Build *builds,
                           Build *setup_builds, GError **error)
{
    const Labels *facts = driver->harness->revision->facts;
    const char *seed = labels_get(facts, FACT_SEED);
    /* A bisection has no seed. */
    if (!seed)
        seed = labels_get(facts, FACT_EXECUTION);
    const char *flavour = request->instrument ? request->instrument->flavour : FLAVOUR_PLAIN;
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < request->count; i++) {
        BuildOrder order = {.request = {.variant = request->jobs[i]->variant,
                                        .flavour = flavour,
                                        .round = request->round,
                                        .seed = seed},
                            .build = &builds[i]};
        g_ptr_array_add(orders, g_memdup2(&order, sizeof order));
    }
    activity_set("linking");
    gboolean is_ok = fill_orders(driver, orders, error);
    activity_set(NULL);
    for (guint i = 0; is_ok && i < request->count; i++)
        setup_builds[i] = text_equal(flavour, FLAVOUR_PLAIN)
                              ? builds[i]
                              : variant_builds_original(driver->builds, request->jobs[i]->variant);
    return is_ok;
}

static gboolean run(Driver *self, const RunRequest *request, RunOutcome *outcomes,
                    StoredPlan *learnt, GError **error)
{
    RealDriver *driver = (RealDriver *)self;
    g_autofree HarnessRun *done = g_new(HarnessRun, request->count);
    g_autofree Build *builds = g_new(Build, request->count);
    g_autofree Build *setup_builds = g_new(Build, request->count);
    RunRequest with_builds = *request;
    with_builds.setup_builds = setup_builds;
    with_builds.builds = builds;
    if (!get_builds(driver, request, builds, setup_builds, error) ||
        !inputs_run(driver->inputs, &with_builds, done, learnt, error))
        return FALSE;
    gboolean has_failed = FALSE;
    for (guint i = 0; i < request->count; i++) {
        outcomes[i].folder = done[i].folder;
        outcomes[i].setup_failed = done[i].setup_failed;
        outcomes[i].setup_seconds = done[i].setup_seconds;
        g_autoptr(Sink) sink = sink_new(outcomes[i].results, &(ImportOptions){.decimal_mark = '.'});
        if (!run_folder_read(sink, done[i].folder, NULL, LIMIT_KEPT_SOURCE_BYTES, error))
            return FALSE;
        has_failed |= run_details(outcomes[i].results->runs->pdata[0])->failure != NULL;
    }
    return has_failed || inputs_pin(driver->inputs, learnt, error);
}

static void release_setup(Driver *self, const Job *job)
{
    Harness *harness = ((RealDriver *)self)->harness;
    if (job)
        harness_release_setup(harness, job);
    else
        harness_release_setups(harness);
}

static void free_driver(Driver *self)
{
    RealDriver *driver = (RealDriver *)self;
    activity_set("clearing up");
    g_clear_pointer(&driver->inputs, inputs_free);
    g_clear_pointer(&driver->harness, harness_free);
    g_clear_pointer(&driver->builds, variant_builds_free);
    activity_set(NULL);
    g_free(driver);
}

Driver *driver_new(const ExecutionOptions *options)
{
    RealDriver *driver = g_new0(RealDriver, 1);
    driver->options = options;
    driver->table = (Driver){.build = build_all,
                             .describe = describe,
                             .find_inputs = find_inputs,
                             .trace = trace,
                             .open = open_harness,
                             .adopt = adopt,
                             .free_bytes = free_bytes,
                             .clock_seconds = clock_seconds,
                             .needs_setup = needs_setup,
                             .run = run,
                             .release_setup = release_setup,
                             .free = free_driver};
    return &driver->table;
}

const Harness *driver_harness(const Driver *driver)
{
    g_assert(driver->free == free_driver);
    return ((const RealDriver *)driver)->harness;
}

VariantBuilds *driver_builds(const Driver *driver)
{
    return driver->free == free_driver ? ((const RealDriver *)driver)->builds : NULL;
}
