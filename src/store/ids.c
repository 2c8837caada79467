/* The rows that many runs refer to, each saved when it is first needed. */
#include "store/originals.h"

gint64 saver_known_id(const Saver *saver, gconstpointer object)
{
    return POINTER_TO_ID(g_hash_table_lookup(saver->ids, object));
}

gint64 saver_remember_id(Saver *saver, gconstpointer object, gint64 id)
{
    g_hash_table_insert(saver->ids, (gpointer)object, ID_TO_POINTER(id));
    return id;
}

gint64 saver_label_set_id(Saver *saver, const Labels *labels)
{
    gint64 id = saver_known_id(saver, labels);
    if (id)
        return id;
    id = db_run_ahead(saver->store, "find_label_set", DB_ARGUMENTS(LABELS(labels)));
    if (!id) {
        db_run_ahead(saver->store, "add_label_set", DB_ARGUMENTS(LABELS(labels)));
        id = sqlite3_last_insert_rowid(saver->store->handle);
    }
    return saver_remember_id(saver, labels, id);
}

gint64 saver_machine_id(Saver *saver, const Machine *machine)
{
    if (!machine || saver_known_id(saver, machine))
        return machine ? saver_known_id(saver, machine) : 0;
    return saver_remember_id(saver, machine,
                             db_run(saver->store, "save_machine", TEXT(machine->name),
                                    LABELS(originals_machine_facts(saver->store, machine))));
}

gint64 saver_build_id(Saver *saver, const BuildIdentity *build)
{
    if (!build->flavour)
        return 0;
    const DbValue *columns =
        DB_ARGUMENTS(TEXT(build->commit), TEXT(build->patches), TEXT(build->recipe),
                     TEXT(build->flavour), INTEGER(build->layout), TEXT(build->binary));
    gint64 id = db_run_with(saver->store, "find_build", columns);
    return id ? id : db_run_with(saver->store, "add_build", columns);
}

gint64 saver_metric_id(Saver *saver, const Metric *metric)
{
    Store *store = saver->store;
    gint64 id = saver_known_id(saver, metric);
    if (!id)
        id = db_run(store, "find_metric", TEXT(metric->name), TEXT(metric->unit));
    if (!id)
        id = db_insert(store, "add_metric", TEXT(metric->name), TEXT(metric->unit));
    if (g_hash_table_add(saver->target->metrics, (gpointer)metric)) {
        MetricUse use = {.experiment_id = saver->target->experiment_id, .metric = metric};
        g_array_append_val(saver->metric_uses, use);
    }
    return saver_remember_id(saver, metric, id);
}

gint64 saver_own_labels_id(Saver *saver, const Run *run, const Figure *figure)
{
    return figure->part ? saver_label_set_id(saver, run_figure_labels(run, figure)) : 0;
}
