#include "analysis/estimate/pivot.h"

#include "base/text.h"
#include "model/names.h"

#include <math.h>

#define CANDIDATE_KEY "variant"

static gboolean is_placed(const Pivot *pivot, const char *key)
{
    for (int axis = 0; axis < PIVOT_AXES; axis++)
        if (g_ptr_array_find(pivot->keys[axis], key, NULL))
            return TRUE;
    return FALSE;
}

static const Labels *place_of(const Comparison *one, const GPtrArray *keys)
{
    const Labels *place = NULL;
    ARRAY_FOREACH(const char, key, keys)
        place = labels_with(place, key,
                            text_equal(key, CANDIDATE_KEY) ? one->candidate->name
                                                           : labels_get(one->subject.labels, key));
    return place;
}

/* Compares label by label in the order of KEYS. labels_compare() would go by the keys' names. */
static int compare_places(gconstpointer a, gconstpointer b, gpointer keys)
{
    ARRAY_FOREACH(const char, key, (GPtrArray *)keys) {
        const char *x = labels_get(*(const Labels *const *)a, key),
                   *y = labels_get(*(const Labels *const *)b, key);
        if (x != y)
            return name_compare_values(key, x ? x : "", y ? y : "");
    }
    return 0;
}

static GPtrArray *find_places(const Panel *panel, GPtrArray *keys)
{
    GPtrArray *places = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Comparison, one, panel->comparisons) {
        gpointer place = (gpointer)place_of(one, keys);
        if (g_hash_table_add(seen, place))
            g_ptr_array_add(places, place);
    }
    g_ptr_array_sort_with_data(places, compare_places, keys);
    return places;
}

static gboolean try_axis(Pivot *pivot, const Panel *panel, const char *key, int axis,
                         PivotRoom room)
{
    GPtrArray *keys = pivot->keys[axis];
    g_ptr_array_add(keys, (gpointer)key);
    g_autoptr(GPtrArray) places = find_places(panel, keys);
    if (places->len > room.most[axis])
        g_ptr_array_remove_index(keys, keys->len - 1);
    return places->len <= room.most[axis];
}

/*
 * Puts KEY on an axis where it fits, trying the empty ones first. If it fits none it is averaged
 * over, unless the grid has no rows yet.
 */
static void place_key(Pivot *pivot, const Panel *panel, const char *key, PivotRoom room,
                      gboolean is_free)
{
    /*
     * If the second label has too many values for columns, the first may fit there, and they swap.
     */
    GPtrArray *rows = pivot->keys[PIVOT_ROWS];
    if (is_free && rows->len == 1 && pivot->keys[PIVOT_COLUMNS]->len == 0) {
        if (try_axis(pivot, panel, key, PIVOT_COLUMNS, room))
            return;
        if (try_axis(pivot, panel, rows->pdata[0], PIVOT_COLUMNS, room))
            g_ptr_array_set_size(rows, 0);
    }
    for (int pass = 0; pass < 2; pass++)
        for (int axis = is_free ? 0 : PIVOT_SHEETS; axis < PIVOT_AXES; axis++)
            if ((pass || pivot->keys[axis]->len == 0) && try_axis(pivot, panel, key, axis, room))
                return;
    g_ptr_array_add(pivot->keys[PIVOT_ROWS]->len ? pivot->averaged : pivot->keys[PIVOT_ROWS],
                    (gpointer)key);
}

static void choose_axes(Pivot *pivot, const Study *study, const Panel *panel, PivotRoom room)
{
    const char *wanted = study->options.view.pivot;
    g_auto(GStrv) halves = g_strsplit(wanted ? wanted : "", "/", 2);
    for (int axis = 0; axis < PIVOT_AXES; axis++)
        pivot->keys[axis] = text_split(axis < (int)g_strv_length(halves) ? halves[axis] : "", ",");
    /* Candidates are never averaged over. */
    const char *candidate = text_intern_string(CANDIDATE_KEY);
    if (study->sides->len > 2 && !is_placed(pivot, candidate) &&
        !try_axis(pivot, panel, candidate, PIVOT_SHEETS, room) &&
        (wanted || !try_axis(pivot, panel, candidate, PIVOT_COLUMNS, room)))
        g_ptr_array_add(pivot->keys[wanted ? PIVOT_SHEETS : PIVOT_ROWS], (gpointer)candidate);
    g_autoptr(GArray) influences = summary_influences(panel->comparisons);
    for (guint i = 0; i < influences->len; i++)
        if (!is_placed(pivot, g_array_index(influences, Influence, i).key))
            place_key(pivot, panel, g_array_index(influences, Influence, i).key, room, !wanted);
}

static void fill_cells(Pivot *pivot, const Panel *panel, Criteria criteria)
{
    g_autoptr(GHashTable) groups = array_groups_new();
    ARRAY_FOREACH(Comparison, one, panel->comparisons) {
        const Labels *place = NULL;
        for (int axis = 0; axis < PIVOT_AXES; axis++)
            place = labels_merge(place, place_of(one, pivot->keys[axis]));
        g_ptr_array_add(array_under(groups, place), one);
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, groups);
    for (gpointer place, group; g_hash_table_iter_next(&iterator, &place, &group);) {
        Summary summary = summary_of(group, place, criteria);
        pivot->has_invalid |= summary.verdicts[VERDICT_INVALID] > 0;
        g_hash_table_insert(pivot->cells, place, g_memdup2(&summary, sizeof summary));
    }
}

static double largest_in_row(const Pivot *pivot, guint row)
{
    double largest = 0;
    for (guint sheet = 0; sheet < pivot->places[PIVOT_SHEETS]->len; sheet++)
        for (guint column = 0; column < pivot->places[PIVOT_COLUMNS]->len; column++) {
            const Summary *cell = pivot_cell(pivot, row, column, sheet);
            if (cell && cell->verdicts[VERDICT_INVALID])
                return INFINITY;
            largest = fmax(largest, cell ? fabs(log1p(cell->size.change / 100)) : 0);
        }
    return largest;
}

static void keep_most_changed_rows(Pivot *pivot, guint most)
{
    GPtrArray *rows = pivot->places[PIVOT_ROWS];
    g_autofree double *sizes = g_new(double, rows->len), *sorted = g_new(double, rows->len);
    for (guint row = 0; row < rows->len; row++)
        sorted[row] = sizes[row] = largest_in_row(pivot, row);
    sample_sort(sorted, rows->len);
    double least = sorted[rows->len - most];
    guint ties = 0, kept = 0;
    for (guint i = rows->len - most; i < rows->len; i++)
        ties += sorted[i] == least;
    for (guint row = 0; row < rows->len; row++)
        if (sizes[row] > least || (sizes[row] == least && ties && ties--))
            rows->pdata[kept++] = rows->pdata[row];
    g_ptr_array_set_size(rows, (gint)kept);
}

Pivot *pivot_new(const Study *study, const Panel *panel, PivotRoom room)
{
    Pivot *pivot = g_new(Pivot, 1);
    *pivot = (Pivot){.averaged = g_ptr_array_new(),
                     .cells = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    choose_axes(pivot, study, panel, room);
    for (int axis = 0; axis < PIVOT_AXES; axis++)
        pivot->places[axis] = find_places(panel, pivot->keys[axis]);
    fill_cells(pivot, panel, study->options.criteria);
    pivot->all_rows = pivot->places[PIVOT_ROWS]->len;
    if (pivot->all_rows > room.most[PIVOT_ROWS])
        keep_most_changed_rows(pivot, room.most[PIVOT_ROWS]);
    return pivot;
}

void pivot_free(Pivot *pivot)
{
    for (int axis = 0; axis < PIVOT_AXES; axis++) {
        g_ptr_array_unref(pivot->keys[axis]);
        g_ptr_array_unref(pivot->places[axis]);
    }
    g_ptr_array_unref(pivot->averaged);
    g_hash_table_unref(pivot->cells);
    g_free(pivot);
}

const Summary *pivot_cell(const Pivot *pivot, guint row, guint column, guint sheet)
{
    const Labels *place = labels_merge(pivot->places[PIVOT_ROWS]->pdata[row],
                                       pivot->places[PIVOT_COLUMNS]->pdata[column]);
    return g_hash_table_lookup(pivot->cells,
                               labels_merge(place, pivot->places[PIVOT_SHEETS]->pdata[sheet]));
}
