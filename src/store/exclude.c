/* Setting runs aside, and taking them back. */
#include "base/error.h"
#include "store/db.h"

static gint64 find_run(Store *store, gint64 revision, const char *prefix)
{
    gint64 id = 0;
    guint count = 0;
    DB_FOREACH(row, store, "runs_with_prefix", ID(revision), TEXT(prefix)) {
        id = db_integer(row, 0);
        count++;
    }
    if (!store->error && (count != 1 || !*prefix)) {
        error_input(&store->error, "%s run has an id that starts with \"%s\"",
                    count ? "more than one" : "no", prefix);
        error_hint(&store->error, "\"pgverdict show\" lists the runs with their ids.");
    }
    return id;
}

gboolean store_exclude(Store *store, const char *experiment, const char *revision,
                       const GPtrArray *prefixes, const char *reason, GError **error)
{
    db_run(store, "begin_writing", NO_ARGUMENTS);
    gint64 experiment_id = db_run(store, "find_experiment", TEXT(experiment));
    gint64 revision_id = db_run(store, "find_revision", ID(experiment_id), TEXT(revision));
    ARRAY_FOREACH(const char, prefix, prefixes) {
        gint64 id = find_run(store, revision_id, prefix);
        db_run(store, "set_exclusion", ID(id), TEXT(reason));
    }
    return db_commit(store, error);
}
