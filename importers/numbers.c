/* A file of bare numbers or durations, one run a line. */
#include "base/error.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/grid.h"
#include "importers/common/scan.h"
#include "importers/common/values.h"
#include "importers/importer.h"
#include "importers/text/page.h"

#include <string.h>

enum { PROBED_LINES = 20, PROBED_BYTES = 16 * 1024 };

static gboolean is_quantity(const char *text)
{
    Quantity quantity =
        quantity_parse(text, quantity_mark_evidence(text) == MARK_COMMA ? ',' : '.');
    return !quantity.problem && (!*quantity.unit || metric_is_well_known(quantity.unit));
}

/* "1,9500" under "clients,tps" is two figures, and numbers under "master:" have a side. */
static gboolean has_table(const char *start)
{
    g_autofree char *opening = g_utf8_make_valid(start, (gssize)strnlen(start, PROBED_BYTES));
    g_autoptr(Page) page = page_read(opening, NULL);
    const Sheet *first = array_at(page->sheets, 0);
    return first && (!first->is_list || page->sheets->len > 1);
}

/*
 * Most lines must be numbers. The others are then taken for mistakes to report, and not for another
 * format.
 */
static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    const char *rest = start;
    int numbers = 0, others = 0;
    while (numbers + others < PROBED_LINES) {
        g_autofree char *line = scan_next_line(&rest);
        if (!line)
            break;
        const char *text = g_strstrip(g_strdelimit(line, "\"", ' '));
        if (*text && *text != '#' && !(numbers == 0 && metric_is_well_known(text)))
            *(is_quantity(text) ? &numbers : &others) += 1;
    }
    return numbers > others && (others == 0 || !has_table(start));
}

static guint spaces_between_digits(const char *text)
{
    guint count = 0;
    for (; *text; text++)
        count += g_ascii_isdigit(text[0]) && text[1] == ' ' && g_ascii_isdigit(text[2]);
    return count;
}

/* Spaces that divide every line alike may group digits, or stand between columns. */
static gboolean check_is_one_column(const Grid *grid, const Sink *sink, GError **error)
{
    const Row *first = NULL;
    ARRAY_FOREACH(const Row, row, grid->rows) {
        if (!g_ascii_isdigit(*row->cells[0]))
            continue;
        first = first ? first : row;
        guint spaces = spaces_between_digits(row->cells[0]);
        if (spaces == 0 || spaces != spaces_between_digits(first->cells[0]))
            return TRUE;
    }
    if (!first)
        return TRUE;
    sink_error(sink, error, first->line, "\"%s\" could be one number or several",
               text_excerpt(first->cells[0]).text);
    return error_hint(error, "Name the columns with --columns, or take out the spaces.");
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    gsize length;
    const char *text = reader_table(reader, &length);
    g_autoptr(Grid) grid = grid_parse(text, length, 0, 1);
    DecimalMark mark = {0};
    ARRAY_FOREACH(const Row, row, grid->rows)
        if (*row->cells[0] != '#')
            decimal_mark_observe(&mark, row->cells[0], row->line);
    if (!check_is_one_column(grid, sink, error) || !decimal_mark_settle(&mark, sink, 0, error))
        return FALSE;

    const char *metric = NULL;
    ARRAY_FOREACH(const Row, row, grid->rows) {
        const char *cell = row->cells[0];
        if (*cell == '#')
            continue;
        if (sink->runs_seen == 0 && !strchr("0123456789+-.,", *cell)) {
            if (metric_is_well_known(cell))
                metric = cell;
            else
                results_notice(sink->results, "%s:%d: \"%s\" is taken for a title",
                               sink->source->name, row->line, text_excerpt(cell).text);
            continue;
        }
        Run *run = sink_run(sink, row->line, NULL, NULL, error);
        if (!run || !value_record(sink, run,
                                  (TypedValue){.text = cell, .metric = metric, .line = row->line},
                                  mark.mark, error))
            return FALSE;
    }
    return TRUE;
}

const Importer numbers_importer = {.name = "numbers", .probe = probe, .parse = parse};
