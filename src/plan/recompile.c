#include "plan/recompile.h"

#include "base/error.h"
#include "base/file.h"
#include "model/facts.h"
#include "plan/load.h"

void recompiled_plan_free(RecompiledPlan *recompiled)
{
    g_clear_pointer(&recompiled->plan, plan_free);
    if (recompiled->folder)
        file_remove_tree(recompiled->folder);
    g_free(recompiled->folder);
    g_free(recompiled);
}

/* The names may be from anyone's bundle, so one that leads out of FOLDER is passed over. */
static gboolean write_files(json_t *files, const char *folder, GError **error)
{
    const char *name;
    json_t *text;
    json_object_foreach(files, name, text) {
        g_autofree char *path = g_canonicalize_filename(name, folder);
        const char *inner = text_after(path, folder);
        if (!inner || *inner != '/')
            continue;
        g_autofree char *parent = g_path_get_dirname(path);
        if (!file_make_folder(parent, error) ||
            !file_write(path, json_string_value(text), -1, error))
            return FALSE;
    }
    return TRUE;
}

static Plan *compile(const Revision *revision, const char *machine, const char *folder,
                     GError **error)
{
    PlanOptions options = {
        .given = revision->plan->options, .machine = machine, .stored = revision->plan};
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        options.commits = labels_with(options.commits, variant->name, variant->commit);
    g_autoptr(GPtrArray) experiments = experiments_new();
    const char *name;
    json_t *text;
    json_object_foreach(revision->plan->experiment_files, name, text) {
        g_autofree char *path = g_build_filename(folder, name, NULL),
                        *own_folder = g_path_get_dirname(path);
        Experiment *experiment =
            experiment_parse(name, own_folder, json_string_value(text), &options, error);
        if (!experiment)
            return NULL;
        g_ptr_array_add(experiments, experiment);
    }
    return plan_compile(g_steal_pointer(&experiments), &options, error);
}

static gboolean has_stored_jobs(const Plan *plan, const StoredPlan *stored)
{
    guint matched = 0;
    ARRAY_FOREACH(const Job, job, plan->jobs) {
        const StoredJob *same = plan_recorded_job(stored, job);
        matched += same && same->spec == job->spec;
    }
    return matched == stored->jobs->len;
}

static Plan *compile_stored_jobs(const Revision *revision, const char *machine, const char *folder,
                                 GError **error)
{
    g_autoptr(Plan) plan = compile(revision, machine, folder, error);
    if (!plan || has_stored_jobs(plan, revision->plan))
        return g_steal_pointer(&plan);
    error_input(error, "the files that are stored with %s are not those that it was run with",
                revision_title(revision));
    error_hint(error, "A bundle hides private text, and keeps no file from outside its folder.");
    return NULL;
}

/*
 * Each machine has its own --variant. The one that added the last variant had to name all the
 * earlier ones too, so its options give every job.
 */
static Plan *compile_on_any_machine(const Revision *revision, const char *folder, GError **error)
{
    g_autoptr(GError) failure = NULL;
    Plan *plan = compile_stored_jobs(revision, labels_get(revision->facts, FACT_STARTED_ON), folder,
                                     &failure);
    json_t *machines = json_object_get(revision->plan->options, "variant"), *bindirs;
    const char *machine;
    json_object_foreach(machines, machine, bindirs) {
        if (!plan)
            plan = compile_stored_jobs(revision, machine, folder, NULL);
    }
    if (!plan)
        g_propagate_error(error, g_steal_pointer(&failure));
    return plan;
}

static void leave_out_lacked_settings(const Plan *plan, const Variant *variant)
{
    g_autoptr(GPtrArray) names = text_split(labels_get(variant->facts, FACT_LACKED_SETTINGS), "\n");
    const Labels *lacked = NULL;
    ARRAY_FOREACH(const char, name, names)
        lacked = labels_with(lacked, name, "");
    plan_leave_out_settings(plan, variant->name, lacked);
}

RecompiledPlan *recompiled_plan_new(const Revision *revision, GError **error)
{
    gboolean has_files = revision->plan && json_object_size(revision->plan->experiment_files);
    if (!has_files || labels_get(revision->facts, FACT_BISECTION)) {
        error_input(error, "%s %s, so it has no rounds to repeat", revision_title(revision),
                    has_files ? "is a bisection" : "was imported, not run");
        return NULL;
    }
    g_autoptr(RecompiledPlan) recompiled = g_new0(RecompiledPlan, 1);
    g_autofree char *folder = g_dir_make_tmp("pgverdict-XXXXXX", NULL);
    if (!folder) {
        error_errno(error, ERROR_SYSTEM, "create a folder in", g_get_tmp_dir());
        return NULL;
    }
    recompiled->folder = g_canonicalize_filename(folder, NULL);
    if (!write_files(revision->plan->files, recompiled->folder, error))
        return NULL;
    recompiled->plan = compile_on_any_machine(revision, recompiled->folder, error);
    if (!recompiled->plan)
        return NULL;
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        leave_out_lacked_settings(recompiled->plan, variant);
    return g_steal_pointer(&recompiled);
}
