#include "importers/text/repeats.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

/* So many digits do not agree by chance. */
enum { TELLING_DIGITS = 7, MOST_DECIMALS = 9 };

static int count_decimals(const char *number)
{
    number += strspn(number, G_CSET_DIGITS);
    return *number == '.' ? (int)strspn(number + 1, G_CSET_DIGITS) : 0;
}

/* The decimals that FIGURE has on its line, zeros included. */
static int typed_decimals(const Blocks *blocks, const Figure *figure)
{
    const char *at = blocks_line(blocks, figure->line)->words;
    for (; (at = strpbrk(at, G_CSET_DIGITS)); at += strspn(at, G_CSET_DIGITS "."))
        if (g_ascii_strtod(at, NULL) == figure->value)
            return MIN(count_decimals(at), MOST_DECIMALS);
    return MOST_DECIMALS;
}

static gboolean is_telling(double value)
{
    return strlen(number_exact(value).text) > TELLING_DIGITS;
}

static gboolean has_all_figures_of(const Run *whole, const Run *part)
{
    FIGURES_FOREACH(figure, part) {
        const Figure *same = run_figure(whole, figure->metric->name, NULL);
        if (!same || same->value != figure->value)
            return FALSE;
    }
    return TRUE;
}

/* Whether RUN, whose headline is ORIGINAL's as far as it is typed, says nothing new. */
static gboolean repeats(const Blocks *blocks, const Run *run, const Run *original)
{
    const Figure *figure = blocks_headline(run), *other = blocks_headline(original);
    const BlockLine *line = blocks_line(blocks, figure->line),
                    *other_line = blocks_line(blocks, other->line);
    guint count = run_figure_count(run), other_count = run_figure_count(original);
    if (count == 1 && typed_decimals(blocks, figure) < typed_decimals(blocks, other))
        return line->paragraph != other_line->paragraph || other_count > 1;
    if (!has_all_figures_of(original, run))
        return FALSE;
    if (count < other_count)
        return TRUE;
    if (line->depth != other_line->depth)
        return line->depth > other_line->depth;
    return line->paragraph > other_line->paragraph && is_telling(figure->value);
}

static char *rounded_key(const Figure *figure, int decimals)
{
    return g_strdup_printf("%s %.*f", figure->metric->name, decimals, figure->value);
}

/* Whether A, rather than B, is what the others with its headline would be repeating. */
static gboolean is_fuller(const Blocks *blocks, const Run *a, const Run *b)
{
    const Figure *of_a = blocks_headline(a), *of_b = blocks_headline(b);
    int more = typed_decimals(blocks, of_a) - typed_decimals(blocks, of_b);
    if (more == 0)
        more = (int)run_figure_count(a) - (int)run_figure_count(b);
    if (more == 0)
        more = blocks_line(blocks, of_b->line)->depth - blocks_line(blocks, of_a->line)->depth;
    return more > 0;
}

GHashTable *repeats_among_runs(const Blocks *blocks, const GPtrArray *runs)
{
    guint precisions = 0; /* a bit for each number of decimals that some headline has */
    ARRAY_FOREACH(const Run, run, runs)
        if (blocks_headline(run))
            precisions |= 1U << typed_decimals(blocks, blocks_headline(run));

    g_autoptr(GHashTable) fullest = text_table_new(); /* by headline, at each precision */
    ARRAY_FOREACH(Run, run, runs)
        for (int decimals = 0; blocks_headline(run) && decimals <= MOST_DECIMALS; decimals++) {
            if (!(precisions & 1U << decimals))
                continue;
            g_autofree char *key = rounded_key(blocks_headline(run), decimals);
            const Run *rival = g_hash_table_lookup(fullest, key);
            if (!rival || is_fuller(blocks, run, rival))
                g_hash_table_insert(fullest, g_steal_pointer(&key), run);
        }

    GHashTable *originals = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Run, run, runs) {
        const Figure *headline = blocks_headline(run);
        if (!headline)
            continue;
        g_autofree char *key = rounded_key(headline, typed_decimals(blocks, headline));
        const Run *original = g_hash_table_lookup(fullest, key);
        if (original != run && repeats(blocks, run, original))
            g_hash_table_insert(originals, run, GINT_TO_POINTER(blocks_headline(original)->line));
    }
    return originals;
}

/* How far a table's VALUE may be from what was rounded, or cut short, to give it. */
static double slack(double value)
{
    return MIN(pow(10, -count_decimals(number_exact(value).text)), 0.005 * fabs(value));
}

static gboolean is_cell_of(const Figure *cell, const Figure *figure)
{
    gboolean is_same_kind = cell->metric->name == figure->metric->name ||
                            cell->metric->unit == figure->metric->unit || !*cell->metric->unit;
    return is_same_kind && fabs(cell->value - figure->value) < slack(cell->value);
}

/* A median or a mean is among the figures that it sums up. */
static gboolean is_in_logs(const Run *row, const Figure *cell, const GArray *headed)
{
    gboolean has_lower = FALSE, has_higher = FALSE;
    for (guint i = 0; i < headed->len; i++) {
        const HeadedRun *one = &g_array_index(headed, HeadedRun, i);
        FIGURES_FOREACH(figure, one->run)
            if (is_cell_of(cell, figure))
                return TRUE;
        const Figure *headline = blocks_headline(one->run);
        if (headline && one->side && g_ascii_strcasecmp(one->side, row->variant->name) == 0) {
            has_lower |= headline->value <= cell->value;
            has_higher |= headline->value >= cell->value;
        }
    }
    return has_lower && has_higher;
}

gboolean repeats_fill_table(const GPtrArray *table, const GArray *headed)
{
    ARRAY_FOREACH(const Run, row, table)
        FIGURES_FOREACH(cell, row)
            if (!is_in_logs(row, cell, headed))
                return FALSE;
    return TRUE;
}

const Figure *repeats_find_in_table(const GPtrArray *table, const Run *run)
{
    const Figure *headline = blocks_headline(run);
    ARRAY_FOREACH(const Run, row, headline ? table : NULL)
        FIGURES_FOREACH(cell, row)
            if (is_cell_of(cell, headline))
                return cell;
    return NULL;
}
