#include "schedule/patch_sources.h"

#include "base/error.h"
#include "base/file.h"
#include "base/platform.h"
#include "build/branch.h"
#include "build/builder.h"
#include "build/git.h"
#include "build/patch_files.h"
#include "model/facts.h"
#include "model/names.h"
#include "schedule/next_version.h"
#include "schedule/patch_bases.h"
#include "schedule/resume.h"

#include <string.h>

struct PatchSources {
    Execution *execution;
    json_t *given;    /* the execution's own */
    Results *earlier; /* with --resume */
    char *temporary;  /* the folder of a dry run's patches */
    PatchFindings found;
    gboolean is_tried; /* all the patches have been applied, so `found` is complete */
};

void patch_sources_free(PatchSources *sources)
{
    if (sources->temporary)
        file_remove_tree(sources->temporary);
    g_free(sources->temporary);
    g_clear_pointer(&sources->earlier, results_free);
    g_ptr_array_unref(sources->found.notes);
    g_free(sources);
}

static const Revision *earlier_revision(const PatchSources *sources)
{
    return sources->earlier ? sources->earlier->revisions->pdata[0] : NULL;
}

/*
 * The first file under the options as they now are, to learn the variants, which all the files
 * share. NULL if that file has a fault, which the plan will report, or is a pipe, which can be read
 * only once.
 */
static Experiment *preview(const PatchSources *sources, const Labels **commits)
{
    const char *file = sources->execution->options->files->pdata[0];
    if (g_file_test(file, G_FILE_TEST_EXISTS) &&
        !g_file_test(file, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
        return NULL;
    PlanOptions options = sources->execution->plan_options;
    options.given = json_deep_copy(options.given);
    if (sources->earlier)
        resume_recall_options(&options, earlier_revision(sources));
    Experiment *experiment = plan_peek_experiment(file, &options);
    json_decref(options.given);
    *commits = experiment ? resume_share_commits(experiment, options.commits) : NULL;
    return experiment;
}

static const char *find_repository(const PatchSources *sources, GError **error)
{
    if (json_get_text(sources->given, "git"))
        return json_get_text(sources->given, "git");
    g_autoptr(Experiment) experiment = preview(sources, &(const Labels *){NULL});
    ARRAY_FOREACH(const PlanVariant, variant, experiment ? experiment->variants : NULL)
        if (variant->git)
            return text_intern_string(variant->git);
    error_input(error, "--branch and --uncommitted need a repository");
    error_hint(error, "Name one with --git, or with git in the file.");
    return NULL;
}

/* Returns the commit that the patches are made from. */
static const char *read_branch(PatchSources *sources, const char *repository,
                               const SourceRequest *request, GPtrArray *series, GError **error)
{
    Branch branch;
    if (!branch_read(repository, request->branch, request->upstream, &branch, series, error))
        return NULL;
    if (request->is_uncommitted && branch.tip != git_resolve(repository, "HEAD", NULL)) {
        error_input(error, "--uncommitted cannot go with \"%s\", which is not checked out",
                    request->branch);
        return NULL;
    }
    if (series->len == 0 && !request->is_uncommitted) {
        error_input(error, "\"%s\" has no changes that \"%s\" lacks", request->branch,
                    branch.upstream);
        error_hint(error, "If it is already committed there, name an older commit with --ref.");
        return NULL;
    }
    if (series->len)
        g_ptr_array_add(
            sources->found.notes,
            (gpointer)text_intern("The branch %s, at %.11s, adds %u commit%s to %.11s of %s.",
                                  request->branch, branch.tip, series->len,
                                  text_plural(series->len), branch.base, branch.upstream));
    return branch.base;
}

/* Returns HEAD. */
static const char *read_uncommitted(const PatchSources *sources, const char *repository,
                                    GPtrArray *series, GError **error)
{
    const char *head = git_resolve(repository, "HEAD", error);
    g_autoptr(GPtrArray) untracked = g_ptr_array_new();
    if (!head || !branch_read_uncommitted(repository, head, series, untracked, error))
        return NULL;
    g_autofree char *list = text_list(untracked, "and", 3);
    if (untracked->len)
        sources->execution->options->listener->note(
            "Untracked files are built only below src and contrib, which leaves out %s.", list);
    if (series->len)
        return head;
    error_input(error, "\"%s\" has no uncommitted changes", repository);
    error_hint(error, sources->earlier ? "--resume has the earlier ones without --uncommitted."
                                       : "--branch HEAD runs the commits that master lacks.");
    return NULL;
}

/* Adds to SERIES the patches that come from the repository, and sets *BASE if there are any. */
static gboolean read_repository(PatchSources *sources, const SourceRequest *request,
                                GPtrArray *series, const char **base, GError **error)
{
    if (!request->branch && !request->is_uncommitted)
        return TRUE;
    const char *repository = find_repository(sources, error), *head = NULL;
    if (!repository ||
        (request->branch && !(*base = read_branch(sources, repository, request, series, error))) ||
        (request->is_uncommitted && !(head = read_uncommitted(sources, repository, series, error))))
        return FALSE;
    *base = request->branch ? *base : head;
    return TRUE;
}

/* The folder is hidden, so that an import of the run folders does not take a patch for a log. */
static char *keep_patch(PatchSources *sources, const Patch *patch, GError **error)
{
    const ExecutionOptions *options = sources->execution->options;
    if (options->is_dry && !sources->temporary &&
        !(sources->temporary = file_make_temporary_folder(error)))
        return NULL;
    g_autofree char *any = folders_of_experiment(options->database, "any");
    g_autofree char *runs = g_path_get_dirname(any), *absolute = file_absolute_name(runs, NULL);
    g_autofree char *folder = g_strdup_printf(
        "%s/.patches/%.16s", options->is_dry ? sources->temporary : absolute, patch->digest);
    g_autofree char *path = g_build_filename(folder, patch->name, NULL);
    if (!file_make_folder(folder, error) ||
        !file_write(path, patch->text->str, (gssize)patch->text->len, error))
        return NULL;
    return g_steal_pointer(&path);
}

/*
 * Adds to PATCHES those that --patch names for VARIANT. The option is then rewritten as the paths
 * of all PATCHES, which is what a plan takes.
 */
static gboolean read_given(PatchSources *sources, const char *variant, GPtrArray *patches,
                           GError **error)
{
    const json_t *words = json_object_get(json_object_get(sources->given, "patch"), variant);
    JSON_FOREACH(word, words)
        if (!patch_files_read(json_string_value(word), patches, error))
            return FALSE;
    if (patches->len == 0)
        return !words || error_input(error, "--patch names only a cover letter, and no patch");
    g_autoptr(json_t) paths = json_array();
    ARRAY_FOREACH(const Patch, patch, patches) {
        g_autofree char *path =
            patch->file ? g_strdup(patch->file) : keep_patch(sources, patch, error);
        if (!path)
            return FALSE;
        json_array_append_new(paths, json_from_text(path));
    }
    json_object_set(json_ensure(sources->given, "patch", JSON_OBJECT), variant, paths);
    return TRUE;
}

static gboolean fits(const PatchSources *sources, const char *name)
{
    const Labels *commits = NULL;
    g_autoptr(Experiment) experiment = preview(sources, &commits);
    const PlanVariant *variant = experiment ? experiment_find_variant(experiment, name) : NULL;
    return variant && patch_bases_fits(variant, labels_get(commits, variant->name));
}

/*
 * The patches of a variant that joins a revision usually go on top of the series. If they apply
 * only in place of the series, they are taken for its next version.
 */
static void place_named(const PatchSources *sources, const char *name)
{
    if (!next_version_could_be(earlier_revision(sources), name) || fits(sources, name))
        return;
    json_t *versions = json_ensure(sources->given, "next_version", JSON_OBJECT);
    json_object_set_new(versions, name, json_true());
    if (fits(sources, name))
        g_ptr_array_add(sources->found.notes, (gpointer)next_version_note(name));
    else
        json_object_del(versions, name);
}

static gboolean read_named(PatchSources *sources, GError **error)
{
    g_autoptr(json_t) named = json_copy(json_object_get(sources->given, "patch"));
    json_object_del(named, "");
    const char *name;
    json_t *words;
    json_object_foreach(named, name, words) {
        g_autoptr(GPtrArray) patches = patches_new();
        if (!read_given(sources, name, patches, error))
            return FALSE;
    }
    json_object_foreach(sources->earlier ? named : NULL, name, words)
        place_named(sources, name);
    return TRUE;
}

static gboolean read_all(PatchSources *sources, const SourceRequest *request, GError **error)
{
    g_autoptr(GPtrArray) series = patches_new();
    const char *base = NULL;
    if (!read_repository(sources, request, series, &base, error) ||
        !read_given(sources, "", series, error))
        return FALSE;
    if (!sources->earlier && base)
        json_object_set_new(sources->given, "ref", json_from_text(base));
    if (sources->earlier && series->len &&
        !next_version_place(earlier_revision(sources), series, request->branch ? NULL : base,
                            sources->given, sources->found.notes, error))
        return FALSE;
    return read_named(sources, error);
}

static gboolean check_series(const PatchSources *sources, const Experiment *experiment,
                             GError **error)
{
    const json_t *series = json_object_get(json_object_get(sources->given, "patch"), "");
    const char *first = json_string_value(json_array_get(series, 0));
    ARRAY_FOREACH(const PlanVariant, variant, experiment->variants) {
        if (first && variant->patches->len && variant != experiment_baseline(experiment) &&
            !text_equal(variant->name, CONTROL_VARIANT) && !sources->earlier &&
            !g_ptr_array_find_with_equal_func(variant->patches, first, g_str_equal, NULL))
            sources->execution->options->listener->note(
                "The variant %s has only the patches that the file gives it.", variant->name);
    }
    if (series || !json_object_get(sources->given, "each_patch") ||
        (sources->earlier && json_object_get(earlier_revision(sources)->plan->options, "patch")))
        return TRUE;
    error_input(error, "--each-patch needs a series");
    return error_hint(error, "Give --branch, or --patch without the name of a variant.");
}

/* A topic branch that is given as --ref must not be stored or mailed as the project's head. */
static void check_ref(const PatchSources *sources, const Experiment *experiment, const char *ref)
{
    const PlanVariant *baseline = experiment_baseline(experiment);
    const char *commit = baseline->git ? git_resolve(baseline->git, ref, NULL) : NULL;
    const char *line = commit ? branch_find_line_without(baseline->git, commit) : NULL;
    if (!line)
        return;
    g_ptr_array_add(sources->found.notes,
                    (gpointer)text_intern("The commit %.11s is that of %s, and is not on %s.",
                                          commit, ref, line));
    ARRAY_FOREACH(const PlanVariant, variant, experiment->variants)
        if (variant->patches->len)
            return;
    g_autofree char *name = text_slug(ref);
    if (experiment->variants->len - experiment->has_control == 1 &&
        name_is_baseline(baseline->name) && !name_is_baseline(name) &&
        !text_equal(name, CONTROL_VARIANT))
        json_object_set_new(sources->given, "sole_variant", json_from_text(name));
    sources->execution->options->listener->warn(
        "nothing compares \"%s\" with \"%s\"\nhint: --branch %s runs it against its merge base.",
        ref, line, ref);
}

static gboolean settle_variants(PatchSources *sources, const char *ref, GError **error)
{
    const Labels *commits = NULL;
    g_autoptr(Experiment) experiment = preview(sources, &commits);
    if (!experiment)
        return TRUE;
    if (!check_series(sources, experiment, error))
        return FALSE;
    if (sources->earlier)
        return patch_bases_check(experiment, commits, earlier_revision(sources), &sources->found,
                                 error);
    if (ref)
        check_ref(sources, experiment, ref);
    sources->is_tried = TRUE;
    return patch_bases_choose(experiment, &sources->execution->plan_options.commits,
                              &sources->found, error);
}

/* A revision that is resumed has had some of the notes already. */
static void say_notes(const PatchSources *sources)
{
    const char *known =
        sources->earlier ? labels_get(earlier_revision(sources)->facts, FACT_SOURCE_NOTES) : NULL;
    ARRAY_FOREACH(const char, note, sources->found.notes)
        if (!known || !strstr(known, note))
            sources->execution->options->listener->note("%s", note);
}

/* This spares a run without patches a second reading of a large file or revision. */
static gboolean may_have_patches(const PatchSources *sources, const SourceRequest *request)
{
    if (request->branch || request->is_uncommitted)
        return TRUE;
    for (const char *const *key = WORDS("patch", "each_patch", "ref"); *key; key++)
        if (json_object_get(sources->given, *key))
            return TRUE;
    const char *file = sources->execution->options->files->pdata[0];
    g_autofree char *text =
        g_file_test(file, G_FILE_TEST_IS_REGULAR) ? experiment_read_file(file, NULL) : NULL;
    return text && strstr(text, "patches");
}

PatchSources *patch_sources_settle(Execution *execution, const SourceRequest *request,
                                   GError **error)
{
    g_autoptr(PatchSources) sources = g_new(PatchSources, 1);
    *sources = (PatchSources){.execution = execution,
                              .given = execution->plan_options.given,
                              .found.notes = g_ptr_array_new()};
    if (!may_have_patches(sources, request))
        return g_steal_pointer(&sources);
    if (execution->options->resumes &&
        !(sources->earlier = resume_peek(execution->options, &execution->plan_options, error)))
        return NULL;
    const char *ref = json_get_text(sources->given, "ref");
    if (!read_all(sources, request, error) || !settle_variants(sources, ref, error))
        return NULL;
    say_notes(sources);
    return g_steal_pointer(&sources);
}

gboolean patch_sources_may_change_code(const PatchSources *sources)
{
    return !sources->is_tried || sources->found.has_code;
}

void patch_sources_describe(const PatchSources *sources)
{
    const Revision *earlier = execution_earlier(sources->execution);
    const char *known = earlier ? labels_get(earlier->facts, FACT_SOURCE_NOTES) : NULL;
    g_autoptr(GPtrArray) notes = text_split(known, "\n");
    ARRAY_FOREACH(const char, note, sources->found.notes)
        array_add_once(notes, note);
    g_autofree char *text = text_join(notes, "\n");
    Revision *revision = sources->execution->revision;
    revision->facts = labels_with(revision->facts, FACT_SOURCE_NOTES, *text ? text : NULL);
}

BuildsCost patch_sources_cost_of_builds(const Execution *execution)
{
    const Experiment *experiment = execution->plan->common;
    g_autoptr(Builder) builder = builder_new(&experiment->build, execution->options->build_cache);
    g_autoptr(GPtrArray) builds = g_ptr_array_new();
    ARRAY_FOREACH(const PlanVariant, variant, experiment->variants) {
        const char *commit = labels_get(execution->plan_options.commits, variant->name);
        SourceBuild *build =
            variant->git ? builder_add(builder, variant, commit ? commit : variant->ref, NULL)
                         : NULL;
        if (build)
            g_ptr_array_add(builds, build);
    }
    BuildsCost cost = {0};
    ARRAY_FOREACH(const SourceBuild, build, builds)
        cost_add_build(&cost, source_build_foresee(build), platform_processors());
    return cost;
}
