/* Delimited tables with a header, which may have a title above it. */
#include "importers/common/long_table.h"
#include "importers/common/picks.h"
#include "importers/importer.h"
#include "importers/text/sides.h"
#include "importers/text/wide_table.h"
#include "model/facts.h"

#include <string.h>

enum { MOST_TITLE_LINES = 50 };

typedef struct {
    const char *text;
    int line;
    char delimiter;
} Header;

/* A header has a column called "value", or all those that --pick names. */
static gboolean is_header(const Row *row, const GPtrArray *picks)
{
    if (long_table_is_header(row))
        return TRUE;
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    for (guint i = 0; picks && i < row->count; i++)
        g_ptr_array_add(titles, (gpointer)row->cells[i]);
    /* A picked header below the first line may be that of one table among several in a mail. */
    return row->line == 1 && titles->len > 1 && !picks_missing(picks, titles);
}

static gboolean find_header(const char *text, const GPtrArray *picks, Header *header)
{
    for (int line = 1; *text && line <= MOST_TITLE_LINES; line++) {
        size_t length = strcspn(text, "\n");
        for (const char *delimiter = ",;\t";; delimiter++) {
            if (!*delimiter || memchr(text, *delimiter, length)) {
                g_autoptr(Grid) grid = grid_parse(text, length, *delimiter, line);
                if (grid->rows->len && is_header(grid->rows->pdata[0], picks)) {
                    *header = (Header){.text = text, .line = line, .delimiter = *delimiter};
                    return TRUE;
                }
            }
            if (!*delimiter)
                break;
        }
        text += length + (text[length] == '\n');
    }
    return FALSE;
}

/* Whether what stands above a header is more than a title, so that the table is only one block. */
static gboolean has_results(const char *title, const ImportOptions *options)
{
    for (const Importer *const *importer = importers; *importer; importer++)
        if ((*importer)->is_program && (*importer)->probe(title, options))
            return TRUE;
    return sides_count_names(title, FALSE) > 1 && importer_named("wide")->probe(title, options);
}

static gboolean probe(const char *start, const ImportOptions *options)
{
    Header header;
    if (!find_header(start, options->picks, &header))
        return FALSE;
    g_autofree char *title = g_strndup(start, header.text - start);
    return !*title || !has_results(title, options);
}

/* Our own export is recognised because it can be read in pieces, and so may be of any size. */
static gboolean is_export(const char *text, const ImportOptions *options, Header *header)
{
    return !options->picks && find_header(text, NULL, header) && header->line == 1 &&
           g_strstr_len(text, (gssize)strcspn(text, "\n"), EXPORT_COLUMN_PREFIX "exact");
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    Header header;
    if (is_export(reader_peek(reader, 1), sink->options, &header))
        return long_table_read_export(reader, header.delimiter, sink, error);
    gsize length;
    const char *text = reader_table(reader, &length);
    if (!find_header(text, sink->options->picks, &header))
        return sink_error(sink, error, 0, "no header has a column called \"value\"");
    GridText table = {.text = header.text,
                      .length = length - (header.text - text),
                      .line = header.line,
                      .delimiter = header.delimiter};
    if (!sink->options->picks)
        return long_table_read_text(table, reader_line_is_cut(reader), sink, error);
    g_autoptr(Grid) grid = grid_parse(table.text, table.length, table.delimiter, table.line);
    if (reader_line_is_cut(reader) &&
        !long_table_check_last_row(grid, grid->rows->pdata[0], sink, error))
        return FALSE;
    return any_table_read(grid, sink, error);
}

const Importer table_importer = {.name = "table", .probe = probe, .parse = parse};
