#include "importers/text/repeats.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

/* As many as pgbench prints. */
enum { EXACT_DECIMALS = 6 };

/* A run as it stands in the text. */
typedef struct {
    const FoundRun *found;
    int decimals; /* of its headline, zeros included; -1 if that is written in another unit */
    int depth;    /* of quoting */
} Written;

static int count_decimals(const char *number)
{
    number += strspn(number, G_CSET_DIGITS);
    return *number == '.' ? (int)strspn(number + 1, G_CSET_DIGITS) : 0;
}

static Written find_written(const FoundRun *found, const char *line)
{
    Written written = {.found = found, .decimals = -1};
    const char *at = blocks_words(line);
    for (; line < at; line++)
        written.depth += *line == '>';
    while (*at && *at != '\n') {
        double value;
        if (!g_ascii_isdigit(*at)) {
            at++;
            continue;
        }
        if (number_scan(at, &value) && value == found->headline->value)
            written.decimals = MIN(count_decimals(at), EXACT_DECIMALS);
        while (g_ascii_isdigit(*at) || *at == '.')
            at++;
    }
    return written;
}

/* Positive if A says more than B: by its decimals, its other figures, or by not being quoted. */
static int compare_fullness(const Written *a, const Written *b)
{
    int figures = (int)run_figure_count(a->found->run) - (int)run_figure_count(b->found->run);
    if (a->decimals != b->decimals)
        return a->decimals - b->decimals;
    return figures ? figures : b->depth - a->depth;
}

/* Whether ONE, whose headline is ORIGINAL's as far as it is written, says nothing new. */
static gboolean repeats(const Written *one, const Written *original)
{
    const Run *run = one->found->run;
    /* Two benchmarks may well take the same time. */
    if (labels_except(run->labels, original->found->run->labels))
        return FALSE;
    if (one->decimals < original->decimals)
        return run_figure_count(run) == 1 &&
               (original->decimals == EXACT_DECIMALS || run_figure_count(original->found->run) > 1);
    FIGURES_FOREACH(figure, run) {
        const Figure *same = run_figure(original->found->run, figure->metric->name, NULL);
        if (!same || same->value != figure->value)
            return FALSE;
    }
    return compare_fullness(original, one) > 0 ||
           (one->decimals == EXACT_DECIMALS && figure_is_exact(one->found->headline));
}

static char *rounded_key(const Figure *figure, int decimals)
{
    return decimals < 0 ? g_strdup_printf("%s %a", figure->metric->name, figure->value)
                        : g_strdup_printf("%s %.*f", figure->metric->name, decimals, figure->value);
}

/* Where every run says as much as the others, only exact figures can show a repeat. */
static gboolean may_have_repeats(const GPtrArray *all)
{
    ARRAY_FOREACH(const Written, one, all)
        if (one->decimals == EXACT_DECIMALS || compare_fullness(one, all->pdata[0]) != 0)
            return TRUE;
    return FALSE;
}

GHashTable *repeats_among_runs(const char *text, const GArray *runs)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new(), all = g_ptr_array_new();
    for (const char *line = text; line; line = strchr(line, '\n'), line = line ? line + 1 : NULL)
        g_ptr_array_add(lines, (gpointer)line);
    g_autofree Written *room = g_new(Written, runs->len);
    gboolean is_used[EXACT_DECIMALS + 2] = {0}; /* by decimals, from -1 */
    FOUND_FOREACH(found, runs)
    {
        if (!found->headline)
            continue;
        Written *written = &room[all->len];
        *written = find_written(found, lines->pdata[found->headline->line - 1]);
        is_used[written->decimals + 1] = TRUE;
        g_ptr_array_add(all, written);
    }
    GHashTable *originals = g_hash_table_new(NULL, NULL);
    if (!may_have_repeats(all))
        return originals;
    g_autoptr(GHashTable) fullest = text_table_new(); /* by headline, at each precision */
    ARRAY_FOREACH(Written, one, all)
        for (int decimals = MIN(one->decimals, 0); decimals <= one->decimals; decimals++) {
            g_autofree char *key =
                is_used[decimals + 1] ? rounded_key(one->found->headline, decimals) : NULL;
            const Written *rival = key ? g_hash_table_lookup(fullest, key) : NULL;
            if (key && (!rival || compare_fullness(one, rival) > 0))
                g_hash_table_insert(fullest, g_steal_pointer(&key), one);
        }
    ARRAY_FOREACH(const Written, one, all) {
        g_autofree char *key = rounded_key(one->found->headline, one->decimals);
        const Written *original = g_hash_table_lookup(fullest, key);
        if (original != one && repeats(one, original))
            g_hash_table_insert(originals, (gpointer)one->found->run,
                                GINT_TO_POINTER(original->found->headline->line));
    }
    return originals;
}

/* Whether FIGURE, rounded or cut short, gives CELL. */
static gboolean is_cell_of(const Figure *cell, const Figure *figure, double step)
{
    double excess = figure->value - cell->value;
    return excess >= -step / 2 && excess < step &&
           (cell->metric->name == figure->metric->name ||
            cell->metric->unit == figure->metric->unit || !*cell->metric->unit);
}

/* Whether CELL is a figure of RUNS, or lies among those of SIDE as a median would. */
static gboolean find_cell(const Figure *cell, const char *side, const GArray *runs,
                          GHashTable *samples)
{
    double step = pow(10, -count_decimals(number_exact(cell->value).text));
    gboolean has_lower = FALSE, has_higher = FALSE;
    FOUND_FOREACH(one, runs)
    {
        FIGURES_FOREACH(figure, one->run) {
            if (!is_cell_of(cell, figure, step))
                continue;
            if (figure == one->headline && cell->metric->name == figure->metric->name)
                g_hash_table_insert(samples, (gpointer)one->run, GINT_TO_POINTER(cell->line));
            return TRUE;
        }
        if (one->headline && one->side && g_ascii_strcasecmp(one->side, side) == 0) {
            has_lower |= one->headline->value <= cell->value;
            has_higher |= one->headline->value >= cell->value;
        }
    }
    return has_lower && has_higher;
}

GHashTable *repeats_in_table(const GPtrArray *table, const GArray *runs)
{
    g_autoptr(GHashTable) samples = g_hash_table_new(NULL, NULL);
    gboolean adds_something = FALSE;
    ARRAY_FOREACH(const Run, row, table)
        FIGURES_FOREACH(cell, row)
            adds_something |= !find_cell(cell, row->variant->name, runs, samples);
    guint whole_reports = 0;
    FOUND_FOREACH(one, runs)
    whole_reports += g_hash_table_contains(samples, one->run) && run_figure_count(one->run) > 1;
    return adds_something && whole_reports <= 1 ? g_steal_pointer(&samples) : NULL;
}
