/*
 * The patches that --patch gives without the name of a variant are the series. It goes to each
 * candidate that has no patches of its own in the file. A variant that is on_top_of such a
 * candidate gets the series too, below its own patches. The patches of --patch VARIANT=FILE are
 * applied last.
 */
#include "plan/given_patches.h"

#include "base/error.h"
#include "base/limits.h"

static const json_t *given_for(const PlanOptions *options, const char *variant)
{
    return json_object_get(plan_option(options, "patch"), variant);
}

static gboolean is_next_version(const PlanOptions *options, const char *variant)
{
    return json_object_get(plan_option(options, "next_version"), variant) != NULL;
}

static void insert_patches(Experiment *experiment, PlanVariant *variant, guint index,
                           const json_t *paths)
{
    JSON_FOREACH(path, paths)
        if (json_is_string(path))
            g_ptr_array_insert(
                variant->patches, (gint)index++,
                (gpointer)text_pool_keep(experiment->texts, json_string_value(path)));
}

/* Gives VARIANT the repository and ref of FROM, and its first COUNT patches. */
static void start_from(PlanVariant *variant, const PlanVariant *from, guint count)
{
    variant->git = from->git;
    variant->ref = from->ref;
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(variant->patches, from->patches->pdata[i]);
}

/* The number of VARIANT's patches that go below the series, or -1 if it does not get that. */
static int place_of_series(const Experiment *experiment, const PlanVariant *variant,
                           const Variables *vars)
{
    const PlanVariant *baseline = experiment_baseline(experiment);
    if (variant == baseline || text_equal(variant->name, CONTROL_VARIANT))
        return -1;
    const char *name =
        variant->yaml ? variables_text(vars, variant->yaml, "on_top_of", NULL) : NULL;
    const PlanVariant *below = name ? experiment_find_variant(experiment, name) : NULL;
    if (below && below != baseline && variables_is_ok(vars))
        return place_of_series(experiment, below, vars);
    return variant->yaml && yaml_get(variant->yaml, "patches") ? -1 : (int)variant->patches->len;
}

static PlanVariant *find_first_taker(const Experiment *experiment, const PlanOptions *options,
                                     const Variables *vars)
{
    ARRAY_FOREACH(PlanVariant, variant, experiment->variants)
        if (!is_next_version(options, variant->name) &&
            place_of_series(experiment, variant, vars) >= 0)
            return variant;
    return NULL;
}

static PlanVariant *ensure_taker(Experiment *experiment, const PlanOptions *options,
                                 const Variables *vars)
{
    PlanVariant *taker = find_first_taker(experiment, options, vars);
    const PlanVariant *patched = experiment_find_variant(experiment, "patched");
    if (taker || !patched)
        return taker ? taker : experiment_ensure_variant(experiment, "patched");
    if (variables_is_ok(vars)) {
        yaml_error(patched->yaml ? patched->yaml : experiment->tree->root, vars->error,
                   "every variant but the baseline has patches of its own, which --patch does not "
                   "replace");
        error_hint(vars->error, "Add a variant, as in --patch v3=FILE, or change the file.");
    }
    return NULL;
}

const char *given_patches_share_out(Experiment *experiment, const PlanOptions *options,
                                    const Variables *vars)
{
    json_t *given = plan_option(options, "patch"), *paths;
    if (json_object_size(given) == 0)
        return NULL;
    if (experiment->variants->len == 0)
        experiment_ensure_variant(experiment, "head");
    const json_t *series = given_for(options, "");
    const PlanVariant *taker = series ? ensure_taker(experiment, options, vars) : NULL;
    const char *name;
    json_object_foreach(given, name, paths) {
        gboolean is_new = *name && !experiment_find_variant(experiment, name);
        PlanVariant *variant = is_new ? experiment_ensure_variant(experiment, name) : NULL;
        /* The next version must run with the settings that the first had. */
        if (variant && taker && is_next_version(options, name)) {
            start_from(variant, taker, taker->patches->len);
            plan_variant_act_as(variant, taker);
        }
    }
    const PlanVariant *baseline = experiment_baseline(experiment);
    /* Backwards, since place_of_series() counts an earlier variant's patches without the series. */
    for (guint i = experiment->variants->len; i-- > 0;) {
        PlanVariant *variant = experiment->variants->pdata[i];
        int place = place_of_series(experiment, variant, vars);
        if (place >= 0 && !is_next_version(options, variant->name))
            insert_patches(experiment, variant, place, series);
        insert_patches(experiment, variant, variant->patches->len,
                       given_for(options, variant->name));
        if (variant->patches->len && !variant->git && !variant->ref && !variant->bindir)
            start_from(variant, baseline, 0);
    }
    return taker ? taker->name : NULL;
}

void given_patches_add_steps(Experiment *experiment, const char *patched,
                             const PlanOptions *options, const Variables *vars)
{
    const PlanVariant *last = patched ? experiment_find_variant(experiment, patched) : NULL;
    const json_t *series = given_for(options, "");
    guint first = 0;
    if (!last || !json_is_string(json_array_get(series, 0)) ||
        !g_ptr_array_find_with_equal_func(
            last->patches, json_string_value(json_array_get(series, 0)), g_str_equal, &first))
        return;
    if (experiment->variants->len + json_array_size(series) > LIMIT_VARIANTS)
        variables_fail(vars, experiment->tree->root, "there may be at most %d variants",
                       LIMIT_VARIANTS);
    for (guint count = 1; count < json_array_size(series) && variables_is_ok(vars); count++) {
        const char *name = text_intern("patch-%u", count);
        if (experiment_find_variant(experiment, name)) {
            variables_fail(vars, experiment->tree->root,
                           "--each-patch needs the name \"%s\", which a variant has", name);
            return;
        }
        PlanVariant *step = plan_variant_new(name);
        start_from(step, last, first + count);
        plan_variant_act_as(step, last);
        g_ptr_array_insert(experiment->variants, (gint)experiment_variant_index(experiment, last),
                           step);
    }
}
