#include "schedule/resume.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "ingest/run_folder.h"
#include "model/facts.h"
#include "schedule/claim.h"

#include <string.h>

static Results *load_revision(Store *store, const char *experiment, const char *name,
                              GError **error)
{
    g_autoptr(Results) results = results_new();
    if (!store_load(store, experiment, name, 0, results, error))
        return NULL;
    const Revision *revision = results->revisions->pdata[0];
    if (revision->plan && revision->plan->jobs->len)
        return g_steal_pointer(&results);
    if (revision->plan) {
        error_input(error,
                    "%s cannot be resumed, since an earlier release measured its runs another way",
                    revision_title(revision));
        error_hint(error, "Finish it with that release, or leave out --resume to start a new "
                          "revision. Its results stay as they are.");
        return NULL;
    }
    error_input(error, "%s was imported, not run, so it cannot be resumed",
                revision_title(revision));
    error_hint(error, "Name another with --revision.");
    return NULL;
}

/* A revision that was removed leaves its folders, and another may since have taken its name. */
static gboolean is_of_revision(const Results *found, const Revision *revision)
{
    const Revision *own = found->revisions->pdata[0];
    return own->experiment == revision->experiment && own->name == revision->name &&
           labels_get(own->facts, FACT_EXECUTION) == labels_get(revision->facts, FACT_EXECUTION);
}

/*
 * A run's folder is written before the run is stored, so a kill can leave the last few, which took
 * turns, in FOLDER but not in the database. Stores those.
 */
static gboolean store_last_runs(Store *store, const char *folder, const Revision *revision,
                                GError **error)
{
    g_autoptr(GPtrArray) names = file_list(folder, NULL);
    for (guint i = array_length(names); i-- > 0;) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL),
                        *manifest = g_build_filename(path, MANIFEST_NAME, NULL);
        if (!g_file_test(manifest, G_FILE_TEST_EXISTS) || g_str_has_suffix(path, UNFINISHED_SUFFIX))
            continue;
        g_autoptr(Results) found = results_new();
        g_autoptr(Sink) sink = sink_new(found, &(ImportOptions){0});
        if (!run_folder_read(sink, path, NULL, LIMIT_KEPT_SOURCE_BYTES, NULL) ||
            !is_of_revision(found, revision))
            return TRUE;
        /* What was stored since that run, such as a higher number of rounds, must stay. */
        Revision *own = found->revisions->pdata[0];
        own->facts = NULL;
        g_clear_pointer(&own->plan, stored_plan_unref);
        SaveCounts counts = {0};
        if (!store_save(store, found, REWRITE_REFUSE, &counts, error))
            return FALSE;
        if (counts.added == 0)
            break;
    }
    return TRUE;
}

Results *resume_load(const ExecutionOptions *options, Store *store, const char *experiment,
                     const char *folder, GError **error)
{
    g_autoptr(Results) results = load_revision(store, experiment, options->revision, error);
    if (!results || options->is_dry)
        return g_steal_pointer(&results);
    const Revision *revision = results->revisions->pdata[0];
    if (!claim_revision(folder, revision, options->shard.number, options->shard.count, error))
        return NULL;
    g_autofree char *slug = text_slug(revision->name);
    g_autoptr(GPtrArray) executions = file_list(folder, NULL);
    ARRAY_FOREACH(const char, name, executions) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (text_after(name, slug) && !store_last_runs(store, path, revision, error))
            return NULL;
    }
    return load_revision(store, experiment, revision->name, error);
}

Results *resume_peek(const ExecutionOptions *options, const PlanOptions *plan, GError **error)
{
    const char *experiment = plan_peek_name(options->files, plan, error);
    g_autoptr(Store) store = experiment ? store_open(options->database, STORE_UPDATE, error) : NULL;
    return store ? load_revision(store, experiment, options->revision, error) : NULL;
}

void resume_recall_options(PlanOptions *options, const Revision *earlier)
{
    json_t *given = json_deep_copy(earlier->plan->options);
    const char *stored_ref = json_get_text(given, "ref");
    json_object_update_recursive(given, options->given);
    json_decref(options->given);
    options->given = given;
    options->stored = earlier->plan;
    /* The noise model is read from the facts, since `describe` may have changed it. */
    if (!options->noise)
        options->noise = labels_get(earlier->facts, FACT_NOISE);
    /* A branch has usually moved since, so each variant keeps the commit that it had. */
    if (json_get_text(given, "ref") == stored_ref)
        ARRAY_FOREACH(const Variant, variant, earlier->variants)
            options->commits = labels_with(options->commits, variant->name, variant->commit);
}

/* At the tip of its branch, a late variant would differ from the others by new commits too. */
const Labels *resume_share_commits(const Experiment *experiment, const Labels *commits)
{
    ARRAY_FOREACH(const PlanVariant, late, experiment->variants)
        ARRAY_FOREACH(const PlanVariant, other, experiment->variants)
            if (late->git && late->git == other->git && text_equal(late->ref, other->ref) &&
                !labels_get(commits, late->name))
                commits = labels_with(commits, late->name, labels_get(commits, other->name));
    return commits;
}

static void refuse(const char *what, const Revision *earlier, GError **error)
{
    error_input(error, "%s has changed since %s was started, so its runs would not be comparable",
                what, revision_title(earlier));
}

static gboolean check_job(const Revision *earlier, const StoredJob *before, const StoredJob *after,
                          GError **error)
{
    if (after && after->spec == before->spec)
        return TRUE;
    const char *name = job_name(before->variant, before->labels);
    refuse("the experiment", earlier, error);
    if (!after) {
        error_detail(error, "It no longer has \"%s\".", name);
        return error_hint(error, "Name the stored files and variants beside the new ones, or "
                                 "leave out --resume to start a new revision.");
    }
    const Labels *changed = labels_merge(labels_except(before->spec, after->spec),
                                         labels_except(after->spec, before->spec));
    /* Other steps may well need other limits, so those are named only if nothing else differs. */
    Label part = {.rest = (const char *)labels_with(changed, "limits", NULL)};
    if (labels_next(&part) || !labels_get(after->spec, "limits"))
        error_detail(error, "\"%s\" differs in its %s.", name, part.key ? part.key : "limits");
    else
        error_detail(error, "A new variant would raise the limits of \"%s\" to %s.", name,
                     labels_get(after->spec, "limits"));
    return error_hint(error, "Leave out --resume to start a new revision.");
}

gboolean resume_check_jobs(const Revision *earlier, const Plan *plan, const StoredPlan *now,
                           GError **error)
{
    if (json_object_size(earlier->plan->experiment_files) == 1 && plan->experiments->len > 1) {
        error_input(error, "%s was started with one file, and cannot take more",
                    revision_title(earlier));
        error_detail(error, "Its cases lack the label \"%s\".", LABEL_WORKLOAD);
        return error_hint(error, "Leave out --resume to start a new revision.");
    }
    const char *baseline = experiment_baseline(plan->common)->name;
    gboolean has_baseline = FALSE;
    ARRAY_FOREACH(const StoredJob, job, earlier->plan->jobs) {
        if (!check_job(earlier, job, stored_plan_job(now, job->variant, job->labels), error))
            return FALSE;
        has_baseline |= job->variant == baseline;
    }
    if (has_baseline)
        return TRUE;
    refuse("the experiment", earlier, error);
    error_detail(error, "The new variant \"%s\" would become the baseline.", baseline);
    return error_hint(error, "Give it another name, and put it after the others.");
}

gboolean resume_check_bisection(const Revision *earlier, const Revision *now, const char *machine,
                                GError **error)
{
    if (!revisions_differ_in_fingerprint(earlier, now) &&
        labels_get(earlier->facts, FACT_BISECTION) == labels_get(now->facts, FACT_BISECTION) &&
        text_equal(labels_get(earlier->facts, FACT_STARTED_ON), machine))
        return TRUE;
    error_input(error, "%s had other ends, another experiment or another machine",
                revision_title(earlier));
    return error_hint(error, "Give the options that it was started with, or leave out --resume.");
}

/* What a variant is built from, which is the same on all machines. */
static const Labels *source_of(const Variant *variant)
{
    return labels_with(labels_with(NULL, "commit", variant->commit), FACT_PATCHES,
                       labels_get(variant->facts, FACT_PATCHES));
}

static const char *describe_build(const Variant *variant)
{
    return labels_text(
        labels_with(source_of(variant), FACT_BINARY, labels_get(variant->facts, FACT_BINARY)));
}

/* Another machine has builds of its own, which need only stay what they were there. */
static gboolean keep_build(const Variant *before, Variant *after, const char *machine)
{
    if (labels_get(before->facts, FACT_EXTENSIONS) != labels_get(after->facts, FACT_EXTENSIONS))
        return FALSE;
    Pin pin = {PIN_BUILD, text_intern_string(machine), after->name, describe_build(after)};
    if (labels_get(before->revision->facts, FACT_STARTED_ON) == pin.machine)
        return pin.value == describe_build(before);
    if (after->commit && before->commit && source_of(after) != source_of(before))
        return FALSE;
    const char *known = stored_plan_pin(before->revision->plan, PIN_BUILD, pin.machine, pin.name);
    stored_plan_set_pin(after->revision->plan, pin);
    after->commit = before->commit;
    after->facts = before->facts;
    return !known || known == pin.value;
}

gboolean resume_check_builds(const Revision *earlier, Revision *now, const char *machine,
                             GError **error)
{
    ARRAY_FOREACH(const Variant, before, earlier->variants)
        ARRAY_FOREACH(Variant, after, now->variants)
            if (before->name == after->name && !keep_build(before, after, machine)) {
                refuse(text_intern("the build of \"%s\"", after->name), earlier, error);
                if (labels_get(before->facts, FACT_PATCHES) !=
                    labels_get(after->facts, FACT_PATCHES))
                    return error_hint(error, "Keep its patches as they were, and give the next "
                                             "version in other files; or leave out --resume.");
                return error_hint(error, "Leave out --resume to start a new revision.");
            }
    return TRUE;
}
