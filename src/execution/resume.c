#include "execution/resume.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "ingest/run_folder.h"
#include "model/facts.h"

static Results *load_revision(Store *store, const char *experiment, const char *name,
                              GError **error)
{
    g_autoptr(Results) results = results_new();
    if (!store_load(store, experiment, name, 0, results, error))
        return NULL;
    const Revision *revision = results->revisions->pdata[0];
    if (labels_get(revision->facts, FACT_FINGERPRINT))
        return g_steal_pointer(&results);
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

/* Only the last run of an execution can have missed the database. */
static gboolean store_last_run(Store *store, const char *folder, const Revision *revision,
                               GError **error)
{
    g_autoptr(GPtrArray) names = file_list(folder, NULL);
    for (guint i = array_length(names); i-- > 0;) {
        const char *path = text_intern("%s/%s", folder, (const char *)names->pdata[i]);
        if (!g_file_test(text_intern("%s/" MANIFEST_NAME, path), G_FILE_TEST_EXISTS) ||
            g_str_has_suffix(path, UNFINISHED_SUFFIX))
            continue;
        g_autoptr(Results) found = results_new();
        g_autoptr(Sink) sink = sink_new(found, &(ImportOptions){0});
        if (!run_folder_read(sink, path, LIMIT_KEPT_SOURCE_BYTES, NULL) ||
            !is_of_revision(found, revision))
            return TRUE;
        /* What was stored since that run, such as a higher number of rounds, must stay. */
        ((Revision *)found->revisions->pdata[0])->facts = NULL;
        return store_save(store, found, REWRITE_REFUSE, NULL, error);
    }
    return TRUE;
}

Results *resume_load(const Args *args, Store *store, const char *experiment, Shard shard,
                     GError **error)
{
    g_autoptr(Results) results =
        load_revision(store, experiment, args_get(args, "revision"), error);
    if (!results || args_has(args, "dry-run"))
        return g_steal_pointer(&results);
    const Revision *revision = results->revisions->pdata[0];
    if (!runner_claim(args, revision, shard, error))
        return NULL;
    const char *parent = runner_experiment_folder(args, experiment);
    g_autofree char *slug = text_slug(revision->name);
    g_autoptr(GPtrArray) executions = file_list(parent, NULL);
    ARRAY_FOREACH(const char, name, executions)
        if (text_after(name, slug) &&
            !store_last_run(store, text_intern("%s/%s", parent, name), revision, error))
            return NULL;
    return load_revision(store, experiment, revision->name, error);
}

/* What starts the keys of MACHINE's own facts: nothing, if it started the revision. */
static const char *machine_prefix(const Revision *revision, const char *machine)
{
    const char *first = labels_get(revision->facts, FACT_STARTED_ON);
    return !first || text_equal(first, machine) ? ""
                                                : text_intern(FACT_GUEST_PREFIX "%s.", machine);
}

static const char *bindir_key(const Revision *revision, const char *machine, const char *variant)
{
    return text_intern("%s" FACT_VARIANT_PREFIX "%s", machine_prefix(revision, machine), variant);
}

void resume_remember_options(Revision *revision, const PlanOverrides *overrides,
                             const char *machine)
{
    LABELS_FOREACH(variable, overrides->set)
        revision->facts = labels_with(
            revision->facts, text_intern(FACT_SET_PREFIX "%s", variable.key), variable.value);
    g_autofree char *patches = text_join(overrides->patches, "\n");
    revision->facts = labels_with(revision->facts, FACT_PATCH_OPTIONS, *patches ? patches : NULL);
    revision->facts = labels_with(revision->facts, FACT_GIT, overrides->git);
    revision->facts = labels_with(revision->facts, FACT_REF, overrides->ref);
    if (overrides->rounds)
        revision->facts =
            labels_with(revision->facts, FACT_ROUNDS, text_intern("%d", overrides->rounds));
    ARRAY_FOREACH(const PlanVariant, variant, overrides->variants)
        if (variant->bindir)
            revision->facts = labels_with(
                revision->facts, bindir_key(revision, machine, variant->name), variant->bindir);
}

/* A branch has usually moved since, so each variant keeps the commit that it had. */
static void recall_source(const Revision *revision, PlanOverrides *overrides)
{
    const char *patches = labels_get(revision->facts, FACT_PATCH_OPTIONS),
               *ref = labels_get(revision->facts, FACT_REF);
    if (patches && overrides->patches->len == 0)
        g_ptr_array_extend_and_steal(overrides->patches, text_split(patches, "\n"));
    overrides->git = overrides->git ? overrides->git : labels_get(revision->facts, FACT_GIT);
    overrides->ref = overrides->ref ? overrides->ref : ref;
    ARRAY_FOREACH(const Variant, variant, overrides->ref == ref ? revision->variants : NULL)
        overrides->commits = labels_with(overrides->commits, variant->name, variant->commit);
}

void resume_recall_options(const Revision *revision, PlanOverrides *overrides, const char *machine)
{
    recall_source(revision, overrides);
    LABELS_FOREACH(fact, revision->facts) {
        const char *name = text_after(fact.key, FACT_SET_PREFIX);
        if (name && !labels_get(overrides->set, name))
            overrides->set = labels_with(overrides->set, name, fact.value);
    }
    gboolean names_variants = overrides->variants->len > 0;
    ARRAY_FOREACH(const Variant, variant, names_variants ? NULL : revision->variants) {
        const char *bindir =
            labels_get(revision->facts, bindir_key(revision, machine, variant->name));
        if (!bindir)
            continue;
        PlanVariant *recalled = plan_variant_new(variant->name);
        recalled->bindir = bindir;
        g_ptr_array_add(overrides->variants, recalled);
    }
    if (!overrides->rounds && labels_get(revision->facts, FACT_ROUNDS))
        overrides->rounds = (int)labels_get_number(revision->facts, FACT_ROUNDS);
    overrides->has_control |= revision_is_control(revision, CONTROL_VARIANT);
    overrides->prewarm |= labels_get(revision->facts, FACT_PREWARM) != NULL;
}

static const char *describe_build(const Variant *variant)
{
    const Labels *build = labels_with(NULL, "commit", variant->commit);
    for (const char *const *key = WORDS(FACT_BINARY, FACT_PATCHES); *key; key++)
        build = labels_with(build, *key, labels_get(variant->facts, *key));
    return text_intern("%s", labels_text(build));
}

/* Another machine has builds of its own, which need only stay what they were there. */
static gboolean keep_build(const Variant *before, Variant *after, const char *machine)
{
    const char *prefix = machine_prefix(before->revision, machine), *build = describe_build(after);
    if (!*prefix)
        return build == describe_build(before);
    if (after->commit && before->commit &&
        (after->commit != before->commit ||
         labels_get(after->facts, FACT_PATCHES) != labels_get(before->facts, FACT_PATCHES)))
        return FALSE;
    const char *key = text_intern("%sbuild.%s", prefix, after->name),
               *known = labels_get(before->revision->facts, key);
    after->revision->facts = labels_with(after->revision->facts, key, build);
    after->commit = before->commit;
    after->facts = before->facts;
    return !known || known == build;
}

gboolean resume_check_unchanged(const Revision *earlier, Revision *now, const char *machine,
                                GError **error)
{
    const char *what = facts_differ_in_spec(earlier->facts, now->facts) ? "the experiment" : NULL;
    facts_keep_spec(&now->facts, earlier->facts);
    ARRAY_FOREACH(const Variant, before, earlier->variants)
        ARRAY_FOREACH(Variant, after, now->variants)
            if (!what && before->name == after->name && !keep_build(before, after, machine))
                what = text_intern("the build of \"%s\"", after->name);
    if (!what)
        return TRUE;
    error_input(error, "%s has changed since %s was started, so its runs would not be comparable",
                what, revision_title(earlier));
    return error_hint(error, "Leave out --resume to start a new revision.");
}
