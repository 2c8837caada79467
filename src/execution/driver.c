#include "execution/driver.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/platform.h"
#include "builds/build.h"
#include "builds/extensions.h"
#include "builds/git.h"
#include "harness/inputs/inputs.h"
#include "harness/perf.h"
#include "ingest/run_folder.h"
#include "process/deadline.h"

#include <math.h>

typedef struct {
    Driver table;
    const ExecutionOptions *options;
    const Plan *plan;
    Builder *builder;
    Extensions *extensions; /* or NULL */
    Harness *harness;
    Inputs *inputs;
} RealDriver;

static gboolean make(const RealDriver *driver, SourceBuild *build, const PlanVariant *variant,
                     GError **error)
{
    if (!build_is_cached(build))
        driver->options->listener->say("Building %s; its log is %s.", variant->name,
                                       build_log_path(build));
    return build_make(build, error);
}

static gboolean read_extensions(RealDriver *driver, GError **error)
{
    const Plan *plan = driver->plan;
    if (plan->build.extensions->len == 0)
        return TRUE;
    driver->extensions = extensions_read(plan, builder_cache(driver->builder), error);
    if (!driver->extensions)
        return FALSE;
    ARRAY_FOREACH(PlanVariant, variant, plan->variants) {
        variant->extension_list = extensions_list(driver->extensions);
        const char *bindir = variant->bindir ? variant->bindir : installation_newest_bindir();
        if (!variant->git && !extensions_check(variant, bindir, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean install_extensions(const RealDriver *driver, PlanVariant *variant,
                                   gboolean *is_broken, GError **error)
{
    if (!driver->extensions || driver->options->is_dry)
        return TRUE;
    deadline_catch_signals();
    driver->options->listener->say("Adding the extensions to a copy of %s.", variant->name);
    const char *bindir = variant->bindir ? variant->bindir : installation_newest_bindir();
    return extensions_install(driver->extensions, variant, bindir, is_broken, error);
}

static gboolean build_all(Driver *self, const Plan *plan, const Labels *commits, GError **error)
{
    RealDriver *driver = (RealDriver *)self;
    const ExecutionOptions *options = driver->options;
    driver->plan = plan;
    if (options->profiles && !perf_check(error))
        return FALSE;
    driver->builder = builder_new(&plan->build, options->build_cache);
    if (!read_extensions(driver, error))
        return FALSE;
    g_autoptr(GPtrArray) variants = g_ptr_array_new(), builds = g_ptr_array_new(),
                         checkouts = g_ptr_array_new();
    ARRAY_FOREACH(PlanVariant, variant, plan->variants) {
        if (!variant->git)
            continue;
        if (labels_get(commits, variant->name))
            variant->ref = labels_get(commits, variant->name);
        else if (!variant->ref)
            array_add_once(checkouts, variant->git);
        for (int layout = 1; layout <= plan->layouts; layout++) {
            SourceBuild *build = builder_add(driver->builder, variant, layout, error);
            if (!build)
                return FALSE;
            build_keep_objects(build, plan->layouts > 1);
            g_ptr_array_add(variants, variant);
            g_ptr_array_add(builds, build);
        }
    }
    if (plan->layouts > 1 && (builds->len == 0 || driver->extensions)) {
        error_input(error,
                    "--layouts needs variants that are built from source, without extensions");
        return error_hint(error, "Name a repository with --git.");
    }
    ARRAY_FOREACH(const char, checkout, checkouts)
        if (git_has_uncommitted_changes(checkout))
            options->listener->warn("the uncommitted changes in \"%s\" are not built\nhint: Commit "
                                    "them, or give them as a --patch.",
                                    checkout);
    if (builds->len && !options->is_dry)
        deadline_catch_signals();
    ARRAY_FOREACH(SourceBuild, build, builds)
        if (!options->is_dry && !build_try_patches(build, error))
            return FALSE;
    for (int bases = 1; bases >= 0; bases--)
        ARRAY_FOREACH(SourceBuild, build, builds)
            if (build_is_base(build) == bases && (!options->is_dry || build_is_cached(build)) &&
                !make(driver, build, variants->pdata[build_index], error))
                return FALSE;
    ARRAY_FOREACH(PlanVariant, variant, plan->variants)
        if (!install_extensions(driver, variant, &(gboolean){FALSE}, error))
            return FALSE;
    return TRUE;
}

static gboolean describe(Driver *self, Results *described, GError **error)
{
    RealDriver *driver = (RealDriver *)self;
    driver->harness = harness_new(driver->plan, &driver->options->harness, error);
    if (!driver->harness)
        return FALSE;
    if (driver->options->profiles && !driver->harness->programs->needs_servers)
        return error_input(
            error, "--profile follows the servers that pgverdict starts, and there are none");
    harness_describe(driver->harness, described, described->revisions->pdata[0]);
    return TRUE;
}

static gboolean find_inputs(Driver *self, const Results *earlier, const char *runs, GError **error)
{
    RealDriver *driver = (RealDriver *)self;
    driver->inputs = inputs_new(driver->harness, earlier, WORDS(driver->options->database, runs));
    return !earlier || inputs_check_resumable(driver->inputs, error);
}

static gboolean open_harness(Driver *self, const Revision *revision, const char *folder,
                             GError **error)
{
    return harness_open(((RealDriver *)self)->harness, revision, folder, error);
}

static ProbeOutcome adopt(Driver *self, PlanVariant *variant, Results *described, GError **error)
{
    RealDriver *driver = (RealDriver *)self;
    driver->options->listener->say("Trying %.12s: %s", variant->ref,
                                   git_subject(variant->git, variant->ref));
    SourceBuild *build = builder_add(driver->builder, variant, 1, error);
    if (!build)
        return PROBE_STOPPED;
    if (!make(driver, build, variant, error))
        return build_is_broken(build) ? PROBE_BROKEN : PROBE_STOPPED;
    gboolean is_broken = FALSE;
    if (!install_extensions(driver, variant, &is_broken, error))
        return is_broken ? PROBE_BROKEN : PROBE_STOPPED;
    Variant *adopted = results_variant(described, described->revisions->pdata[0], variant->name);
    return harness_adopt(driver->harness, adopted, error) ? PROBE_READY : PROBE_STOPPED;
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

static gboolean needs_setup(Driver *self, Slot slot)
{
    return harness_needs_setup(((RealDriver *)self)->harness, slot);
}

static gboolean run(Driver *self, const RunRequest *request, RunOutcome *outcomes, GError **error)
{
    RealDriver *driver = (RealDriver *)self;
    g_autofree HarnessRun *done = g_new(HarnessRun, request->count);
    if (!inputs_run(driver->inputs, request, done, &outcomes->learnt, error))
        return FALSE;
    gboolean has_failed = FALSE;
    for (guint i = 0; i < request->count; i++) {
        outcomes[i].folder = done[i].folder;
        outcomes[i].setup_failed = done[i].setup_failed;
        g_autoptr(Sink) sink = sink_new(outcomes[i].results, &(ImportOptions){.decimal_mark = '.'});
        if (!run_folder_read(sink, done[i].folder, NULL, LIMIT_KEPT_SOURCE_BYTES, error))
            return FALSE;
        has_failed |= run_details(outcomes[i].results->runs->pdata[0])->failure != NULL;
    }
    return has_failed || inputs_pin(driver->inputs, &outcomes->learnt, error);
}

static void release_setup(Driver *self, const Slot *slot)
{
    Harness *harness = ((RealDriver *)self)->harness;
    if (slot)
        harness_release_setup(harness, *slot);
    else
        harness_release_setups(harness);
}

static void free_driver(Driver *self)
{
    RealDriver *driver = (RealDriver *)self;
    g_clear_pointer(&driver->inputs, inputs_free);
    g_clear_pointer(&driver->harness, harness_free);
    g_clear_pointer(&driver->extensions, extensions_free);
    g_clear_pointer(&driver->builder, builder_free);
    g_free(driver);
}

Driver *driver_new(const ExecutionOptions *options)
{
    RealDriver *driver = g_new0(RealDriver, 1);
    driver->options = options;
    driver->table = (Driver){.build = build_all,
                             .describe = describe,
                             .find_inputs = find_inputs,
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
