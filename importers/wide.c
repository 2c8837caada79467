/* Tables as people make them: a spreadsheet's, psql's, or any number of them in a mail. */
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "importers/common/scan.h"
#include "importers/common/server_log.h"
#include "importers/importer.h"
#include "importers/text/captions.h"
#include "importers/text/cells.h"
#include "importers/text/sides.h"
#include "importers/text/sift.h"
#include "importers/text/wide_table.h"

#include <string.h>

enum { PROBED_LINES = 200, QUICKLY_READ_BYTES = 8 * MEBIBYTE };

/*
 * A file is refused unread only if even this share of its estimated size is over the limit. Closer
 * calls are decided by reading it.
 */
static const double SURE_SHARE = 0.75;

/* A mail may quote a server's message, but in a log most lines are messages or continue one. */
static gboolean is_mostly_log(const char *text)
{
    if (!server_log_recognise(text))
        return FALSE;
    int entries = 0, others = 0;
    for (char *line; entries + others < PROBED_LINES && (line = scan_next_line(&text));) {
        if (server_log_recognise(line) || text_says(line, "[A-Z]{4}:  "))
            entries++;
        else if (*line != '\t' && sides_count_names(line, FALSE) > 1)
            others = PROBED_LINES; /* a table's header */
        else if (*line && *line != '\t')
            others++;
        g_free(line);
    }
    return entries > others;
}

static gboolean probe(const char *start, const ImportOptions *options)
{
    if (is_mostly_log(start))
        return FALSE;
    g_autofree char *opening =
        g_utf8_make_valid(start, (gssize)strnlen(start, LIMIT_PROBED_TABLE_BYTES));
    g_autoptr(Page) page = page_read(opening, options);
    return page->sheets->len > 0 || page->passed->len > 0;
}

static double count_lines_like(const char *row, const char *text, char delimiter)
{
    guint wanted = cells_count_gaps(row, delimiter), count = 0;
    for (char *line; (line = scan_next_line(&text)); g_free(line))
        count += cells_count_gaps(line, delimiter) == wanted;
    return count;
}

/*
 * Estimates the size of the tables from the file's opening, so that a text that is far too large is
 * refused without being read.
 */
static gboolean check_size(const char *text, gsize length, Sink *sink, GError **error)
{
    const char *rest = text_after_first(text + LIMIT_PROBED_TABLE_BYTES, "\n");
    g_autofree char *opening = g_strndup(text, rest ? rest - text : 0);
    g_autoptr(Page) page = page_read(opening, sink->options);
    const Sheet *last = array_at(page->sheets, page->sheets->len - 1);
    if (!last)
        return TRUE;
    const char *row = page_line(page, last->last_line)->text;
    double growth = count_lines_like(row, text, last->delimiter) /
                    MAX(1, count_lines_like(row, opening, last->delimiter));
    growth = MIN(growth, (double)length / (double)strlen(opening));
    return wide_tables_check_size(page, SURE_SHARE * growth, sink, error);
}

/*
 * Ranks a block that was not read by how likely it is to hold the results. Loose rows rank above a
 * table whose titles say that it has none.
 */
static int promise_of(const SheetDoubt *block)
{
    return !block->hint ? 0 : text_after(block->cause, "this table") ? 1 : 2;
}

/*
 * Tells the user of the blocks that were not read. If no run was found, the likeliest block gives
 * the file's error.
 */
static gboolean name_the_rest(const Page *page, const Sink *sink, GError **error)
{
    const SheetDoubt *fault = NULL;
    for (guint i = 0; sink->runs_seen == 0 && i < page->passed->len; i++)
        if (!fault || promise_of(&g_array_index(page->passed, SheetDoubt, i)) > promise_of(fault))
            fault = &g_array_index(page->passed, SheetDoubt, i);
    if (fault) {
        error_set(error, ERROR_UNRECOGNISED, "%s:%d: %s", sink->source->name, fault->line,
                  fault->cause);
        return fault->hint ? error_hint(error, "%s", fault->hint) : FALSE;
    }
    page_name_the_rest(page, sink);
    return TRUE;
}

/*
 * Records the headings over the whole file. Its own blocks are told apart already, but another file
 * may stand under another heading.
 */
static void note_headings(const Page *page, Sink *sink, guint first_run)
{
    const Labels *titles = captions_titles_over_all(page);
    for (guint i = first_run; titles && i < sink->results->runs->len; i++)
        sink_headings(sink, sink->results->runs->pdata[i], titles);
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    gsize length;
    const char *text = reader_table(reader, &length);
    if (length > QUICKLY_READ_BYTES && !check_size(text, length, sink, error))
        return FALSE;
    g_autoptr(Page) page = page_read(text, sink->options);
    guint first_run = sink->results->runs->len;
    if (!wide_tables_read(page, sink, error))
        return FALSE;
    note_headings(page, sink, first_run);
    return name_the_rest(page, sink, error);
}

const Importer wide_importer = {.name = "wide", .probe = probe, .parse = parse};
