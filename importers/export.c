/*
 * Our own JSON: an export, the results in a bundle, or a run's manifest. A list is read an item at
 * a time if everything that it needs came before it, which interchange_print() ensures. Otherwise
 * the list is kept whole until its object ends.
 */
#include "base/text.h"
#include "importers/common/json_input.h"
#include "importers/common/json_stream.h"
#include "importers/importer.h"
#include "model/interchange.h"

typedef struct {
    JsonStream stream;
    Sink *sink;
    InterchangeReading *reading;
} Document;

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return json_input_has_key(start, INTERCHANGE_KEY);
}

static gboolean has_keys(const json_t *object, const char *const *keys)
{
    for (; *keys; keys++)
        if (!json_object_get(object, *keys))
            return FALSE;
    return TRUE;
}

static void keep_member(JsonStream *stream, json_t *object, const char *key)
{
    json_t *value = json_stream_value(stream);
    if (value)
        json_object_set_new(object, key, value);
}

static void read_runs(Document *document, Revision *revision)
{
    JsonStream *stream = &document->stream;
    for (guint index = 0; json_stream_has_item(stream, index); index++) {
        g_autoptr(json_t) run = json_stream_value(stream);
        if (!run || !interchange_read_run(document->reading, revision, run, index, &stream->error))
            return;
        if (sink_check_size(document->sink, reader_line_number(stream->reader) + 1, &stream->error))
            sink_make_room(document->sink, &stream->error);
    }
}

static void read_revision(Document *document)
{
    JsonStream *stream = &document->stream;
    g_autoptr(json_t) object = json_object();
    const char *key;
    for (guint index = 0; (key = json_stream_key(stream, index)); index++) {
        if (!text_equal(key, "runs") ||
            !has_keys(object, WORDS("experiment", "revision", "date", "variants")) ||
            !json_stream_take(stream, '[')) {
            keep_member(stream, object, key);
            continue;
        }
        Revision *revision = interchange_read_revision(document->reading, object, &stream->error);
        read_runs(document, revision);
    }
    if (!stream->error)
        interchange_read_revision(document->reading, object, &stream->error);
}

static void read_revisions(Document *document)
{
    JsonStream *stream = &document->stream;
    for (guint index = 0; json_stream_has_item(stream, index); index++)
        if (json_stream_take(stream, '{'))
            read_revision(document);
        else
            json_stream_expected(stream, "'{'");
}

static void read_fact_sets(Document *document)
{
    JsonStream *stream = &document->stream;
    for (guint index = 0; json_stream_has_item(stream, index); index++) {
        g_autoptr(json_t) set = json_stream_value(stream);
        interchange_read_fact_set(document->reading, set);
        if (set)
            sink_check_size(document->sink, reader_line_number(stream->reader) + 1, &stream->error);
    }
}

static void read_members(Document *document)
{
    JsonStream *stream = &document->stream;
    g_autoptr(json_t) head = json_object();
    const char *key;
    for (guint index = 0; (key = json_stream_key(stream, index)); index++) {
        if (text_equal(key, "fact_sets") && json_stream_take(stream, '[')) {
            read_fact_sets(document);
            json_object_set_new(head, key, json_array());
        } else if (text_equal(key, "revisions") &&
                   has_keys(head, WORDS(INTERCHANGE_KEY, "metrics", "fact_sets")) &&
                   json_stream_take(stream, '[')) {
            interchange_read_members(document->reading, head, &stream->error);
            read_revisions(document);
        } else {
            keep_member(stream, head, key);
        }
    }
    if (!stream->error)
        interchange_read_members(document->reading, head, &stream->error);
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    g_autoptr(InterchangeReading) reading = interchange_reading_new(sink->results, sink->source);
    Document document = {
        .stream = {.reader = reader, .sink = sink}, .sink = sink, .reading = reading};
    if (!json_stream_take(&document.stream, '{'))
        json_stream_expected(&document.stream, "'{'");
    read_members(&document);
    sink->runs_seen = reading->run_count;
    return json_stream_finish(&document.stream, error);
}

const Importer export_importer = {.name = "pgverdict", .probe = probe, .parse = parse};
