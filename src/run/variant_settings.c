#include "run/variant_settings.h"

#include "base/error.h"
#include "model/facts.h"
#include "run/postgres/known_settings.h"

#include <string.h>

/* A dry run has none for a variant that is not built yet. */
static const char *bindir_of(const Installation *installation)
{
    return labels_get(installation->facts, FACT_BINDIR);
}

static gboolean has_several_builds(const Programs *programs)
{
    g_autoptr(GPtrArray) bindirs = g_ptr_array_new();
    ARRAY_FOREACH(const Installation, installation, programs->installations)
        if (bindir_of(installation))
            array_add_once(bindirs, bindir_of(installation));
    return bindirs->len > 1;
}

static GPtrArray *given_names(const Plan *plan)
{
    GPtrArray *names = g_ptr_array_new();
    ARRAY_FOREACH(const PlanVariant, variant, plan->common->variants)
        LABELS_FOREACH(setting, server_setup_given_settings(plan->common, variant))
            array_add_once(names, setting.key);
    return names;
}

/*
 * The environment of the variant's first server, since its programs may not start without its
 * `env`.
 */
static char **environment_of(const Plan *plan, guint variant, const Workspace *workspace)
{
    ARRAY_FOREACH(const Job, job, plan->jobs)
        ARRAY_FOREACH(const JobNode, node, job->nodes)
            if (job->variant == plan->common->variants->pdata[variant] && !node->conninfo)
                return server_setup_environment(node->setup, workspace->environment);
    return g_strdupv(workspace->environment);
}

static void find_for_variant(Programs *programs, guint variant, const Workspace *workspace)
{
    Installation *installation = programs->installations->pdata[variant];
    ARRAY_FOREACH(const Installation, other, programs->installations)
        if (other->known_settings && bindir_of(other) == bindir_of(installation)) {
            installation->known_settings = other->known_settings;
            return;
        }
    g_autoptr(GPtrArray) names = given_names(programs->plan);
    g_auto(GStrv) environment = environment_of(programs->plan, variant, workspace);
    g_autoptr(GError) failure = NULL;
    if (!known_settings_read(installation, workspace, (const char *const *)environment, names,
                             &failure))
        installation->listing_failure = text_intern_string(failure->message);
}

void variant_settings_find(Programs *programs, const char *user)
{
    if (!programs->needs_servers || !has_several_builds(programs))
        return;
    /* --work-dir is not used here, since under Slurm it may exist only on another machine. */
    g_autoptr(GError) failure = NULL;
    g_autoptr(Workspace) workspace = workspace_new(NULL, g_get_tmp_dir(), user, TRUE, &failure);
    ARRAY_FOREACH(Installation, installation, programs->installations)
        if (!workspace)
            installation->listing_failure = text_intern_string(failure->message);
        else if (bindir_of(installation))
            find_for_variant(programs, installation_index, workspace);
}

/* Any name with a dot is a valid placeholder, unless a module claims what is before that. */
static gboolean is_placeholder(const Programs *programs, const char *name)
{
    const char *dot = strchr(name, '.');
    ARRAY_FOREACH(const Installation, installation, dot ? programs->installations : NULL)
        LABELS_FOREACH(known, installation->known_settings)
            if (strncmp(known.key, name, dot - name + 1) == 0)
                return FALSE;
    return dot != NULL;
}

static gboolean suggest(const Programs *programs, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Installation, installation, programs->installations)
        LABELS_FOREACH(known, installation->known_settings)
            array_add_once(names, known.key);
    const char *closest = text_closest(name, names);
    return closest ? error_hint(error, "Did you mean \"%s\"?", closest) : FALSE;
}

static gboolean all_lack(const Programs *programs, const char *name)
{
    ARRAY_FOREACH(const Installation, installation, programs->installations)
        if (!known_settings_lack(installation, name))
            return FALSE;
    return TRUE;
}

static gboolean some_has(const Programs *programs, const char *name)
{
    ARRAY_FOREACH(const Installation, installation, programs->installations)
        if (labels_get(installation->known_settings, name))
            return TRUE;
    return FALSE;
}

/* Sets *LACKED to the settings that are given for all variants, but that VARIANT must not get. */
static gboolean find_lacked(const Programs *programs, const PlanVariant *variant,
                            const Labels **lacked, GError **error)
{
    const Experiment *common = programs->plan->common;
    const Labels *given = server_setup_given_settings(common, variant),
                 *own = server_setup_applied_settings(common, variant, given);
    LABELS_FOREACH(setting, given) {
        if (!known_settings_lack(programs_of(programs, variant), setting.key) ||
            is_placeholder(programs, setting.key))
            continue;
        if (all_lack(programs, setting.key)) {
            error_input(error, "--setting: no variant has the setting \"%s\"",
                        text_excerpt(setting.key).text);
            return suggest(programs, setting.key, error);
        }
        if (!some_has(programs, setting.key))
            continue;
        if (labels_get(own, setting.key)) {
            error_input(error, "--setting: variant \"%s\" has no setting \"%s\"", variant->name,
                        setting.key);
            return error_hint(error, "Name no variant, and it is set for those that have it.");
        }
        *lacked = labels_with(*lacked, setting.key, "");
    }
    return TRUE;
}

gboolean variant_settings_share_out(const Programs *programs, GError **error)
{
    ARRAY_FOREACH(const PlanVariant, variant, programs->plan->common->variants) {
        const Labels *lacked = NULL;
        if (!find_lacked(programs, variant, &lacked, error))
            return FALSE;
        plan_leave_out_settings(programs->plan, variant->name, lacked);
    }
    return TRUE;
}

static const char *list_new(const Installation *installation, const Installation *baseline)
{
    g_autoptr(GString) text = g_string_new(NULL);
    LABELS_FOREACH(known, installation->known_settings)
        if (known_settings_lack(baseline, known.key))
            g_string_append_printf(text, "%s%s %s", text->len ? "\n" : "", known.key, known.value);
    return text->len ? text_intern_string(text->str) : NULL;
}

static const char *list_lacked(const Plan *plan, const PlanVariant *variant)
{
    const Job *job = plan->jobs->pdata[experiment_variant_index(plan->common, variant)];
    g_autoptr(GString) text = g_string_new(NULL);
    LABELS_FOREACH(setting, job->lacked_settings)
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "", setting.key);
    return text->len ? text_intern_string(text->str) : NULL;
}

void variant_settings_add_facts(const Programs *programs, const PlanVariant *planned,
                                Variant *variant)
{
    const PlanVariant *baseline = experiment_baseline(programs->plan->common);
    const char *lines = list_new(programs_of(programs, planned), programs_of(programs, baseline));
    const Labels *facts = labels_with(variant->facts, FACT_NEW_SETTINGS, lines);
    facts = labels_with(facts, FACT_NEW_AGAINST, lines ? baseline->name : NULL);
    variant->facts = labels_with(facts, FACT_LACKED_SETTINGS, list_lacked(programs->plan, planned));
}
