#include "analysis/estimate/summary.h"

#include "analysis/estimate/link_order.h"
#include "base/text.h"
#include "model/names.h"

#include <math.h>
#include <string.h>

/* The error of a median of three or more normal runs is up to this many times that of a mean. */
#define COST_OF_MEDIAN 1.25

/* NaN unless the comparison is valid, and both medians are positive. */
static double log_change(const Comparison *one)
{
    if (one->verdict == VERDICT_INVALID)
        return NAN;
    double before = one->baseline->median, after = one->candidate->median;
    double change = before > 0 && after > 0 ? log(after / before) : NAN;
    const Comparison *earlier = one->earlier;
    return earlier ? change - log(earlier->candidate->median / earlier->baseline->median) : change;
}

static gboolean has_noise(const Comparison *one)
{
    return one->verdict != VERDICT_INVALID && one->scale == SCALE_LOGARITHM && !isnan(one->p) &&
           (!one->earlier || (one->earlier->scale == SCALE_LOGARITHM && !isnan(one->earlier->p)));
}

/* Round numbers are taken modulo this, so that their sums fit an array. It biases no estimate. */
enum { ROUNDS = 128 };

/*
 * The runs of different cases are correlated if they are of the same round, or have the same place
 * in their case. So deviations are summed by round, and only the rounds count as independent.
 */
static void add_deviations(double *by_round, const Side *side, const Side *other, int sign)
{
    guint count = side_count(side);
    /* The runs of one layout share its luck too. */
    g_autofree int *layouts = link_order_layouts(side, other);
    guint units = layouts ? link_order_count(layouts, count) : count;
    double weight = sign * (count > 2 ? COST_OF_MEDIAN : 1) / count / sqrt(1 - 1.0 / units);
    g_autofree double *logarithms = g_new(double, count);
    for (guint i = 0; i < count; i++)
        logarithms[i] = log(side_observation(side, i)->value);
    double mean = sample_mean(logarithms, count);
    for (guint i = 0; i < count; i++) {
        const Run *run = side_observation(side, i)->run;
        guint round = (guint)(run->round ? run->round : run->number);
        round = layouts ? (guint)layouts[i] + 1 : round;
        by_round[(round ? round : i + 1) % ROUNDS] += weight * (logarithms[i] - mean);
    }
}

static double sum_of_squares(const double *by_round)
{
    double total = 0;
    for (int round = 0; round < ROUNDS; round++)
        total += by_round[round] * by_round[round];
    return total;
}

/*
 * The error, freedom and rounding of the mean change; the estimate is not set. At least one of
 * COMPARISONS must pass has_noise().
 */
static Shift shift_by_rounds(const GPtrArray *comparisons)
{
    double before[ROUNDS] = {0}, after[ROUNDS] = {0};
    gboolean is_paired = TRUE;
    ARRAY_FOREACH(const Comparison, one, comparisons)
        is_paired &= !has_noise(one) || one->pairs > 0;
    double count = 0, runs[2] = {0}, rounding = 0;
    ARRAY_FOREACH(const Comparison, one, comparisons) {
        if (!has_noise(one))
            continue;
        add_deviations(is_paired ? after : before, one->baseline, one->candidate, -1);
        add_deviations(after, one->candidate, one->baseline, 1);
        runs[0] += one->layouts ? one->layouts : side_count(one->baseline);
        runs[1] += one->layouts ? one->layouts : side_count(one->candidate);
        rounding += one->shift.rounding;
        count++;
    }
    Centre centres[2];
    for (int s = 0; s < 2; s++)
        centres[s] = (Centre){.variance = sum_of_squares(s ? after : before) / (count * count),
                              .freedom = runs[s] / count - 1};
    Shift shift = is_paired ? shift_from_pairs(centres[1]) : shift_between(centres[0], centres[1]);
    shift.rounding = rounding / count;
    return shift;
}

Summary summary_of(const GPtrArray *comparisons, const Labels *labels, Criteria criteria)
{
    Summary summary = {.first = comparisons->pdata[0], .labels = labels, .cases = comparisons->len};
    g_autofree double *changes = g_new(double, comparisons->len);
    guint count = 0, noisy = 0;
    ARRAY_FOREACH(const Comparison, one, comparisons) {
        summary.verdicts[one->verdict]++;
        changes[count] = log_change(one);
        count += !isnan(changes[count]);
        noisy += has_noise(one);
    }
    double mean = sample_mean(changes, count);
    summary.size = (Percentages){.change = 100 * expm1(mean), .low = NAN, .high = NAN};
    summary.is_from_spread = 2 * noisy <= count;
    if (summary.is_from_spread && count < 2)
        return summary;
    Shift shift =
        summary.is_from_spread
            ? (Shift){.error = sample_deviation(changes, count) / sqrt(count), .freedom = count - 1}
            : shift_by_rounds(comparisons);
    if (summary.first->earlier && !summary.is_from_spread) {
        g_autoptr(GPtrArray) earlier = g_ptr_array_new();
        ARRAY_FOREACH(const Comparison, one, comparisons)
            if (one->verdict != VERDICT_INVALID)
                g_ptr_array_add(earlier, (gpointer)one->earlier);
        shift = shift_between(shift_as_centre(shift_by_rounds(earlier)), shift_as_centre(shift));
    }
    shift.estimate = mean;
    summary.size = shift_percentages(shift, criteria.confidence / 100);
    return summary;
}

GPtrArray *summary_split_by_candidate(const Study *study, const Panel *panel)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_name = array_groups_new();
    ARRAY_FOREACH(Comparison, one, panel->comparisons)
        g_ptr_array_add(array_under(by_name, one->candidate->name), one);
    ARRAY_FOREACH(const char, side, study->sides)
        if (g_hash_table_contains(by_name, side))
            g_ptr_array_add(all, g_ptr_array_ref(array_under(by_name, side)));
    return all;
}

GPtrArray *summary_varying_keys(const GPtrArray *comparisons)
{
    GPtrArray *keys = g_ptr_array_new();
    const Labels *shared = ((const Comparison *)comparisons->pdata[0])->subject.labels;
    ARRAY_FOREACH(const Comparison, one, comparisons)
        shared = labels_common(shared, one->subject.labels);
    ARRAY_FOREACH(const Comparison, one, comparisons)
        LABELS_FOREACH(label, one->subject.labels)
            if (!labels_get(shared, label.key))
                array_add_once(keys, label.key);
    array_sort(keys, (GCompareFunc)strcmp);
    return keys;
}

static int compare_values(gconstpointer a, gconstpointer b, gpointer key)
{
    return name_compare_values(key, *(const char *const *)a, *(const char *const *)b);
}

GArray *summary_by_label(const GPtrArray *comparisons, const char *key, Criteria criteria)
{
    g_autoptr(GHashTable) groups = array_groups_new();
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    ARRAY_FOREACH(Comparison, one, comparisons) {
        gpointer value = (gpointer)labels_get(one->subject.labels, key);
        if (value && !g_hash_table_contains(groups, value))
            g_ptr_array_add(values, value);
        if (value)
            g_ptr_array_add(array_under(groups, value), one);
    }
    g_ptr_array_sort_with_data(values, compare_values, (gpointer)key);
    GArray *summaries = g_array_sized_new(FALSE, FALSE, sizeof(Summary), values->len);
    ARRAY_FOREACH(const char, value, values) {
        Summary summary =
            summary_of(g_hash_table_lookup(groups, value), labels_with(NULL, key, value), criteria);
        g_array_append_val(summaries, summary);
    }
    return summaries;
}

GArray *summary_whole_and_by_labels(const GPtrArray *comparisons, Criteria criteria)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Summary));
    Summary whole = summary_of(comparisons, NULL, criteria);
    g_array_append_val(all, whole);
    g_autoptr(GPtrArray) keys = summary_varying_keys(comparisons);
    ARRAY_FOREACH(const char, key, keys) {
        g_autoptr(GArray) groups = summary_by_label(comparisons, key, criteria);
        g_array_append_vals(all, groups->data, groups->len);
    }
    return all;
}

typedef struct {
    double sum, count;
} Group;

/*
 * Puts in LEFT each of CHANGES less the mean of those with the same value of KEY. Returns the
 * number of KEY's values.
 */
static guint remove_means(const GPtrArray *comparisons, const char *key, const double *changes,
                          double *left)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autofree Group **group_of = g_new(Group *, comparisons->len);
    for (guint i = 0; i < comparisons->len; i++) {
        const Comparison *one = comparisons->pdata[i];
        gpointer value = (gpointer)labels_get(one->subject.labels, key);
        if (!(group_of[i] = g_hash_table_lookup(groups, value)))
            g_hash_table_insert(groups, value, group_of[i] = g_new0(Group, 1));
        group_of[i]->sum += changes[i];
        group_of[i]->count++;
    }
    for (guint i = 0; i < comparisons->len; i++)
        left[i] = changes[i] - group_of[i]->sum / group_of[i]->count;
    return g_hash_table_size(groups);
}

static double variance_of(const double *values, guint count)
{
    return pow(sample_deviation(values, count), 2);
}

/* How many different pairs of values the labels FIRST and SECOND have. They may be one label. */
static guint count_pairs(const GPtrArray *comparisons, const char *first, const char *second)
{
    g_autoptr(GHashTable) by_first =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    guint count = 0;
    ARRAY_FOREACH(const Comparison, one, comparisons) {
        gpointer value = (gpointer)labels_get(one->subject.labels, first);
        GHashTable *seconds = g_hash_table_lookup(by_first, value);
        if (!seconds)
            g_hash_table_insert(by_first, value, seconds = g_hash_table_new(NULL, NULL));
        count += g_hash_table_add(seconds, (gpointer)labels_get(one->subject.labels, second));
    }
    return count;
}

const char *summary_find_tie(const GPtrArray *comparisons, const char *key)
{
    g_autoptr(GPtrArray) keys = summary_varying_keys(comparisons);
    guint64 values = count_pairs(comparisons, key, key);
    ARRAY_FOREACH(const char, other, keys) {
        guint others = count_pairs(comparisons, other, other);
        /* A label with a different value in every case is only a name, and no other explanation. */
        if (other != key && others < comparisons->len &&
            count_pairs(comparisons, key, other) < values * others)
            return other;
    }
    return NULL;
}

GArray *summary_influences(const GPtrArray *all)
{
    g_autoptr(GPtrArray) comparisons = comparisons_valid(all);
    guint count = comparisons->len;
    g_autofree double *changes = g_new0(double, count), *left = g_new0(double, count);
    ARRAY_FOREACH(const Comparison, one, comparisons)
        changes[one_index] = isnan(log_change(one)) ? 0 : log_change(one);
    double total = variance_of(changes, count);
    g_autoptr(GPtrArray) keys = summary_varying_keys(all);
    GArray *influences = g_array_new(FALSE, FALSE, sizeof(Influence));
    while (keys->len) {
        Influence best = {.share = -1};
        double before = variance_of(changes, count);
        ARRAY_FOREACH(const char, key, keys) {
            guint values = remove_means(comparisons, key, changes, left);
            /*
             * A label with many values explains some variance by chance, so this corrects for the
             * degrees of freedom, as an adjusted R squared does.
             */
            double after = variance_of(left, count) * (count - 1.0) / MAX(count - values, 1);
            double share = values < count && total > 0 ? fmax((before - after) / total, 0) : 0;
            if (share > best.share)
                best = (Influence){.key = key, .values = values, .share = share};
        }
        remove_means(comparisons, best.key, changes, changes);
        g_ptr_array_remove(keys, (gpointer)best.key);
        g_array_append_val(influences, best);
    }
    return influences;
}
