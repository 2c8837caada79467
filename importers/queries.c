/* What a suite writes: one run, with a part for each query or workload. */
#include "base/text.h"
#include "importers/common/json_input.h"
#include "importers/importer.h"
#include "model/starved.h"
#include "model/suite.h"
#include "stats/sample.h"

#include <math.h>

#define FORMAT_KEY "pgverdict_queries"
#define STARVED_KEY "starved_milliseconds"
enum { FORMAT_VERSION = 1 };

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return json_input_has_key(start, FORMAT_KEY);
}

/* Sums over a file's executions, in milliseconds. */
typedef struct {
    double all, starved;
} Totals;

static gboolean is_time(const json_t *value)
{
    return json_is_number(value) && json_number_value(value) >= 0;
}

/*
 * The median of QUERY's times, each less the time spent waiting for a processor. NaN if the times
 * are missing or invalid.
 */
static double median_time(const json_t *query, Totals *totals)
{
    const json_t *repeats = json_object_get(query, "milliseconds");
    const json_t *starved = json_object_get(query, STARVED_KEY);
    if (json_array_size(repeats) == 0 ||
        (starved && json_array_size(starved) != json_array_size(repeats)))
        return NAN;
    g_autofree double *times = g_new(double, json_array_size(repeats));
    JSON_FOREACH(repeat, repeats) {
        const json_t *lost = json_array_get(starved, repeat_index);
        times[repeat_index] = json_number_value(repeat) - json_number_value(lost);
        if (!is_time(repeat) || (lost && !is_time(lost)) || times[repeat_index] < 0)
            return NAN;
        /* Both are in whole microseconds, and so their difference should be. */
        if (json_number_value(lost) > 0)
            times[repeat_index] = round(1000 * times[repeat_index]) / 1000;
        totals->all += json_number_value(repeat);
        totals->starved += json_number_value(lost);
    }
    return sample_median_unsorted(times, json_array_size(repeats));
}

static const Labels *read_facts(const json_t *query)
{
    const Labels *facts = NULL;
    for (const char *const *key =
             WORDS(PART_ERROR, PART_PLAN, PART_PLAN_SHAPE, PART_RESULT, PART_ORDER, PART_SCRIPT);
         *key; key++)
        facts = labels_with(facts, *key, json_get_text(query, *key));
    if (json_is_true(json_object_get(query, PART_UNSTEADY)))
        facts = labels_with(facts, PART_UNSTEADY, "true");
    double rows = json_get_number(query, PART_ROWS);
    return isnan(rows) ? facts : labels_with(facts, PART_ROWS, text_intern("%.0f", rows));
}

static gboolean read_query(const json_t *query, Run *run, Totals *totals, Sink *sink,
                           GError **error)
{
    const char *key = json_object_get(query, LABEL_WORKLOAD) ? LABEL_WORKLOAD : LABEL_QUERY;
    const char *name = json_get_text(query, key);
    if (text_is_empty(name))
        return sink_error(sink, error, 0, "a query has no name");
    Part part = {.metric = sink_metric(sink, HEADLINE_DURATION("time")),
                 .labels = labels_with(NULL, key, name),
                 .facts = read_facts(query)};
    double size = json_get_number(query, LABEL_SIZE), value = NAN;
    if (!isnan(size))
        part.labels = labels_with(part.labels, LABEL_SIZE, text_intern("%.0f", size));
    if (!labels_get(part.facts, PART_ERROR)) {
        value = median_time(query, totals);
        if (isnan(value) && json_object_get(query, STARVED_KEY))
            return sink_error(sink, error, 0,
                              "query \"%s\" needs times in \"milliseconds\", and a part of each in "
                              "\"" STARVED_KEY "\"",
                              text_excerpt(name).text);
        if (isnan(value))
            return sink_error(sink, error, 0,
                              "query \"%s\" needs an \"error\", or times in \"milliseconds\"",
                              text_excerpt(name).text);
    }
    return sink_part(sink, run, part, value, 1, error);
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    g_autoptr(json_t) document = json_input_read(reader, sink, error);
    if (!document)
        return FALSE;
    if (json_get_number(document, FORMAT_KEY) != FORMAT_VERSION)
        return sink_error(sink, error, 0, "this program reads only version %d of " FORMAT_KEY,
                          FORMAT_VERSION);
    const json_t *queries = json_object_get(document, "queries");
    if (json_array_size(queries) == 0)
        return sink_error(sink, error, 0, "there are no \"queries\"");
    Run *run = sink_run(sink, 1, NULL, NULL, error);
    if (!run)
        return FALSE;
    Totals totals = {0};
    JSON_FOREACH(query, queries)
        if (!read_query(query, run, &totals, sink, error))
            return FALSE;
    if (100 * totals.starved > NOTED_STARVED_PERCENT * totals.all)
        sink_note(sink, run, STARVED_NOTE);
    return TRUE;
}

const Importer queries_importer = {.name = "queries", .probe = probe, .parse = parse};
