/* Tables as people make them: a spreadsheet's, psql's, or any number of them in a mail. */
#include "base/error.h"
#include "base/limits.h"
#include "importers/importer.h"
#include "importers/text/wide_table.h"

#include <string.h>

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    g_autofree char *opening = g_utf8_make_valid(start, (gssize)strnlen(start, MEBIBYTE / 4));
    g_autoptr(Page) page = page_read(opening, NULL);
    return page->sheets->len > 0 || page->untitled->len > 0;
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    gsize length;
    g_autoptr(Page) page = page_read(reader_table(reader, &length), sink->options->columns);
    if (!wide_tables_read(page, sink, error))
        return FALSE;
    for (guint i = 0; i < page->untitled->len; i++) {
        int line = g_array_index(page->untitled, int, i);
        if (sink->runs_seen == 0) {
            error_set(error, ERROR_UNRECOGNISED, "%s:%d: no header says what these columns are",
                      sink->source->name, line);
            return error_hint(error,
                              "Name them with --columns, as in --columns clients,head,patched.");
        }
        results_notice(sink->results,
                       "%s:%d: these figures are left out, since no header fits them",
                       sink->source->name, line);
    }
    return TRUE;
}

const Importer wide_importer = {"wide", probe, parse};
