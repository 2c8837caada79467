#include "ingest/one_file.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "importers/mixed.h"
#include "importers/text/mail.h"
#include "model/facts.h"
#include "model/interchange.h"

#include <string.h>

const char *ingest_context(const Placement *place, const ImportOptions *options)
{
    const Labels *context = place->labels;
    context = labels_with(context, "=variant",
                          text_equal(place->variant, DEFAULT_VARIANT) ? NULL : place->variant);
    context = labels_with(context, "=node", text_is_empty(place->node) ? NULL : place->node);
    context = labels_with(context, "=machine", place->machine);
    context = labels_with(context, "=count", options->log_count);
    context = labels_with(context, "=regex", options->regex);
    if (options->lines.first)
        context = labels_with(context, "=lines",
                              text_intern("%d-%d", options->lines.first, options->lines.last));
    if (options->log_from)
        context = labels_with(context, "=interval",
                              text_intern("%s to %s", options->log_from, options->log_to));
    if (place->number || place->round)
        context = labels_with(context, "=run", text_intern("%d/%d", place->number, place->round));
    return labels_text(context);
}

const char *ingest_search_limits(void)
{
    return text_intern("Without --input-format, a program's output is looked for in the first %d "
                       "MiB of a file, and a table in the first %d KiB.",
                       LIMIT_PROBED_BYTES / MEBIBYTE, LIMIT_PROBED_TABLE_BYTES / 1024);
}

static gboolean has_query_plan(const char *text)
{
    static GRegex *regex;
    text_regex(&regex, "(?m) \\((?:cost=\\d+\\.\\d+\\.\\.\\d|actual (?:time|rows)=\\d)|"
                       "\"Plan\": ?\\{|^ ?- Plan:|^ +QUERY PLAN *$");
    return g_regex_match(regex, text, 0, NULL);
}

static int line_at(const char *text, const char *place)
{
    int line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

/* The lines of a JSON document that TEXT has after a fence or a comment; `first` is 0 if none. */
static LineRange find_wrapped_json(const char *text)
{
    static GRegex *regex;
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    text_regex(&regex, "^(?:(?:```|//|#).*\\n\\s*)+(?=[[{])");
    if (!g_regex_match(regex, text, 0, &match) || !g_match_info_fetch_pos(match, 0, NULL, &start))
        return (LineRange){0};
    const char *fence = strstr(text + start, "\n```");
    return (LineRange){line_at(text, text + start), fence ? line_at(text, fence) : 0};
}

static gboolean unrecognised(Reader *reader, const char *name, LineRange lines, GError **error)
{
    if (!reader_check(reader, error))
        return FALSE;
    if (!reader_is_binary(reader) && has_query_plan(reader_peek(reader, 1))) {
        error_set(error, ERROR_UNRECOGNISED, "%s: this plan has no execution time", name);
        return error_hint(
            error, "Costs are only estimates. Use EXPLAIN ANALYZE, and keep its last lines.");
    }
    LineRange json =
        reader_is_binary(reader) ? (LineRange){0} : find_wrapped_json(reader_peek(reader, 1));
    if (json.first && !lines.first) {
        error_set(error, ERROR_UNRECOGNISED, "%s:1: a comment or a fence is no part of JSON", name);
        return error_hint(error, "Read the rest with --lines %d-%s.", json.first,
                          json.last ? text_intern("%d", json.last) : "");
    }
    const char *why = "no results in a known format";
    if (reader_is_binary(reader))
        why = "it is not text";
    else if (lines.first)
        why = "no results in a known format in the part that --lines selects";
    else if (!*reader_peek(reader, 1))
        why = "the file is empty";
    error_set(error, ERROR_UNRECOGNISED, "%s: %s", name, why);
    if (!reader_is_binary(reader) &&
        strlen(reader_peek(reader, LIMIT_PROBED_TABLE_BYTES + 1)) > LIMIT_PROBED_TABLE_BYTES)
        error_detail(error, "%s", ingest_search_limits());
    return error_hint(error, "For a table without a header, name its columns with --columns. For "
                             "any other text, say where the figures are with --regex.");
}

/* Whether the text opens as a bundle's results or a CSV export do. */
static gboolean is_abridged(const Importer *importer, Reader *reader)
{
    if (text_equal(importer->name, "table"))
        return text_says(reader_peek(reader, 1), "^[^\\n]*\\b" EXPORT_COLUMN_PREFIX "exact\\b");
    return text_equal(importer->name, "pgverdict") &&
           text_says(reader_peek(reader, 1),
                     "^\\W*" INTERCHANGE_KEY "\\W+\\d+\\W+" INTERCHANGE_CLEARED_KEY "\\W+true");
}

const Source *ingest_stream(Sink *sink, Stream *stream, const Placement *place, gsize most_kept,
                            GError **error)
{
    const char *name = stream_name(stream);
    g_autoptr(SourceRecorder) recorder = source_recorder_new(most_kept);
    g_autoptr(Stream) mail = NULL;
    if (mail_recognise(stream)) {
        mail = mail_open_text(stream, source_recorder_add, recorder, sink->results->notices, error);
        if (!mail)
            return NULL;
    }
    g_autoptr(Reader) reader =
        mail ? reader_new(mail, NULL, NULL) : reader_new(stream, source_recorder_add, recorder);
    reader_select_lines(reader, sink->options->lines);
    const Importer *importer = importer_recognise(reader, sink->options);
    if (!importer) {
        unrecognised(reader, name, sink->options->lines, error);
        return NULL;
    }
    if (text_equal(importer->name, "pgbench-log"))
        source_recorder_limit(recorder, LIMIT_KEPT_LOG_BYTES);
    Source *source = results_add_source(sink->results,
                                        (Source){.name = name,
                                                 .format = importer->name,
                                                 .context = ingest_context(place, sink->options)});
    if (is_abridged(importer, reader))
        source->context = text_intern("%s" SOURCE_ABRIDGED, source->context);
    sink_begin_source(sink, source, place);

    /* A failure to read cuts the text short, and so explains any complaint about the text. */
    g_autoptr(GError) complaint = NULL;
    sink->recorder = recorder;
    const Importer *parsed = mixed_read(importer, reader, sink, &complaint);
    sink->recorder = NULL;
    gboolean is_whole = parsed ? reader_finish(reader, error) : reader_check(reader, error);
    /* Even a faulty file needs its hash, since the run that it fails is stored with its source. */
    source_recorder_finish(recorder, source);
    if (!is_whole)
        return NULL;
    if (!parsed) {
        g_propagate_error(error, g_steal_pointer(&complaint));
        return NULL;
    }
    if (sink->runs_seen == 0) {
        error_set(error, ERROR_UNRECOGNISED, "%s: no results in what looks like the %s format",
                  name, importer->name);
        return NULL;
    }
    source->format = text_intern_string(parsed->name);
    return source;
}
