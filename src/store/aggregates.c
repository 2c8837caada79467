/* Our functions in SQL: statistics, as aggregates and over windows, and one for named queries. */
#include "base/text.h"
#include "model/facts.h"
#include "stats/sample.h"
#include "store/db.h"

#include <math.h>

/* This needs no initialisation, since SQLite zeroes an aggregate's state. */
typedef struct {
    GArray *values; /* double, oldest first */
    double percent;
    gboolean has_percent;
} Group;

typedef struct {
    const char *name;
    int arguments;
    double (*compute)(const double *values, size_t count); /* NULL for percentile */
} Aggregate;

static const Aggregate aggregates[] = {
    {"median", 1, sample_median_unsorted},
    {"percentile", 2, NULL},
    {"geomean", 1, sample_geometric_mean},
    {"stddev", 1, sample_deviation},
};

G_GNUC_PRINTF(2, 3) static gboolean refuse(sqlite3_context *context, const char *format, ...)
{
    const Aggregate *aggregate = sqlite3_user_data(context);
    g_autofree char *complaint = TEXT_FORMAT_ARGUMENTS(format);
    g_autofree char *message = g_strdup_printf("%s() %s", aggregate->name, complaint);
    sqlite3_result_error(context, message, -1);
    return FALSE;
}

static gboolean take_percent(sqlite3_context *context, Group *group, sqlite3_value *argument)
{
    int type = sqlite3_value_numeric_type(argument);
    double percent = sqlite3_value_double(argument);
    if ((type != SQLITE_INTEGER && type != SQLITE_FLOAT) || percent < 0 || percent > 100)
        return refuse(context, "needs a number from 0 to 100 as its second argument");
    if (group->has_percent && percent != group->percent)
        return refuse(context, "needs the same second argument in every row");
    group->percent = percent;
    group->has_percent = TRUE;
    return TRUE;
}

/*
 * Refuses all but finite numbers. SQLite's avg() takes text for 0, which gives a plausible but
 * wrong answer.
 */
static gboolean check_number(sqlite3_context *context, sqlite3_value *argument)
{
    int type = sqlite3_value_type(argument);
    if (type == SQLITE_TEXT)
        return refuse(context,
                      "takes numbers, not the text \"%s\"\n"
                      "hint: Labels are text; CAST(x AS REAL) makes a number of one.",
                      text_excerpt((const char *)sqlite3_value_text(argument)).text);
    if (type == SQLITE_BLOB)
        return refuse(context, "takes numbers, not a blob");
    if (!isfinite(sqlite3_value_double(argument)))
        return refuse(context, "takes numbers, not an infinity");
    return TRUE;
}

static void add_row(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    Group *group = sqlite3_aggregate_context(context, sizeof *group);
    if (!group) {
        sqlite3_result_error_nomem(context);
        return;
    }
    if ((count == 2 && !take_percent(context, group, arguments[1])) ||
        sqlite3_value_type(arguments[0]) == SQLITE_NULL || !check_number(context, arguments[0]))
        return;
    if (!group->values)
        group->values = g_array_new(FALSE, FALSE, sizeof(double));
    double value = sqlite3_value_double(arguments[0]);
    g_array_append_val(group->values, value);
}

/* Rows leave a window in the order in which they entered it. */
static void drop_row(sqlite3_context *context, int count G_GNUC_UNUSED, sqlite3_value **arguments)
{
    Group *group = sqlite3_aggregate_context(context, 0);
    if (group && group->values && group->values->len &&
        sqlite3_value_type(arguments[0]) != SQLITE_NULL)
        g_array_remove_index(group->values, 0);
}

static double percentile(const double *values, size_t count, double percent)
{
    g_autofree double *sorted = g_memdup2(values, count * sizeof *values);
    sample_sort(sorted, count);
    return sample_quantile(sorted, count, percent / 100);
}

/* SQLite turns NaN into NULL, which is also the result if none is set. */
static void give_result(sqlite3_context *context)
{
    const Aggregate *aggregate = sqlite3_user_data(context);
    const Group *group = sqlite3_aggregate_context(context, 0);
    if (!group || !group->values || group->values->len == 0)
        return;
    const double *values = &g_array_index(group->values, double, 0);
    size_t count = group->values->len;
    sqlite3_result_double(context, aggregate->compute ? aggregate->compute(values, count)
                                                      : percentile(values, count, group->percent));
}

static void finish(sqlite3_context *context)
{
    give_result(context);
    Group *group = sqlite3_aggregate_context(context, 0);
    if (group)
        g_clear_pointer(&group->values, g_array_unref);
}

/*
 * judges_by(facts, metric, is_primary) in SQL: whether the metric is primary in a revision with
 * those facts. The last argument is what the importer said.
 */
static void judges_by(sqlite3_context *context, int count G_GNUC_UNUSED, sqlite3_value **arguments)
{
    const char *facts = (const char *)sqlite3_value_text(arguments[0]);
    g_autoptr(json_t) object = facts ? json_loads(facts, 0, NULL) : NULL;
    Revision revision = {0};
    for (const char *const *key = WORDS(FACT_PRIMARY, FACT_SECONDARY); *key; key++)
        revision.facts = labels_with(revision.facts, *key, json_get_text(object, *key));
    Metric metric = {.name = (const char *)sqlite3_value_text(arguments[1]),
                     .primary = sqlite3_value_int(arguments[2])};
    sqlite3_result_int(context, metric.name && revision_is_primary(&revision, &metric));
}

void aggregates_register(Store *store)
{
    if (sqlite3_create_function(store->handle, "judges_by", 3, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                                NULL, judges_by, NULL, NULL) != SQLITE_OK)
        db_fail(store);
    for (size_t i = 0; i < G_N_ELEMENTS(aggregates); i++)
        if (sqlite3_create_window_function(
                store->handle, aggregates[i].name, aggregates[i].arguments, SQLITE_UTF8,
                (void *)&aggregates[i], add_row, finish, give_result, drop_row, NULL) != SQLITE_OK)
            db_fail(store);
}
