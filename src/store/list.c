/* Lists the stored experiments and revisions. */
#include "base/date.h"
#include "base/error.h"
#include "base/text.h"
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
static char *conditions_to_json(const GPtrArray *conditions, gboolean empty_is_any)
{
    if (array_length(conditions) == 0)
        return NULL;
    g_autoptr(json_t) object = json_object();
    ARRAY_FOREACH(const Labels, condition, conditions)
        LABELS_FOREACH(label, condition) {
            g_autofree char *key = g_utf8_make_valid(label.key, -1);
            if (!json_object_get(object, key))
                json_object_set_new(object, key, json_array());
            if (*label.value || !empty_is_any)
                json_array_append_new(json_object_get(object, key), json_from_text(label.value));
        }
    return json_dumps(object, JSON_COMPACT);
}

Table *store_list(Store *store, const ListFilter *filter, GError **error)
{
    g_autofree char *conditions = conditions_to_json(filter->labels, FALSE);
    g_autofree char *settings = conditions_to_json(filter->settings, TRUE);
    db_run(store, "begin_reading", NO_ARGUMENTS);
    sqlite3_stmt *rows =
        db_prepare(store, "list_revisions",
                   DB_ARGUMENTS(TEXT(filter->name), TEXT(filter->since), TEXT(filter->until),
                                TEXT(filter->commit), TEXT(filter->machine), TEXT(conditions),
                                TEXT(settings)));
    g_autoptr(Table) table = db_table(store, rows);
    return db_end_reading(store, error) ? g_steal_pointer(&table) : NULL;
}

/* The columns of "list_revisions". */
enum { EXPERIMENT, REVISION, DATE, VARIANTS, CASES, RUNS, FAILED };

static double sum_column(const Table *revisions, guint first, guint end, guint column)
{
    double sum = 0;
    for (guint row = first; row < end; row++)
        sum += g_ascii_strtod(table_cell(revisions, row, column)->text, NULL);
    return sum;
}

Table *store_list_experiments(Store *store, const ListFilter *filter, GError **error)
{
    g_autoptr(Table) revisions = store_list(store, filter, error);
    if (!revisions)
        return NULL;
    Table *table = table_with_columns(
        WORDS("experiment", "revisions", "newest", "date", "variants", "runs", "failed"));
    for (guint first = 0, end = 0; first < table_row_count(revisions); first = end) {
        const char *name = table_cell(revisions, first, EXPERIMENT)->text;
        while (end < table_row_count(revisions) &&
               text_equal(table_cell(revisions, end, EXPERIMENT)->text, name))
            end++;
        table_add_text(table, name);
        table_add_number(table, end - first);
        table_add_text(table, table_cell(revisions, end - 1, REVISION)->text);
        table_add_text(table, date_day(table_cell(revisions, end - 1, DATE)->text));
        table_add_text(table, table_cell(revisions, end - 1, VARIANTS)->text);
        table_add_number(table, sum_column(revisions, first, end, RUNS));
        table_add_number(table, sum_column(revisions, first, end, FAILED));
    }
    return table;
}
