#include "plan/variants.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "plan/cases.h"
#include "plan/given_patches.h"
#include "plan/server_setup.h"

#include <string.h>

static void copy_source(PlanVariant *variant, const PlanVariant *from)
{
    variant->bindir = from->bindir;
    variant->git = from->git;
    variant->ref = from->ref;
    g_ptr_array_set_size(variant->patches, 0);
    ARRAY_FOREACH(char, patch, from->patches)
        g_ptr_array_add(variant->patches, patch);
}

static void read_source(const Experiment *experiment, PlanVariant *variant, const Variables *vars)
{
    const Yaml *node = variant->yaml;
    const char *below = variables_text(vars, node, "on_top_of", NULL),
               *git = variables_text(vars, node, "git", NULL),
               *bindir = variables_text(vars, node, "bindir", NULL);
    const PlanVariant *base = below ? experiment_find_variant(experiment, below) : NULL;
    if (below && (!base || base == variant || base->bindir))
        variables_fail(vars, node,
                       "on_top_of must name an earlier variant that is built from source");
    else if (base)
        copy_source(variant, base);
    variant->bindir = bindir ? experiment_path(experiment, bindir) : NULL;
    variant->git = git ? experiment_path(experiment, git) : variant->git;
    variant->ref = variables_text(vars, node, "ref", variant->ref);
    variant->cflags = variables_text(vars, node, "cflags", base ? base->cflags : NULL);
    g_autoptr(GPtrArray) patches =
        yaml_texts(yaml_get(node, "patches"), "patches", variables_error(vars));
    ARRAY_FOREACH(const char, patch, patches)
        g_ptr_array_add(variant->patches,
                        (gpointer)experiment_path(experiment, variables_expand(vars, patch, node)));
    if (bindir && (variant->git || variant->ref || variant->patches->len || variant->cflags))
        variables_fail(vars, node, "a variant has either a bindir or a source to build, not both");
}

static void read_declared(Experiment *experiment, const Variables *vars)
{
    const Yaml *node = yaml_get(experiment->tree->root, "variants");
    if (!node || !yaml_expect(node, YAML_MAP, "variants", variables_error(vars)))
        return;
    if (array_length(node->items) > LIMIT_VARIANTS) {
        variables_fail(vars, node, "there may be at most %d variants", LIMIT_VARIANTS);
        return;
    }
    const char *const *keys = WORDS("bindir", "git", "ref", "patches", "on_top_of", "vars",
                                    "settings", "initdb", "env", "cflags", "title");
    ARRAY_FOREACH(const Yaml, item, node->items) {
        PlanVariant *variant = plan_variant_new(yaml_key(node, item_index));
        g_ptr_array_add(experiment->variants, variant);
        variant->yaml = item;
        if (yaml_expect_keys(item, "a variant", keys, variables_error(vars)) &&
            cases_read_variables(yaml_get(item, "vars"), &variant->variables,
                                 variables_error(vars)))
            read_source(experiment, variant, vars);
        variant->title = variables_is_ok(vars) ? variables_text(vars, item, "title", NULL) : NULL;
    }
}

static gboolean has_same_source(const PlanVariant *a, const PlanVariant *b)
{
    if (!a->git || a->git != b->git || a->ref != b->ref || a->cflags != b->cflags ||
        a->patches->len != b->patches->len)
        return FALSE;
    ARRAY_FOREACH(const char, patch, a->patches)
        if (!text_equal(patch, b->patches->pdata[patch_index]))
            return FALSE;
    return TRUE;
}

static gboolean has_own_settings(const Experiment *experiment, const PlanVariant *variant)
{
    return server_setup_given_settings(experiment, variant) !=
           server_setup_given_settings(experiment, experiment_baseline(experiment));
}

/*
 * The built-in experiments declare empty variants for --patch to fill. One that gets no patch would
 * only repeat an earlier variant all night, so it is dropped.
 */
static void drop_unused_places(Experiment *experiment, const PlanOptions *options)
{
    const Labels *commits = options->commits;
    for (guint i = experiment->variants->len; i-- > 1;) {
        const PlanVariant *variant = experiment->variants->pdata[i];
        /*
         * A variant that was dropped when the revision began stays dropped, even if --variant now
         * gives other programs to the one that it repeated.
         */
        gboolean is_repeat = commits && variant->git && !labels_get(commits, variant->name);
        if (json_object_get(plan_option(options, "patch"), variant->name))
            is_repeat = FALSE;
        for (guint k = 0; k < i; k++)
            is_repeat |= has_same_source(variant, experiment->variants->pdata[k]);
        is_repeat &= !has_own_settings(experiment, variant);
        if (is_repeat && variant->yaml && array_length(variant->yaml->keys) == 0)
            g_ptr_array_remove_index(experiment->variants, i);
    }
}

static void check_source(const Experiment *experiment, const PlanVariant *variant,
                         const Variables *vars)
{
    gboolean has_source = variant->ref || variant->patches->len;
    gboolean needs_build = has_source || (variant->cflags && !variant->bindir);
    if (variant->git || !needs_build || !variables_is_ok(vars))
        return;
    yaml_error(variant->yaml ? variant->yaml : experiment->tree->root, vars->error,
               "variant \"%s\" has %s, but no repository", variant->name,
               has_source ? "a ref or patches" : "cflags");
    error_hint(vars->error, "Name one with --git, or with git in the file.");
}

static void replace_by_twins(Experiment *experiment, const json_t *twins)
{
    guint place = experiment_variant_index(experiment, experiment_baseline(experiment));
    PlanVariant *baseline = g_ptr_array_steal_index(experiment->variants, place);
    g_ptr_array_set_size(experiment->variants, 0);
    JSON_FOREACH(pair, twins) {
        const char *name = json_string_value(json_array_get(pair, 0));
        experiment_add_twin(experiment, baseline, name ? name : DEFAULT_VARIANT)->ref =
            text_intern_string(json_string_value(json_array_get(pair, 1)));
    }
    if (experiment->variants->len == 0)
        g_ptr_array_add(experiment->variants, baseline);
    else
        plan_variant_free(baseline);
}

void variants_read(Experiment *experiment, const PlanOptions *options, const Variables *vars)
{
    read_declared(experiment, vars);
    const char *git = json_get_text(options->given, "git"),
               *ref = json_get_text(options->given, "ref"), *name;
    json_t *bindirs = plan_option_bindirs(options), *bindir;
    json_object_foreach(bindirs, name, bindir)
        experiment_ensure_variant(experiment, name);
    const char *patched = given_patches_share_out(experiment, options, vars);
    if (experiment->variants->len == 0)
        experiment_ensure_variant(experiment, DEFAULT_VARIANT);
    ARRAY_FOREACH(PlanVariant, variant, experiment->variants) {
        if (git)
            variant->git = text_pool_keep(experiment->texts, git);
        variant->bindir = variant->git ? NULL : variant->bindir;
        variant->ref = ref && !variant->bindir ? ref : variant->ref;
        if (json_get_text(bindirs, variant->name))
            copy_source(variant, &(PlanVariant){.bindir = json_get_text(bindirs, variant->name)});
    }
    if (git)
        drop_unused_places(experiment, options);
    if (plan_option(options, "each_patch"))
        given_patches_add_steps(experiment, patched, options, vars);
    PlanVariant *baseline = experiment_baseline(experiment);
    if (json_get_text(options->given, "sole_variant"))
        baseline->name = json_get_text(options->given, "sole_variant");
    if (plan_option(options, "twins"))
        replace_by_twins(experiment, plan_option(options, "twins"));
    ARRAY_FOREACH(const PlanVariant, variant, experiment->variants)
        check_source(experiment, variant, vars);
}

/*
 * The control is a copy of the baseline under another name. --variant may give it other programs.
 */
void variants_add_control(Experiment *experiment, const Variables *vars)
{
    const PlanVariant *baseline = experiment_baseline(experiment);
    PlanVariant *control = experiment_ensure_variant(experiment, CONTROL_VARIANT);
    if (control == baseline || array_length(experiment->compare)) {
        const Yaml *compare = yaml_get(experiment->tree->root, "compare");
        variables_fail(vars, compare ? compare : experiment->tree->root,
                       "--control needs variants to compare, not %s",
                       compare ? "labels" : "only itself");
        return;
    }
    guint index = experiment_variant_index(experiment, control);
    g_ptr_array_add(experiment->variants, g_ptr_array_steal_index(experiment->variants, index));
    if (!control->bindir && !control->git)
        copy_source(control, baseline);
    plan_variant_act_as(control, baseline);
    experiment->has_control = TRUE;
}
