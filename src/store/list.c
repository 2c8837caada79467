/* What is stored. */
#include "base/error.h"
#include "store/revision.h"

GPtrArray *store_experiments(Store *store, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    db_run(store, "begin_reading", NO_ARGUMENTS);
    DB_FOREACH(row, store, "experiment_names", NO_ARGUMENTS)
        g_ptr_array_add(names, (gpointer)db_text(row, 0));
    return db_end_reading(store, error) ? g_steal_pointer(&names) : NULL;
}

gboolean store_has_revision(Store *store, const char *experiment, const char *revision,
                            gboolean *exists, GError **error)
{
    db_run(store, "begin_reading", NO_ARGUMENTS);
    gint64 id = db_run(store, "find_experiment", TEXT(experiment));
    *exists = db_run(store, "find_revision", ID(id), TEXT(revision)) != 0;
    return db_end_reading(store, error);
}

gboolean store_revision_as_of(Store *store, Address address, const char *date, const char **name,
                              GError **error)
{
    db_run(store, "begin_reading", NO_ARGUMENTS);
    gint64 id = revision_find_experiment(store, address.experiment);
    *name = NULL;
    DB_FOREACH(row, store, "revision_as_of", ID(id), TEXT(address.revision), TEXT(date))
        *name = db_text(row, 0);
    if (!*name)
        error_input(db_error(store), "experiment \"%s\" has no revision as early as %s",
                    address.experiment, date);
    return db_end_reading(store, error);
}

/* A JSON object with the array of allowed values for each key; NULL for no conditions. */
static char *conditions_to_json(const GPtrArray *conditions)
{
    if (array_length(conditions) == 0)
        return NULL;
    g_autoptr(json_t) object = json_object();
    ARRAY_FOREACH(const Labels, condition, conditions)
        LABELS_FOREACH(label, condition) {
            g_autofree char *key = g_utf8_make_valid(label.key, -1);
            if (!json_object_get(object, key))
                json_object_set_new(object, key, json_array());
            json_array_append_new(json_object_get(object, key), json_from_text(label.value));
        }
    return json_dumps(object, JSON_COMPACT);
}

Table *store_list(Store *store, const ListFilter *filter, GError **error)
{
    g_autofree char *conditions = conditions_to_json(filter->labels);
    db_run(store, "begin_reading", NO_ARGUMENTS);
    sqlite3_stmt *rows =
        db_prepare(store, "list_revisions",
                   DB_ARGUMENTS(TEXT(filter->name), TEXT(filter->since), TEXT(filter->until),
                                TEXT(filter->commit), TEXT(filter->machine), TEXT(conditions)));
    g_autoptr(Table) table = db_table(store, rows);
    return db_end_reading(store, error) ? g_steal_pointer(&table) : NULL;
}
