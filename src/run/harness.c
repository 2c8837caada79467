#include "run/harness.h"

#include "base/error.h"
#include "base/file.h"
#include "model/facts.h"
#include "run/inputs/kept_files.h"
#include "run/plan_facts.h"
#include "run/postgres/foreign.h"
#include "run/variant_settings.h"

Harness *harness_new(const Plan *plan, const Build *builds, const HarnessOptions *options,
                     GError **error)
{
    g_autoptr(Programs) programs = programs_find(plan, builds, options->pgbench, error);
    if (!programs)
        return NULL;
    variant_settings_find(programs, options->user);
    if (!variant_settings_share_out(programs, error))
        return NULL;
    if (programs->needs_servers && programs->foreign_nodes->len == 0)
        foreign_forget_client_settings();
    Harness harness = {.plan = plan, .options = *options, .programs = g_steal_pointer(&programs)};
    return g_memdup2(&harness, sizeof harness);
}

void harness_free(Harness *harness)
{
    g_clear_pointer(&harness->deployer, deployer_free);
    g_clear_pointer(&harness->workspace, workspace_free);
    g_clear_pointer(&harness->execution_file, execution_file_free);
    programs_free(harness->programs);
    g_free(harness->folder);
    g_free(harness);
}

const char *harness_machine_name(const HarnessOptions *options)
{
    return options->machine ? options->machine : installation_machine(NULL).name;
}

void harness_describe(const Harness *harness, const Build *builds, Results *results,
                      Revision *revision)
{
    const Plan *plan = harness->plan;
    revision->facts = labels_merge(revision->facts, plan_facts(plan));
    kept_files_add_scripts(plan, revision->plan->files);
    ARRAY_FOREACH(const PlanVariant, planned, plan->common->variants) {
        Variant *variant = results_variant(results, revision, planned->name);
        plan_facts_of_variant(plan, planned, &builds[planned_index],
                              programs_of(harness->programs, planned), variant);
        variant_settings_add_facts(harness->programs, planned, variant);
    }
}

static gboolean check_reach(const Workspace *workspace, const Installation *installation,
                            GError **error)
{
    if (!workspace->user)
        return TRUE;
    g_autofree char *postgres = installation_program(installation, "postgres");
    if (workspace_can_reach(workspace, postgres))
        return TRUE;
    error_input(error, "user \"%s\" cannot run the programs in \"%s\"", workspace->user_name,
                installation->bindir);
    return error_hint(error, "A server cannot run as root. Install it where others can "
                             "read it, or name a user with --user.");
}

gboolean harness_adopt(Harness *harness, const Build *build, Variant *variant, GError **error)
{
    g_assert(harness->workspace);
    const GPtrArray *variants = harness->plan->common->variants;
    const PlanVariant *planned = variants->pdata[variants->len - 1];
    if (!programs_add_variant(harness->programs, build, error))
        return FALSE;
    const Installation *installation = programs_of(harness->programs, planned);
    plan_facts_of_variant(harness->plan, planned, build, installation, variant);
    return check_reach(harness->workspace, installation, error);
}

gboolean harness_open(Harness *harness, const Revision *revision, const char *folder,
                      GError **error)
{
    g_assert(!harness->workspace);
    const HarnessOptions *options = &harness->options;
    const Programs *programs = harness->programs;
    harness->revision = revision;
    harness->execution_file = execution_file_new(folder);
    harness->folder = g_strdup(folder);
    deadline_catch_signals();
    g_autofree char *beside = g_build_filename(folder, "work" UNFINISHED_SUFFIX, NULL);
    gboolean uses_beside = programs->needs_servers && !options->work_folder;
    if (!file_make_folder(uses_beside ? beside : folder, error))
        return FALSE;
    Workspace *workspace =
        workspace_new(options->work_folder, beside, options->user, programs->needs_servers, error);
    if (!workspace)
        return FALSE;
    harness->workspace = workspace;
    harness->deployer = deployer_new(programs, workspace);
    if (uses_beside) {
        g_autofree char *absolute = g_canonicalize_filename(beside, NULL);
        janitor_own_folder(workspace->janitor, absolute);
    }
    ARRAY_FOREACH(const Installation, installation, programs->installations)
        if (!check_reach(workspace, installation, error))
            return FALSE;
    harness->machine = installation_machine(workspace->folder);
    if (options->machine)
        harness->machine.name = options->machine;
    return foreign_follow_conninfos(workspace, programs->foreign_nodes, error);
}

const char *harness_work_folder(const Harness *harness)
{
    return harness->workspace->folder;
}

gboolean harness_needs_setup(const Harness *harness, const Job *job)
{
    return deployer_needs_setup(harness->deployer, job, NULL);
}

void harness_release_setup(Harness *harness, const Job *job)
{
    deployer_release(harness->deployer, job);
}

void harness_release_setups(Harness *harness)
{
    deployer_release_all(harness->deployer);
}
