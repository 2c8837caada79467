/*
 * Steps that follow each other in one direction are set against a ramp: a level, a straight slope,
 * and a level again. If the steps fit better, the largest of them stands, and the stretches on
 * either side of it are tried in the same way. Fits are compared by their deviance, which for n
 * values is n log(squares).
 */
#include "stats/ramps.h"

#include "stats/change_points.h"

#include <math.h>

enum { COARSE_PLACES = 12 };

/*
 * A ramp's deviance must be lower than that of one level by GAIN_OVER_LEVEL, and than that of one
 * step by GAIN_OVER_STEP. If it replaces several steps, it may be higher by LOSS_FOR_STEP for each
 * after the first.
 */
static const double GAIN_OVER_LEVEL = 20, GAIN_OVER_STEP = 8, LOSS_FOR_STEP = 5;

static const double MOST_CORRELATION = 0.95;

/* A value is near a level if it lies within this share of the ramp's total. */
static const double NEAR_SHARE_OF_TOTAL = 0.3;

/*
 * The share of the sum of squares that floating-point error can leave, in a series without noise.
 */
static const double ROUNDING = 1e-12;

typedef struct {
    const double *values; /* as change_points_tame() gives them, which counts from the first */
    /* The values as measured, since a tamed one may lie between two peaks. */
    const double *measured;
    double *sums, *moments; /* of the values before each index, and of each times its index */
    GArray *ramps, *kept_steps;
} Search;

typedef struct {
    guint first, end;
} Stretch;

typedef struct {
    guint from, to;
    double start, total;
    double leverage; /* the squares of the ramp's shape, from 0 to 1, about its mean */
} Slope;

static double share_at(guint from, guint to, guint index)
{
    return index <= from ? 0 : fmin((double)(index - from) / (to - from), 1);
}

static double mean_of(const Search *search, guint first, guint end)
{
    return (search->sums[end] - search->sums[first]) / (end - first);
}

static Slope fit_slope(const Search *search, Stretch stretch, guint from, guint to)
{
    const double *sums = search->sums, *moments = search->moments;
    double count = stretch.end - stretch.first, length = to - from, after = stretch.end - to;
    double shape = (length - 1) / 2 + after;
    double shape_squares = (length - 1) * (2 * length - 1) / (6 * length) + after;
    double products = (moments[to] - moments[from] - from * (sums[to] - sums[from])) / length +
                      sums[stretch.end] - sums[to];
    double mean = mean_of(search, stretch.first, stretch.end);
    Slope slope = {.from = from, .to = to, .leverage = shape_squares - shape * shape / count};
    slope.total = (products - shape * mean) / slope.leverage;
    slope.start = mean - slope.total * shape / count;
    return slope;
}

static gboolean try_slope(const Search *search, Stretch stretch, int from, int to, Slope *best)
{
    if (from < (int)stretch.first || to >= (int)stretch.end || to - from < RAMP_LEAST_LENGTH)
        return FALSE;
    Slope slope = fit_slope(search, stretch, from, to);
    if (slope.total * slope.total * slope.leverage <= best->total * best->total * best->leverage)
        return FALSE;
    *best = slope;
    return TRUE;
}

/* Tries the ends on a coarse grid, and then moves them by ever smaller strides. */
static Slope best_slope(const Search *search, Stretch stretch)
{
    Slope best = fit_slope(search, stretch, stretch.first, stretch.end - 1);
    int stride = 1 + (int)(stretch.end - stretch.first) / COARSE_PLACES;
    for (int from = (int)stretch.first; from < (int)stretch.end; from += stride)
        for (int to = (int)stretch.end - 1; to > from; to -= stride)
            try_slope(search, stretch, from, to, &best);
    while (stride > 0) {
        int from = (int)best.from, to = (int)best.to;
        gboolean has_moved = FALSE;
        for (int a = -stride; a <= stride; a += stride)
            for (int b = -stride; b <= stride; b += stride)
                has_moved |= try_slope(search, stretch, from + a, to + b, &best);
        stride = has_moved ? stride : stride / 2;
    }
    return best;
}

static double squares_about_levels(const Search *search, Stretch stretch, const guint *steps,
                                   guint count)
{
    double squares = 0;
    for (guint level = 0; level <= count; level++) {
        guint first = level ? steps[level - 1] : stretch.first,
              end = level < count ? steps[level] : stretch.end;
        double mean = mean_of(search, first, end);
        for (guint i = first; i < end; i++)
            squares += (search->values[i] - mean) * (search->values[i] - mean);
    }
    return squares;
}

/*
 * Whether some value lies near each of the slope's start, middle and end, as in a real drift. A
 * series that splits into two peaks moves its mean through levels where it has no values.
 */
static gboolean passes_through_values(const Search *search, Stretch stretch, Slope slope)
{
    for (int halves = 0; halves <= 2; halves++) {
        double level = slope.start + slope.total * halves / 2, nearest = INFINITY;
        for (guint i = stretch.first; i < stretch.end; i++)
            nearest = fmin(nearest, fabs(search->measured[i] - search->measured[0] - level));
        if (nearest > NEAR_SHARE_OF_TOTAL * fabs(slope.total))
            return FALSE;
    }
    return TRUE;
}

/* Adds a ramp if it explains STRETCH better than its COUNT STEPS do. */
static gboolean try_ramp(Search *search, Stretch stretch, const guint *steps, guint count)
{
    double length = stretch.end - stretch.first, squares = 0, products = 0, last = 0;
    if (length <= RAMP_LEAST_LENGTH)
        return FALSE;
    Slope slope = best_slope(search, stretch);
    for (guint i = stretch.first; i < stretch.end; i++) {
        double residual =
            search->values[i] - slope.start - slope.total * share_at(slope.from, slope.to, i);
        squares += residual * residual;
        products += residual * last;
        last = residual;
    }
    /* Noise that wanders looks like a slope for a while, so correlated values count as fewer. */
    double correlation = products > 0 ? fmin(products / squares, MOST_CORRELATION) : 0;
    double repeats = (1 + correlation) / (1 - correlation);
    double least = ROUNDING * squares_about_levels(search, stretch, NULL, 0) + G_MINDOUBLE;
    double gain = length * log((squares_about_levels(search, stretch, steps, count) + least) /
                               (squares + least));
    double needed = count > 1 ? -LOSS_FOR_STEP * (count - 1)
                              : repeats * (count ? GAIN_OVER_STEP : GAIN_OVER_LEVEL);
    if (!(gain > needed) || !passes_through_values(search, stretch, slope))
        return FALSE;
    double freedom = length - 4;
    Ramp ramp = {.from = slope.from,
                 .to = slope.to,
                 .total = {.estimate = slope.total,
                           .error = sqrt(squares / freedom * repeats / slope.leverage),
                           .freedom = fmax(freedom / repeats, 1)}};
    g_array_append_val(search->ramps, ramp);
    return TRUE;
}

static double step_size(const Search *search, Stretch stretch, const guint *steps, guint count,
                        guint index)
{
    return mean_of(search, steps[index], index + 1 < count ? steps[index + 1] : stretch.end) -
           mean_of(search, index ? steps[index - 1] : stretch.first, steps[index]);
}

/* Splits a flight of steps in two at each call, so it goes no deeper than the flight is long. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void explain(Search *search, Stretch stretch, const guint *steps, guint count)
{
    /*
     * Neighbouring stretches share the level between them, so this one starts after the last ramp.
     */
    if (search->ramps->len)
        stretch.first =
            MAX(stretch.first, g_array_index(search->ramps, Ramp, search->ramps->len - 1).to);
    if (try_ramp(search, stretch, steps, count) || count == 0)
        return;
    guint largest = 0;
    for (guint i = 1; i < count; i++)
        if (fabs(step_size(search, stretch, steps, count, i)) >
            fabs(step_size(search, stretch, steps, count, largest)))
            largest = i;
    explain(search, (Stretch){stretch.first, steps[largest]}, steps, largest);
    g_array_append_val(search->kept_steps, steps[largest]);
    explain(search, (Stretch){steps[largest], stretch.end}, steps + largest + 1,
            count - largest - 1);
}

static void explain_flights(Search *search, guint length, const guint *steps, guint count)
{
    Stretch whole = {0, length};
    if (count == 0)
        explain(search, whole, NULL, 0);
    for (guint first = 0, end; first < count; first = end) {
        gboolean rises = step_size(search, whole, steps, count, first) > 0;
        end = first + 1;
        while (end < count && (step_size(search, whole, steps, count, end) > 0) == rises)
            end++;
        explain(search, (Stretch){first ? steps[first - 1] : 0, end < count ? steps[end] : length},
                steps + first, end - first);
    }
}

GArray *ramps_find(const double *values, guint count, GArray *steps)
{
    GArray *ramps = g_array_new(FALSE, FALSE, sizeof(Ramp));
    if (count <= RAMP_LEAST_LENGTH)
        return ramps;
    g_autofree double *tamed = change_points_tame(values, count);
    g_autofree double *sums = g_new0(double, count + 1), *moments = g_new0(double, count + 1);
    for (guint i = 0; i < count; i++) {
        sums[i + 1] = sums[i] + tamed[i];
        moments[i + 1] = moments[i] + i * tamed[i];
    }
    g_autoptr(GArray) found = g_array_copy(steps);
    Search search = {.values = tamed,
                     .measured = values,
                     .sums = sums,
                     .moments = moments,
                     .ramps = ramps,
                     .kept_steps = g_array_set_size(steps, 0)};
    explain_flights(&search, count, (const guint *)(void *)found->data, found->len);
    return ramps;
}

double ramps_offset(const GArray *ramps, guint index)
{
    double offset = 0;
    for (guint i = 0; i < ramps->len; i++) {
        const Ramp *ramp = &g_array_index(ramps, Ramp, i);
        offset += ramp->total.estimate * share_at(ramp->from, ramp->to, index);
    }
    return offset;
}
