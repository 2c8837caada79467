/* A plan without a time, as plain EXPLAIN prints. Its costs are estimates, so it is only refused.
 */
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "importers/importer.h"
#include "importers/text/page.h"

#include <string.h>

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    static GRegex *regex;
    text_regex(&regex, "(?m) \\((?:cost=\\d+\\.\\d+\\.\\.\\d|actual (?:time|rows)=\\d)|"
                       "\"Plan\": ?\\{|^ ?- Plan:|^ +QUERY PLAN *$");
    if (!g_regex_match(regex, start, 0, NULL))
        return FALSE;
    /* A mail may show a plan to explain a table of results. */
    g_autofree char *opening =
        g_utf8_make_valid(start, (gssize)strnlen(start, LIMIT_PROBED_TABLE_BYTES));
    g_autoptr(Page) page = page_read(opening, NULL);
    return page->sheets->len == 0 && page->untitled->len == 0;
}

static gboolean parse(Reader *reader G_GNUC_UNUSED, Sink *sink, GError **error)
{
    error_set(error, ERROR_UNRECOGNISED, "%s: this plan has no execution time", sink->source->name);
    return error_hint(error,
                      "Costs are only estimates. Use EXPLAIN ANALYZE, and keep its last lines.");
}

const Importer bare_plan_importer = {"bare-plan", probe, parse};
