/*
 * The history that github-action-benchmark keeps: data.js, or the same JSON without the assignment
 * before it. Under "entries", each suite has a list of jobs, each with a commit and its "benches".
 */
#include "base/date.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/json_input.h"
#include "importers/common/json_stream.h"
#include "importers/importer.h"
#include "model/facts.h"

#include <string.h>

#define ASSIGNMENT "window.BENCHMARK_DATA ="

enum { COMMIT_NAME_LENGTH = 11 };

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return text_after(start, ASSIGNMENT) ||
           (json_input_has_key(start, "lastUpdate") && json_input_has_key(start, "entries") &&
            json_input_has_key(start, "benches"));
}

/* The tool says which way is better, unless the unit does: JMH gives times as well as rates. */
static Metric metric_of(const char *tool, const char *unit, double *scale)
{
    gboolean is_higher = text_find_word(tool, WORDS("customBiggerIsBetter", "benchmarkjs")) >= 0;
    g_autofree char *bare = text_without(unit, "/(?:iter|op)$");
    *scale = is_higher ? 0 : quantity_time_unit(bare);
    if (*scale > 0)
        return HEADLINE_DURATION("time");
    *scale = 1;
    if (!text_equal(tool, "customSmallerIsBetter"))
        is_higher |= metric_is_rate(&(Metric){.name = "", .unit = unit});
    return (Metric){.name = is_higher ? "score" : "cost",
                    .unit = unit,
                    .better = is_higher ? BETTER_HIGHER : BETTER_LOWER,
                    .primary = TRUE};
}

static const char *date_of(const json_t *job)
{
    double seconds = json_get_number(job, "date") / 1000;
    g_autoptr(GDateTime) moment =
        seconds >= 0 && seconds < 1e11 ? g_date_time_new_from_unix_utc((gint64)seconds) : NULL;
    g_autofree char *text = moment ? g_date_time_format_iso8601(moment) : NULL;
    return text ? date_parse(text) : NULL;
}

/*
 * The action rewrites the file for each job, and may drop the oldest. An id that follows from the
 * job lets a later import add only what is new.
 */
static void identify(Sink *sink, Run *run, const json_t *job, size_t index)
{
    g_autofree char *text =
        g_strdup_printf("%s\n%s\n%.0f\n%zu", labels_text(run->labels), run->variant->commit,
                        json_get_number(job, "date"), index);
    g_autofree char *hex = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_autofree char *id =
        g_strdup_printf("%.8s-%.4s-8%.3s-8%.3s-%.12s", hex, hex + 8, hex + 12, hex + 15, hex + 18);
    results_identify_run(sink->results, run, id);
}

static gboolean read_bench(const json_t *job, size_t index, const char *suite, const Labels *facts,
                           int line, Sink *sink, GError **error)
{
    const json_t *bench = json_array_get(json_object_get(job, "benches"), index);
    const char *tool = json_get_text(job, "tool");
    const char *name = json_get_text(bench, "name"), *unit = json_get_text(bench, "unit");
    const json_t *value = json_object_get(bench, "value");
    /* JavaScript writes NaN as null. */
    if (json_is_null(value))
        return TRUE;
    if (text_is_empty(name) || !json_is_number(value))
        return sink_error(sink, error, line, "a benchmark lacks its \"name\" or its \"value\"");
    double scale;
    const Metric *metric = sink_metric(sink, metric_of(tool ? tool : "", unit ? unit : "", &scale));
    const Labels *labels = labels_with(labels_with(NULL, "suite", suite), "benchmark", name);
    Run *run = sink_run(sink, line, labels, NULL, error);
    if (!run)
        return FALSE;
    sink_variant_facts(sink, run, facts);
    identify(sink, run, job, index);
    return sink_figure(sink, run, metric, scale * json_number_value(value), line, error);
}

/* The jobs of one commit are repeats within one revision. */
static void read_job(JsonStream *stream, Sink *sink, const char *suite)
{
    int line = reader_line_number(stream->reader) + 1;
    g_autoptr(json_t) job = json_stream_value(stream);
    if (!job)
        return;
    const char *commit = json_get_text(json_object_get(job, "commit"), "id");
    const char *date = date_of(job);
    const json_t *benches = json_object_get(job, "benches");
    if (text_is_empty(commit) || !date || !json_is_array(benches)) {
        sink_error(sink, &stream->error, line,
                   "an entry lacks the \"id\" of its commit, its \"date\" or its \"benches\"");
        return;
    }
    g_autofree char *name =
        g_utf8_substring(commit, 0, MIN(g_utf8_strlen(commit, -1), COMMIT_NAME_LENGTH));
    sink->place.commit = commit;
    sink->place.revision = text_intern_string(name);
    sink->place.date = date;
    const char *message = json_get_text(json_object_get(job, "commit"), "message");
    const Labels *facts = labels_with(
        NULL, FACT_SUBJECT, message ? text_intern_span(message, strcspn(message, "\r\n")) : NULL);
    for (size_t i = 0; i < json_array_size(benches); i++)
        if (!read_bench(job, i, suite, facts, line, sink, &stream->error))
            return;
}

static void read_suites(JsonStream *stream, Sink *sink)
{
    const char *suite;
    for (guint index = 0; (suite = json_stream_key(stream, index)); index++) {
        if (!json_stream_take(stream, '['))
            json_stream_expected(stream, "'['");
        for (guint job = 0; json_stream_has_item(stream, job); job++) {
            const char *text = reader_peek(stream->reader, 1);
            reader_skip(stream->reader, strspn(text, " \t\n"));
            read_job(stream, sink, suite);
        }
    }
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    if (text_after(reader_peek(reader, sizeof ASSIGNMENT), ASSIGNMENT))
        reader_skip(reader, strlen(ASSIGNMENT));
    JsonStream stream = {.reader = reader, .sink = sink};
    if (!json_stream_take(&stream, '{'))
        json_stream_expected(&stream, "'{'");
    const char *key;
    for (guint index = 0; (key = json_stream_key(&stream, index)); index++)
        if (text_equal(key, "entries") && json_stream_take(&stream, '{'))
            read_suites(&stream, sink);
        else
            json_decref(json_stream_value(&stream));
    json_stream_take(&stream, ';');
    return json_stream_finish(&stream, error);
}

const Importer action_benchmark_importer = {
    .name = "github-action-benchmark", .probe = probe, .parse = parse};
