#include "base/error.h"
#include "store/revision.h"

gboolean store_rename(Store *store, const char *experiment, const char *name, GError **error)
{
    db_run(store, "begin_writing", NO_ARGUMENTS);
    gint64 id = revision_find_experiment(store, experiment);
    if (db_run(store, "find_experiment", TEXT(name))) {
        error_input(&store->error, "there is already an experiment called \"%s\"", name);
        error_hint(&store->error, "To join two, export one and import it with -e.");
    }
    db_run(store, "rename_experiment", ID(id), TEXT(name));
    return db_commit(store, error);
}

gboolean store_follow_rename(Store *store, Revision *revision, const GPtrArray *runs,
                             GError **error)
{
    db_run(store, "begin_reading", NO_ARGUMENTS);
    const char *holder = NULL;
    ARRAY_FOREACH(const Run, run, holder ? NULL : runs)
        DB_FOREACH(row, store, "experiment_with_run", TEXT(revision->name),
                   TEXT(run_details(run)->uuid))
            holder = db_text(row, 0);
    if (holder)
        revision->experiment = holder;
    return db_end_reading(store, error);
}
