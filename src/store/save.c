/*
 * Saves results in one transaction, in which their runs may come in several batches. A revision
 * gets its row with the first batch that has it. Later input may add to a revision, its machines
 * and its metrics, so those are written again with the last batch.
 */
#include "base/error.h"
#include "base/text.h"
#include "store/originals.h"
#include "store/plans.h"
#include "store/revision.h"
#include "store/saver.h"
#include "store/sections.h"
#include "store/units.h"

static void target_free(gpointer data)
{
    Target *target = data;
    sources_free(target->sources);
    g_hash_table_unref(target->metrics);
    g_free(target);
}

Saver *saver_new(Store *store, Results *results, RewritePolicy policy)
{
    Saver *saver = g_new(Saver, 1);
    *saver = (Saver){.store = store,
                     .results = results,
                     .policy = policy,
                     .ids = g_hash_table_new(NULL, NULL),
                     .matched = g_hash_table_new(NULL, NULL),
                     .first_added = G_MAXINT64,
                     .taken = g_hash_table_new(NULL, NULL),
                     .targets = g_hash_table_new_full(NULL, NULL, NULL, target_free),
                     .metric_uses = g_array_new(FALSE, FALSE, sizeof(MetricUse)),
                     .pooling = pooling_new()};
    return saver;
}

void saver_free(Saver *saver)
{
    db_roll_back(saver->store);
    g_hash_table_unref(saver->ids);
    g_hash_table_unref(saver->matched);
    g_hash_table_unref(saver->taken);
    g_hash_table_unref(saver->targets);
    g_array_unref(saver->metric_uses);
    pooling_free(saver->pooling);
    g_free(saver);
}

/*
 * Refuses runs of one source that share an id but differ in labels. Only the first would be stored,
 * and the others taken for its copies.
 */
static void refuse_shared_ids(Store *store, const GPtrArray *runs)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_FOREACH(const Run, run, runs) {
        const char *id = run_details(run)->uuid;
        if (!id)
            continue;
        const Run *other = g_hash_table_lookup(by_id, id);
        g_hash_table_insert(by_id, (gpointer)id, (gpointer)run);
        if (!other || other->variant != run->variant || other->labels == run->labels ||
            !run->origin.source || other->origin.source != run->origin.source || store->error)
            continue;
        error_at(&store->error, run->origin.source->name, run->origin.line,
                 "run %s has other labels than on line %d", id, other->origin.line);
        error_hint(&store->error, "\"pgverdict export\" keeps a figure's own labels apart. To "
                                  "store these as separate runs, leave out the run_id column.");
    }
}

/* FIRST_RUN, which may be NULL, helps to place a revision that has no name. */
static Target *add_target(Saver *saver, Revision *revision, const Run *first_run)
{
    Store *store = saver->store;
    g_assert(revision->experiment);
    gint64 experiment_id = db_run(store, "find_experiment", TEXT(revision->experiment));
    if (!experiment_id)
        experiment_id = db_insert(store, "add_experiment", TEXT(revision->experiment));
    gint64 id = revision_choose(store, experiment_id, revision,
                                first_run ? first_run->origin.source : NULL, saver->taken);
    Target *target = g_new(Target, 1);
    *target = (Target){.experiment_id = experiment_id,
                       .revision_id = id,
                       .has_abridged_source =
                           saver->results->is_in_transit &&
                           db_run(store, "any_abridged_source", ID(id), TEXT(SOURCE_ABRIDGED)),
                       .sources = sources_new(store, id, saver->policy),
                       .metrics = g_hash_table_new(NULL, NULL)};
    g_hash_table_insert(saver->targets, revision, target);
    return target;
}

static void save_variant(Saver *saver, const Variant *variant)
{
    saver_remember_id(saver, variant,
                      db_run(saver->store, "save_variant", ID(saver->target->revision_id),
                             TEXT(variant->name), TEXT(variant->commit), LABELS(variant->facts)));
}

/* RUNS are the revision's runs in this batch. */
static void save_revision(Saver *saver, Revision *revision, const GPtrArray *runs,
                          gboolean is_last_batch)
{
    Store *store = saver->store;
    Target *target = g_hash_table_lookup(saver->targets, revision);
    gboolean is_written_whole = !target || is_last_batch;
    if (is_written_whole && saver->results->is_in_transit)
        originals_restore_revision(store, revision);
    if (!target)
        target = add_target(saver, revision, array_at(runs, 0));
    else if (is_last_batch)
        revision_update(store, target->revision_id, revision);
    saver->target = target;
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        if (is_written_whole || !saver_known_id(saver, variant))
            save_variant(saver, variant);
    if (is_written_whole) {
        if (revision->plan)
            plans_save(store, target->revision_id, revision->plan);
        target->has_jobs = db_run(store, "any_job", ID(target->revision_id)) != 0;
    }

    refuse_shared_ids(store, runs);
    units_match_stored(store, target->revision_id, saver->results, runs);
    ARRAY_FOREACH(const Run, run, runs)
        if (!store->error)
            saver_save_run(saver, run);
    if (is_last_batch)
        sources_complete(target->sources);
    if (is_last_batch && target->has_new_headings)
        sections_divide(saver);
}

/* Reports show metrics in the order of their row ids, so an export's are added in its own order. */
static void keep_metric_order(Store *store, const Results *results)
{
    const Run *first = array_at(results->runs, 0);
    if (!first || !run_details(first)->uuid)
        return;
    ARRAY_FOREACH(const Metric, metric, results->metrics)
        if (!db_run(store, "find_metric", TEXT(metric->name), TEXT(metric->unit)))
            db_insert(store, "add_metric", TEXT(metric->name), TEXT(metric->unit));
}

static void save_batch(Saver *saver, gboolean is_last_batch)
{
    if (saver->batches++ == 0) {
        db_run(saver->store, "begin_writing", NO_ARGUMENTS);
        db_open_queue(saver->store, WORDS("add_run", "add_origin", "add_figure"));
    }
    keep_metric_order(saver->store, saver->results);
    /*
     * Each revision is saved together with its runs, since where an unnamed one goes depends on
     * what is stored so far.
     */
    g_autoptr(GHashTable) runs = results_group_by_revision(saver->results);
    ARRAY_FOREACH(Revision, revision, saver->results->revisions)
        if (revision->variants->len)
            save_revision(saver, revision, g_hash_table_lookup(runs, revision), is_last_batch);
}

gboolean saver_add_batch(Saver *saver, GError **error)
{
    save_batch(saver, FALSE);
    if (!saver->store->error)
        return TRUE;
    g_propagate_error(error, g_error_copy(saver->store->error));
    return FALSE;
}

static void save_machines_and_directions(Saver *saver)
{
    ARRAY_FOREACH(const Machine, machine, saver->results->machines)
        if (saver->batches > 1 && saver_known_id(saver, machine))
            db_run(saver->store, "save_machine", TEXT(machine->name),
                   LABELS(originals_machine_facts(saver->store, machine)));
    for (guint i = 0; i < saver->metric_uses->len; i++) {
        MetricUse use = g_array_index(saver->metric_uses, MetricUse, i);
        db_run(saver->store, "save_experiment_metric", ID(use.experiment_id),
               ID(saver_known_id(saver, use.metric)),
               TEXT(use.metric->better ? better_name(use.metric->better) : NULL),
               INTEGER(use.metric->primary));
    }
}

gboolean saver_commit(Saver *saver, SaveCounts *counts, GError **error)
{
    save_batch(saver, TRUE);
    save_machines_and_directions(saver);
    pooling_warn(saver->pooling, saver->store);
    originals_sweep(saver);
    if (counts) {
        counts->added += saver->counts.added;
        counts->known += saver->counts.known;
    }
    return db_commit(saver->store, error);
}

gboolean store_save(Store *store, Results *results, RewritePolicy policy, SaveCounts *counts,
                    GError **error)
{
    g_autoptr(Saver) saver = saver_new(store, results, policy);
    return saver_commit(saver, counts, error);
}
