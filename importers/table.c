/* Delimited tables with a header, which may have a title above it. */
#include "importers/common/long_table.h"
#include "importers/importer.h"

#include <string.h>

enum { MOST_TITLE_LINES = 50 };

typedef struct {
    const char *text;
    int line;
    char delimiter;
} Header;

static gboolean find_header(const char *text, Header *header)
{
    for (int line = 1; *text && line <= MOST_TITLE_LINES; line++) {
        size_t length = strcspn(text, "\n");
        for (const char *delimiter = ",;\t";; delimiter++) {
            if (!*delimiter || memchr(text, *delimiter, length)) {
                g_autoptr(Grid) grid = grid_parse(text, length, *delimiter, line);
                if (grid->rows->len && long_table_is_header(grid->rows->pdata[0])) {
                    *header = (Header){text, line, *delimiter};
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

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return find_header(start, &(Header){0});
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    gsize length;
    const char *text = reader_table(reader, &length);
    Header header;
    if (!find_header(text, &header))
        return sink_error(sink, error, 0, "no header has a column called \"value\"");
    g_autoptr(Grid) grid =
        grid_parse(header.text, length - (header.text - text), header.delimiter, header.line);
    return long_table_read(grid, sink, error);
}

const Importer table_importer = {"table", probe, parse};
