/* Our own JSON: an export, the results in a bundle, or a run's manifest. */
#include "importers/common/json_input.h"
#include "importers/importer.h"
#include "model/interchange.h"

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return json_input_has_key(start, INTERCHANGE_KEY);
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    g_autoptr(json_t) document = json_input_read(reader, sink, error);
    guint before = sink->results->runs->len;
    if (!document || !interchange_read(sink->results, document, sink->source, error))
        return FALSE;
    sink->runs_seen = sink->results->runs->len - before;
    return TRUE;
}

const Importer export_importer = {.name = "pgverdict", .probe = probe, .parse = parse};
