/* Google Benchmark's JSON. */
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/json_input.h"
#include "importers/common/program.h"
#include "importers/importer.h"

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return json_input_has_key(start, "benchmarks") &&
           (json_input_has_key(start, "real_time") || json_input_has_key(start, "context"));
}

/* Old versions write no run_type, so there only the name shows an aggregate. */
static gboolean is_aggregate(const json_t *entry, const char *name)
{
    static GRegex *regex;
    const char *type = json_get_text(entry, "run_type");
    return type ? text_equal(type, "aggregate")
                : g_regex_match(text_regex(&regex, "_(mean|median|stddev|cv|BigO|RMS)$"), name, 0,
                                NULL);
}

static gboolean read_entry(const json_t *entry, const char *name, Sink *sink, GError **error)
{
    const char *unit = json_get_text(entry, "time_unit");
    double scale = quantity_time_unit(unit ? unit : "ns");
    if (scale == 0)
        return sink_error(sink, error, 0, "\"%s\" is not a unit of time", text_excerpt(unit).text);
    ProgramRun run = {.sink = sink, .labels = labels_with(NULL, "benchmark", name)};
    program_start(&run, 1);
    if (json_is_true(json_object_get(entry, "error_occurred"))) {
        const char *message = json_get_text(entry, "error_message");
        run.failure = text_is_empty(message) ? "the benchmark reported an error" : message;
        return program_emit(&run, error);
    }
    program_figure(&run, HEADLINE_DURATION("time"), scale * json_get_number(entry, "real_time"), 1);
    program_figure(&run, DURATION("cpu_time"), scale * json_get_number(entry, "cpu_time"), 1);
    program_figure(&run,
                   (Metric){.name = "bytes_per_second", .unit = "B/s", .better = BETTER_HIGHER},
                   json_get_number(entry, "bytes_per_second"), 1);
    program_figure(&run,
                   (Metric){.name = "items_per_second", .unit = "items/s", .better = BETTER_HIGHER},
                   json_get_number(entry, "items_per_second"), 1);
    return program_emit(&run, error);
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    g_autoptr(json_t) document = json_input_read(reader, sink, error);
    if (!document)
        return FALSE;
    JSON_FOREACH(entry, json_object_get(document, "benchmarks")) {
        const char *name = json_get_text(entry, "name");
        if (name && !is_aggregate(entry, name) &&
            !json_is_true(json_object_get(entry, "skipped")) &&
            !read_entry(entry, name, sink, error))
            return FALSE;
    }
    if (sink->runs_seen > 0)
        return TRUE;
    return sink_error(sink, error, 0, "there are no repetitions here, and aggregates are not runs");
}

const Importer gbench_importer = {.name = "gbench", .probe = probe, .parse = parse};
