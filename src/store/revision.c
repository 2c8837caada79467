#include "store/revision.h"

#include "base/date.h"
#include "base/error.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/upgrade.h"
#include "store/plans.h"

#include <string.h>

static void suggest(Store *store, GError *error, const char *word, sqlite3_stmt *names)
{
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    while (db_step(store, names))
        g_ptr_array_add(choices, (gpointer)db_text(names, 0));
    error_suggest(&error, word, choices);
    g_propagate_error(db_error(store), error);
}

gint64 revision_find_experiment(Store *store, const char *experiment)
{
    gint64 id = db_run(store, "find_experiment", TEXT(experiment));
    if (!id) {
        GError *error = NULL;
        error_input(&error, "no experiment is called \"%s\" in \"%s\"", experiment, store->path);
        suggest(store, error, experiment, db_prepare(store, "experiment_names", &NO_ARGUMENTS));
    }
    return id;
}

gint64 revision_find(Store *store, const char *experiment, const char *name)
{
    gint64 experiment_id = revision_find_experiment(store, experiment);
    gint64 id = name ? db_run(store, "find_revision", ID(experiment_id), TEXT(name))
                     : db_run(store, "newest_revision", ID(experiment_id));
    if (!id) {
        GError *error = NULL;
        error_input(&error, "experiment \"%s\" has no revision \"%s\"", experiment,
                    name ? name : "");
        suggest(store, error, name ? name : "",
                db_prepare(store, "revision_names", DB_ARGUMENTS(ID(experiment_id))));
    }
    return id;
}

/* The first variant of REVISION that the stored revision has at another commit, or NULL. */
static const Variant *conflicting_variant(Store *store, gint64 id, const Revision *revision)
{
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        DB_FOREACH(row, store, "variant_commit", ID(id), TEXT(variant->name)) {
            const char *stored = db_text(row, 0);
            /* A commit may be given in full one day, and abbreviated the next. */
            if (stored && variant->commit && stored != variant->commit &&
                !(MIN(strlen(stored), strlen(variant->commit)) >= 7 &&
                  (text_after(stored, variant->commit) || text_after(variant->commit, stored))))
                return variant;
        }
    return NULL;
}

static gint64 first_that_fits(Store *store, sqlite3_stmt *ids, const Revision *revision,
                              GHashTable *taken)
{
    while (db_step(store, ids)) {
        gint64 id = db_integer(ids, 0);
        if (!g_hash_table_contains(taken, ID_TO_POINTER(id)) &&
            !conflicting_variant(store, id, revision))
            return id;
    }
    return 0;
}

static gint64 find_for_unnamed(Store *store, gint64 experiment_id, const Revision *revision,
                               const Source *source, GHashTable *taken)
{
    DbValue experiment = ID(experiment_id);
    if (revision->date)
        return first_that_fits(
            store,
            db_prepare(store, "revisions_dated", DB_ARGUMENTS(experiment, TEXT(revision->date))),
            revision, taken);

    /* A file that is imported again under an earlier commit is not a new measurement of it. */
    gint64 id = 0;
    gboolean has_commit = FALSE;
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        has_commit |= variant->commit != NULL;
    if (has_commit && source)
        id = first_that_fits(
            store,
            db_prepare(store, "revisions_with_source",
                       DB_ARGUMENTS(experiment, TEXT(source->hash), TEXT(source->context))),
            revision, taken);
    return id ? id
              : first_that_fits(store,
                                db_prepare(store, "newest_revision", DB_ARGUMENTS(experiment)),
                                revision, taken);
}

static const char *unused_name(Store *store, gint64 experiment_id, const char *date)
{
    const char *name = date_day(date);
    for (int n = 2; db_run(store, "find_revision", ID(experiment_id), TEXT(name)); n++)
        name = text_intern("%s.%d", date_day(date), n);
    return name;
}

static gboolean facts_conflict(const Labels *stored, const Labels *incoming, const char *key)
{
    const char *a = labels_get(stored, key), *b = labels_get(incoming, key);
    return a && b && a != b;
}

/* Why the stored revision ID cannot have run what REVISION has, or NULL. */
static const char *find_conflict(Store *store, gint64 id, const Revision *revision)
{
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        DB_FOREACH(row, store, "variant_commit", ID(id), TEXT(variant->name)) {
            if (facts_conflict(db_labels(row, 1), variant->facts, FACT_PATCHES))
                return "other patches";
            if (facts_conflict(db_labels(row, 1), variant->facts, FACT_EXTENSIONS))
                return "other extensions";
        }
    Revision stored = {0};
    DB_FOREACH(row, store, "read_revision", ID(id))
        stored.facts = db_labels(row, 3);
    if (revisions_differ_in_fingerprint(&stored, revision))
        return "another experiment file or other variables";
    /*
     * A run that is stored as it ends brings no jobs or files, so the stored plan need not be
     * loaded.
     */
    if (!revision->plan || (!revision->plan->jobs->len && !json_object_size(revision->plan->files)))
        return NULL;
    stored.plan = plans_load(store, id);
    revision_upgrade(&stored);
    g_autoptr(StoredPlan) plan = stored.plan;
    return stored_plan_find_conflict(plan, revision->plan);
}

/* Shards that ran different things must not pass for one revision. */
static void check_same_execution(Store *store, gint64 id, const Revision *revision)
{
    const char *what = find_conflict(store, id, revision);
    if (what && !store->error) {
        error_input(&store->error, "%s is stored already, and was run with %s",
                    revision_title(revision), what);
        error_hint(&store->error, "Import it under another name, with -e NAME@REV.");
    }
}

static void check_same_commits(Store *store, gint64 id, const Revision *revision)
{
    const Variant *conflict = conflicting_variant(store, id, revision);
    if (conflict && !store->error) {
        error_input(&store->error, "variant \"%s\" of %s is stored with a commit other than %s",
                    conflict->name, revision_title(revision), conflict->commit);
        error_hint(&store->error, "Name another revision, or none to start a new one.");
    }
}

static void write_facts_and_take_name(Store *store, gint64 id, Revision *revision)
{
    db_run(store, "update_revision", ID(id), TEXT(revision->name ? revision->date : NULL),
           LABELS(revision->facts));
    DB_FOREACH(row, store, "read_revision", ID(id))
        revision->name = db_text(row, 1);
}

void revision_update(Store *store, gint64 id, Revision *revision)
{
    check_same_commits(store, id, revision);
    if (revision->name)
        check_same_execution(store, id, revision);
    write_facts_and_take_name(store, id, revision);
}

gint64 revision_choose(Store *store, gint64 experiment_id, Revision *revision, const Source *source,
                       GHashTable *taken)
{
    gboolean is_named = revision->name != NULL;
    gint64 id = is_named ? db_run(store, "find_revision", ID(experiment_id), TEXT(revision->name))
                         : find_for_unnamed(store, experiment_id, revision, source, taken);
    if (id) {
        revision_update(store, id, revision);
    } else {
        const char *date = revision->date ? revision->date : date_now();
        const char *name = is_named ? revision->name : unused_name(store, experiment_id, date);
        id = db_insert(store, "add_revision", ID(experiment_id), TEXT(name), TEXT(date));
        write_facts_and_take_name(store, id, revision);
    }
    if (!is_named)
        g_hash_table_add(taken, ID_TO_POINTER(id));
    return id;
}
