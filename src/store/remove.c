/* Deleting a revision or an experiment, with all that only it refers to. */
#include "base/error.h"
#include "base/text.h"
#include "store/revision.h"

typedef struct {
    gint64 experiment, revision;
} Ids;

void removal_free(Removal *removal)
{
    g_clear_pointer(&removal->revisions, table_free);
    g_free(removal);
}

static Removal *survey(Store *store, const char *experiment, const char *revision, Ids *ids)
{
    ids->experiment = revision_find_experiment(store, experiment);
    ids->revision = revision && ids->experiment ? revision_find(store, experiment, revision) : 0;

    Table *table = table_with_columns(WORDS("revision", "date", "runs", "figures", "sources"));
    Removal *removal = g_new(Removal, 1);
    *removal = (Removal){.experiment = text_intern_string(experiment),
                         .revision = text_intern_string(revision),
                         .revisions = table};
    gint64 *totals[] = {&removal->runs, &removal->figures, &removal->sources};
    DB_FOREACH(row, store, "revisions_to_remove", ID(ids->experiment), ID(ids->revision)) {
        table_add_text(table, db_text(row, 0));
        table_add_text(table, db_text(row, 1));
        for (int i = 0; i < (int)G_N_ELEMENTS(totals); i++) {
            *totals[i] += db_integer(row, 2 + i);
            table_add_number(table, (double)db_integer(row, 2 + i));
        }
    }
    removal->ends_experiment =
        db_run(store, "count_revisions", ID(ids->experiment)) == table_row_count(table);
    return removal;
}

Removal *store_plan_removal(Store *store, const char *experiment, const char *revision,
                            GError **error)
{
    Ids ids;
    db_run(store, "begin_reading", NO_ARGUMENTS);
    g_autoptr(Removal) plan = survey(store, experiment, revision, &ids);
    return db_end_reading(store, error) ? g_steal_pointer(&plan) : NULL;
}

static gboolean is_same(const Removal *a, const Removal *b)
{
    const GArray *first = a->revisions->cells, *second = b->revisions->cells;
    gboolean same = a->ends_experiment == b->ends_experiment && first->len == second->len;
    for (guint i = 0; same && i < first->len; i++)
        same = text_equal(g_array_index(first, Cell, i).text, g_array_index(second, Cell, i).text);
    return same;
}

gboolean store_remove(Store *store, const Removal *plan, GError **error)
{
    Ids ids;
    db_run(store, "begin_writing", NO_ARGUMENTS);
    /* No lock was held while the user confirmed, so a nightly job may have stored more since. */
    g_autoptr(Removal) now = survey(store, plan->experiment, plan->revision, &ids);
    if (!store->error && !is_same(plan, now)) {
        error_input(&store->error, "experiment \"%s\" has changed since it was shown",
                    plan->experiment);
        error_hint(&store->error, "Nothing was deleted. Run the command again.");
    }
    if (plan->ends_experiment)
        db_run(store, "delete_experiment", ID(ids.experiment));
    else
        db_run(store, "delete_revision", ID(ids.revision));
    db_sweep(store);
    return db_commit(store, error);
}
