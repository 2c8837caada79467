#include "build/variant_builds.h"

#include "base/error.h"
#include "build/builder.h"
#include "build/coverage/tracing.h"
#include "build/extensions.h"
#include "build/git.h"
#include "build/relinker.h"
#include "model/facts.h"
#include "process/deadline.h"

#include <string.h>

/* Each layout of a build command is a whole installation, so the cache keeps only so many. */
enum { KEPT_COMMAND_LAYOUTS = 20 };

typedef struct {
    CachedBuild *server;   /* NULL for installed programs */
    CachedBuild *extended; /* a copy with the extensions; NULL if there are none */
} BuildPair;

typedef struct {
    const PlanVariant *variant;
    SourceBuild *source; /* NULL for installed programs */
    Build original;      /* as it was first linked... */
    BuildPair first;     /* ...and where that is in the cache */
    Relinker *relinker;  /* or NULL */
    BuildPair later;     /* what a build command made for `later_layout` */
    int later_layout;
    CoverageBuild *traced; /* or NULL */
} VariantBuild;

struct VariantBuilds {
    const Experiment *experiment;
    BuildOptions options;
    Builder *builder;
    Extensions *extensions; /* or NULL */
    GHashTable *by_variant; /* VariantBuild */
    Janitor *janitor;       /* of the coverage builds; or NULL */
};

static VariantBuild *find(const VariantBuilds *builds, const PlanVariant *variant)
{
    return g_hash_table_lookup(builds->by_variant, variant);
}

static const CachedBuild *outermost(const BuildPair *pair)
{
    return pair->extended ? pair->extended : pair->server;
}

static void pair_clear(BuildPair *pair, int layout)
{
    void (*release)(CachedBuild *) =
        layout > KEPT_COMMAND_LAYOUTS ? cached_build_discard : cached_build_free;
    g_clear_pointer(&pair->extended, release);
    g_clear_pointer(&pair->server, release);
}

static void variant_build_free(gpointer data)
{
    VariantBuild *own = data;
    g_clear_pointer(&own->traced, coverage_build_free);
    g_clear_pointer(&own->relinker, relinker_free);
    pair_clear(&own->later, own->later_layout);
    pair_clear(&own->first, 1);
    g_free(own);
}

void variant_builds_free(VariantBuilds *builds)
{
    g_hash_table_unref(builds->by_variant);
    g_clear_pointer(&builds->janitor, janitor_finish);
    g_clear_pointer(&builds->extensions, extensions_free);
    builder_free(builds->builder);
    g_free(builds);
}

static const char *installed_bindir(const VariantBuilds *builds, const PlanVariant *variant)
{
    return variant->bindir ? variant->bindir : builds->options.usual_bindir;
}

static gboolean read_extensions(VariantBuilds *builds, GError **error)
{
    if (builds->experiment->build.extensions->len == 0)
        return TRUE;
    builds->extensions = extensions_read(builds->experiment, builder_cache(builds->builder), error);
    return builds->extensions != NULL;
}

/* Extensions make other programs of the same source, so they count as part of the recipe. */
static void add_extensions(Build *build, const char *list)
{
    const char *recipe = build->identity.recipe;
    g_autofree char *both = g_strconcat(recipe ? recipe : "", "\n", list, NULL);
    build->identity.recipe = source_hash(both, strlen(both));
    build->extensions = list;
}

/* Checks what can be checked without building, and writes nothing. REF may be NULL. */
static VariantBuild *admit(VariantBuilds *builds, const PlanVariant *variant, const char *ref,
                           GError **error)
{
    VariantBuild own = {.variant = variant};
    if (variant->git) {
        own.source = builder_add(builds->builder, variant, ref, error);
        if (!own.source)
            return NULL;
        own.original.identity = source_build_identity(own.source);
    } else {
        if (builds->extensions &&
            !extensions_check(variant, installed_bindir(builds, variant), error))
            return NULL;
        own.original = (Build){.identity.flavour = text_intern_string(FLAVOUR_PLAIN),
                               .bindir = text_intern_string(variant->bindir)};
    }
    if (builds->extensions)
        add_extensions(&own.original, extensions_list(builds->extensions));
    VariantBuild *kept = g_memdup2(&own, sizeof own);
    g_hash_table_insert(builds->by_variant, (gpointer)variant, kept);
    return kept;
}

static gboolean make_pair(const VariantBuilds *builds, const VariantBuild *own, BuildPair *pair,
                          gboolean *is_broken, GError **error)
{
    const BuildOptions *options = &builds->options;
    const PlanVariant *variant = own->variant;
    if (own->source) {
        gboolean is_cached = source_build_is_cached(own->source);
        if (!is_cached && options->is_dry)
            return TRUE;
        if (!is_cached)
            options->say("Building %s; its log is %s.", variant->name,
                         source_build_log(own->source));
        pair->server = source_build_make(own->source, is_broken, error);
        if (!pair->server)
            return FALSE;
        if (!is_cached)
            build_cache_trim(options->cache, options->cache_bytes);
    }
    if (!builds->extensions || options->is_dry)
        return TRUE;
    options->say("Adding the extensions to a copy of %s.", variant->name);
    ExtensionTarget target = {.variant = variant,
                              .commit = own->original.identity.commit,
                              .bindir = pair->server ? pair->server->bindir
                                                     : installed_bindir(builds, variant),
                              .base = pair->server};
    pair->extended = extensions_install(builds->extensions, target, is_broken, error);
    return pair->extended != NULL;
}

static gboolean make_original(const VariantBuilds *builds, VariantBuild *own, gboolean *is_broken,
                              GError **error)
{
    if (!make_pair(builds, own, &own->first, is_broken, error))
        return FALSE;
    const Experiment *experiment = builds->experiment;
    const CachedBuild *built = outermost(&own->first);
    if (!built)
        return TRUE;
    own->original.bindir = built->bindir;
    if (own->source && !experiment->build.command && experiment->layouts != 1)
        own->relinker = relinker_new(built);
    return TRUE;
}

/* Whether a build command makes the layouts, by heeding $layout. */
static gboolean has_command_layouts(const VariantBuilds *builds, const VariantBuild *own)
{
    const PlanBuild *how = &builds->experiment->build;
    return own->source && how->command && !how->ignores_layout;
}

static gboolean admit_all(VariantBuilds *builds, GError **error)
{
    g_autoptr(GPtrArray) checkouts = g_ptr_array_new();
    ARRAY_FOREACH(const PlanVariant, variant, builds->experiment->variants) {
        const char *commit = labels_get(builds->options.commits, variant->name);
        const char *ref = commit ? commit : variant->ref;
        if (variant->git && !ref)
            array_add_once(checkouts, variant->git);
        if (!admit(builds, variant, ref, error))
            return FALSE;
    }
    ARRAY_FOREACH(const char, checkout, checkouts)
        if (git_has_uncommitted_changes(checkout))
            builds->options.warn(
                "the uncommitted changes in \"%s\" are not built\nhint: Add --uncommitted to run "
                "them.",
                checkout);
    return TRUE;
}

/* Every patch is tried before the first build, so that one that does not apply costs no minutes. */
static gboolean make_all(const VariantBuilds *builds, GError **error)
{
    gboolean is_dry = builds->options.is_dry;
    g_autoptr(GPtrArray) bases_first = g_ptr_array_new();
    gint bases = 0;
    ARRAY_FOREACH(const PlanVariant, variant, builds->experiment->variants) {
        VariantBuild *own = find(builds, variant);
        gboolean is_base = own->source && source_build_is_base(own->source);
        g_ptr_array_insert(bases_first, is_base ? bases++ : -1, own);
        if (!is_dry && (own->source || builds->extensions))
            deadline_catch_signals();
        if (own->source && !is_dry && !source_build_try_patches(own->source, error))
            return FALSE;
    }
    gboolean *is_broken = builds->options.is_broken ? builds->options.is_broken : &(gboolean){0};
    ARRAY_FOREACH(VariantBuild, own, bases_first)
        if (!make_original(builds, own, is_broken, error))
            return FALSE;
    return TRUE;
}

static gboolean check_layouts(const VariantBuilds *builds, GError **error)
{
    if (builds->experiment->layouts <= 1)
        return TRUE;
    ARRAY_FOREACH(const PlanVariant, variant, builds->experiment->variants) {
        const VariantBuild *own = find(builds, variant);
        /* A dry run may lack the build, and then assumes that it can be linked again. */
        gboolean is_unbuilt = own->source && !own->original.bindir;
        if (own->relinker || has_command_layouts(builds, own) || is_unbuilt)
            return TRUE;
    }
    error_input(error, "--layouts needs variants whose server is built from source");
    return error_hint(error, "Name a repository with --git.");
}

VariantBuilds *variant_builds_new(const Experiment *experiment, BuildOptions options,
                                  GError **error)
{
    g_autoptr(VariantBuilds) builds = g_new(VariantBuilds, 1);
    *builds =
        (VariantBuilds){.experiment = experiment,
                        .options = options,
                        .builder = builder_new(&experiment->build, options.cache),
                        .by_variant = g_hash_table_new_full(NULL, NULL, NULL, variant_build_free)};
    if (!read_extensions(builds, error) || !admit_all(builds, error) || !make_all(builds, error) ||
        !check_layouts(builds, error))
        return NULL;
    return g_steal_pointer(&builds);
}

gboolean variant_builds_add(VariantBuilds *builds, const PlanVariant *variant, gboolean *is_broken,
                            GError **error)
{
    builds->options.say("Trying %.12s: %s", variant->ref, git_subject(variant->git, variant->ref));
    VariantBuild *own = admit(builds, variant, variant->ref, error);
    if (own && make_original(builds, own, is_broken, error))
        return TRUE;
    g_hash_table_remove(builds->by_variant, variant);
    return FALSE;
}

/* The baseline, and then each variant whose patches differ from its. */
static GPtrArray *choose_traced(const VariantBuilds *builds)
{
    GPtrArray *chosen = g_ptr_array_new_with_free_func(g_free);
    const BuildIdentity *baseline =
        &find(builds, builds->experiment->variants->pdata[0])->original.identity;
    ARRAY_FOREACH(const PlanVariant, variant, builds->experiment->variants) {
        const VariantBuild *own = find(builds, variant);
        const BuildIdentity *identity = &own->original.identity;
        if (variant_index > 0 && (!identity->patches || identity->patches == baseline->patches))
            continue;
        TracedVariant one = {.variant = variant,
                             .commit = identity->commit,
                             .server = own->first.server,
                             .whole = outermost(&own->first)};
        g_ptr_array_add(chosen, g_memdup2(&one, sizeof one));
    }
    return chosen;
}

GHashTable *variant_builds_trace(VariantBuilds *builds, GError **error)
{
    g_autoptr(GHashTable) changes = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) chosen = choose_traced(builds);
    /* Only the user knows how a build command compiles a file. */
    if (chosen->len == 1 || builds->experiment->build.command)
        return g_steal_pointer(&changes);
    builds->options.say("Compiling the patched files again, to count their lines.");
    builds->janitor = janitor_start(error);
    gboolean is_built = builds->janitor && tracing_build(chosen, builds->janitor, error);
    ARRAY_FOREACH(const TracedVariant, one, chosen) {
        find(builds, one->variant)->traced = one->traced;
        const Coverage *coverage = one->traced ? coverage_build_coverage(one->traced) : NULL;
        if (coverage)
            g_hash_table_insert(changes, (gpointer)one->variant, (gpointer)coverage->changes);
        else if (is_built && one_index > 0)
            builds->options.say("The patch of %s changes no line of code that could be counted.",
                                one->variant->name);
    }
    return is_built ? g_steal_pointer(&changes) : NULL;
}

Build variant_builds_original(const VariantBuilds *builds, const PlanVariant *variant)
{
    return find(builds, variant)->original;
}

const char *variant_builds_folder(const VariantBuilds *builds, const PlanVariant *variant)
{
    const CachedBuild *server = find(builds, variant)->first.server;
    return server ? text_intern_string(server->entry.folder) : NULL;
}

/* A build command has to be run again for each layout. The original was made with $layout 1. */
static const char *run_command_for(const VariantBuilds *builds, VariantBuild *own, int layout,
                                   GError **error)
{
    if (layout == 1)
        return own->original.bindir;
    if (layout != own->later_layout) {
        pair_clear(&own->later, own->later_layout);
        own->later_layout = 0;
        source_build_set_layout(own->source, layout);
        if (!make_pair(builds, own, &own->later, &(gboolean){FALSE}, error))
            return NULL;
        own->later_layout = layout;
    }
    return outermost(&own->later)->bindir;
}

static const char *relink(const VariantBuild *own, const char *revision_seed, int layout,
                          Janitor *janitor, GError **error)
{
    /*
     * Each variant draws its own order of objects. With one order for all, a control would share
     * the baseline's luck, and show less noise than a patch meets.
     */
    const char *name = own->variant->name;
    g_autofree char *seed = g_strdup_printf("%s %d %s", revision_seed, layout, name);
    const char *bindir = relinker_link(own->relinker, seed, janitor, error);
    if (!bindir && !deadline_is_interrupted())
        error_hint(error, "With --layouts 1, variant \"%s\" runs as it was built.", name);
    return bindir;
}

gboolean variant_builds_get(VariantBuilds *builds, BuildRequest request, Janitor *janitor,
                            Build *build, GError **error)
{
    VariantBuild *own = find(builds, request.variant);
    *build = own->original;
    if (text_equal(request.flavour, FLAVOUR_COVERAGE)) {
        build->identity.flavour = text_intern_string(request.flavour);
        build->bindir = coverage_build_bindir(own->traced);
        build->coverage = coverage_build_coverage(own->traced);
        return TRUE;
    }
    if (!own->relinker && !has_command_layouts(builds, own))
        return TRUE;
    int layout = layout_of_round(request.round, builds->experiment->layouts);
    build->identity.layout = layout;
    if (own->relinker)
        build->bindir = relink(own, request.seed, layout, janitor, error);
    else
        build->bindir = run_command_for(builds, own, layout, error);
    return build->bindir != NULL;
}
