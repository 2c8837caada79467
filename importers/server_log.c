/* A server's log, as stderr, csvlog or jsonlog: the count of a pattern, or the time between two. */
#include "importers/common/server_log.h"

#include "base/error.h"
#include "importers/importer.h"

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return server_log_recognise(start);
}

static gboolean read_count(Reader *reader, Sink *sink, GError **error)
{
    const char *name = sink->options->metric ? sink->options->metric : "count";
    double count;
    if (!server_log_count(reader, sink->options->log_count, &count, error))
        return FALSE;
    Run *run = sink_run(sink, 1, NULL, NULL, error);
    if (!run)
        return FALSE;
    Metric metric = {.name = name, .unit = "", .primary = TRUE};
    return sink_figure(sink, run, sink_metric(sink, metric), count, 1, error);
}

static gboolean read_intervals(Reader *reader, Sink *sink, GError **error)
{
    const ImportOptions *options = sink->options;
    g_autoptr(GArray) intervals = g_array_new(FALSE, FALSE, sizeof(LogInterval));
    int open_line;
    if (!server_log_intervals(reader, sink->source->name, options->log_from, options->log_to,
                              intervals, &open_line, error))
        return FALSE;
    if (intervals->len == 0 && !open_line)
        return error_set(error, ERROR_UNRECOGNISED, "%s: no line matches \"%s\"",
                         sink->source->name, options->log_from);

    const Metric *metric =
        sink_metric(sink, HEADLINE_DURATION(options->metric ? options->metric : "time"));
    for (guint i = 0; i < intervals->len + (open_line != 0); i++) {
        const LogInterval *interval =
            i < intervals->len ? &g_array_index(intervals, LogInterval, i) : NULL;
        Run *run = sink_run(sink, interval ? interval->line : open_line, NULL, NULL, error);
        if (!run || (interval && !sink_figure(sink, run, metric, interval->milliseconds,
                                              interval->line, error)))
            return FALSE;
        if (!interval)
            sink_fail(sink, run, "the log ends before the interval does");
    }
    return TRUE;
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    if (sink->options->log_count)
        return read_count(reader, sink, error);
    if (sink->options->log_from)
        return read_intervals(reader, sink, error);
    error_set(error, ERROR_UNRECOGNISED,
              "%s: this is a server's log, and nothing says what to measure in it",
              sink->source->name);
    return error_hint(error, "Use --log-count REGEX, or --log-from REGEX with --log-to REGEX.");
}

const Importer server_log_importer = {.name = "server-log", .probe = probe, .parse = parse};
