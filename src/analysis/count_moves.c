#include "analysis/count_moves.h"

#include "base/text.h"
#include "model/counts.h"
#include "stats/sample.h"

#include <math.h>

/* The share of the whole count by which a function must move. A change may be spread thinly. */
#define LEAST_SHARE 0.0002

/* The Instructions of each run of SIDE. Adds the names of their functions to NAMES. */
static GPtrArray *read_side(const Side *side, GHashTable *names)
{
    GPtrArray *runs = g_ptr_array_new_with_free_func((GDestroyNotify)instructions_free);
    for (guint i = 0; i < side_count(side); i++) {
        const Part *part = run_details(side_observation(side, i)->run)->part;
        Instructions *run =
            instructions_from_text(part ? labels_get(part->facts, PART_FUNCTIONS) : NULL);
        g_ptr_array_add(runs, run);
        GHashTableIter each;
        g_hash_table_iter_init(&each, run->functions);
        for (gpointer name; g_hash_table_iter_next(&each, &name, NULL);)
            g_hash_table_add(names, name);
    }
    return runs;
}

typedef struct {
    double median, range;
} Level;

static Level level_of(const GPtrArray *runs, const char *function)
{
    g_autofree double *counts = g_new0(double, runs->len);
    ARRAY_FOREACH(const Instructions, run, runs)
        counts[run_index] = instructions_in(run, function);
    sample_sort(counts, runs->len);
    return (Level){.median = sample_median_unsorted(counts, runs->len),
                   .range = counts[runs->len - 1] - counts[0]};
}

static int largest_first(gconstpointer a, gconstpointer b)
{
    const CountMove *x = a, *y = b;
    double difference = fabs(y->after - y->before) - fabs(x->after - x->before);
    return difference != 0 ? (difference > 0) - (difference < 0)
                           : g_strcmp0(x->function, y->function);
}

GPtrArray *count_moves_of(const Comparison *comparison)
{
    if (!comparison->is_count)
        return NULL;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) before = read_side(comparison->baseline, names),
                         after = read_side(comparison->candidate, names);
    if (g_hash_table_size(names) == 0)
        return NULL;
    double least = LEAST_SHARE * fmax(comparison->baseline->median, comparison->candidate->median);
    GPtrArray *moves = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (gpointer name; g_hash_table_iter_next(&each, &name, NULL);) {
        Level old = level_of(before, name), fresh = level_of(after, name);
        if (fabs(fresh.median - old.median) < least + old.range + fresh.range)
            continue;
        CountMove move = {text_intern_string(name), old.median, fresh.median};
        g_ptr_array_add(moves, g_memdup2(&move, sizeof move));
    }
    array_sort(moves, largest_first);
    return moves;
}
