/* What hyperfine writes with --export-json. */
#include "base/text.h"
#include "importers/common/json_input.h"
#include "importers/common/program.h"
#include "importers/importer.h"

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return json_input_has_key(start, "results") && json_input_has_key(start, "command") &&
           json_input_has_key(start, "mean");
}

static const Labels *result_labels(const json_t *result)
{
    const Labels *labels = labels_from_json(json_object_get(result, "parameters"));
    return labels_with(labels, "script", json_get_text(result, "command"));
}

static gboolean read_result(const json_t *result, Sink *sink, GError **error)
{
    const json_t *times = json_object_get(result, "times");
    if (!json_is_array(times))
        return sink_error(sink, error, 0, "a result has no \"times\", and a mean is not a run");
    const Labels *labels = result_labels(result);
    JSON_FOREACH(seconds, times) {
        if (!json_is_number(seconds))
            return sink_error(sink, error, 0, "one of the \"times\" is not a number");
        ProgramRun run = {.sink = sink, .labels = labels};
        program_figure(&run, HEADLINE_DURATION("time"), 1000 * json_number_value(seconds), 1);
        const json_t *code = json_array_get(json_object_get(result, "exit_codes"), seconds_index);
        if (json_is_null(code))
            run.failure = "the command was ended by a signal";
        else if (json_number_value(code) != 0)
            run.failure =
                text_intern("the command ended with status %.0f", json_number_value(code));
        if (!program_emit(&run, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    g_autoptr(json_t) document = json_input_read(reader, sink, error);
    if (!document)
        return FALSE;
    JSON_FOREACH(result, json_object_get(document, "results"))
        if (!read_result(result, sink, error))
            return FALSE;
    return TRUE;
}

const Importer hyperfine_importer = {.name = "hyperfine", .probe = probe, .parse = parse};
