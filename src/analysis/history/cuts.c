/*
 * A jump between neighbours is abrupt if the series' other jumps do not explain it, or if the two
 * points' own runs put it beyond the machine's drift. Abrupt jumps divide the series into pieces.
 * A short piece may be a stray, such as a bad night, and not a level. The cuts lie between the
 * rest.
 */
#include "analysis/history/cuts.h"

#include "stats/change_points.h"
#include "stats/jumps.h"
#include "stats/ramps.h"

#include <math.h>

static const double REPEATED_ALPHA = 0.05;

/*
 * A jump between nights needs strong evidence, since most nights change nothing. One between
 * releases with repeated runs needs less: most releases do change, and repeats rule out a freak
 * run.
 */
static const double JUMP_ALPHA = 0.005, REPEATED_RELEASE_ALPHA = 0.05;

/* The jumps of a steep slope differ by no more than this factor. */
static const double SLOPE_EVENNESS = 3;

typedef struct {
    const Trend *trend;
    const double *values;
    guint count;
    Criteria criteria;
    double limit;     /* of the jumps that are noise; may be infinite */
    double tolerance; /* within which two values are at one level */
    Shift noise;      /* for the links of single runs */
} Cutter;

typedef struct {
    guint first, end;
} Piece;

gboolean cuts_exceeds_drift(Shift link, Criteria criteria)
{
    double bound = log1p(fmax(criteria.drift, criteria.margin) / 100);
    return fabs(link.estimate) > bound && !isnan(link.error) &&
           fabs(link.estimate) - shift_half_width(link, criteria.confidence / 100) > bound;
}

Shift cuts_link(const Trend *trend, guint index, Shift noise)
{
    Shift link = trend_point(trend, index)->link;
    noise.estimate = link.estimate;
    return isnan(link.error) ? noise : link;
}

static double jump_at(const Cutter *cutter, guint at)
{
    return cutter->values[at] - cutter->values[at - 1];
}

static gboolean is_repeated(const Cutter *cutter, guint at)
{
    Shift link = trend_point(cutter->trend, at)->link;
    return !isnan(link.error) && shift_p_value(link) < REPEATED_ALPHA;
}

/*
 * Whether the runs of the two points alone show the jump. Nights vary more than the runs within one
 * do, so this is not trusted once there are enough nights to measure that variation.
 */
static gboolean is_firm(const Cutter *cutter, guint at)
{
    return (cutter->trend->is_of_releases || cutter->count <= TREND_LEAST_POINTS) &&
           cuts_exceeds_drift(cuts_link(cutter->trend, at, cutter->noise), cutter->criteria);
}

/*
 * Whether a point near PIECE has its level too. A machine that alternates between a few speeds
 * makes such pieces, and they are no change in the code.
 */
static gboolean recurs(const Cutter *cutter, Piece piece)
{
    double level = sample_mean(cutter->values + piece.first, piece.end - piece.first);
    guint end = MIN(piece.end + TREND_RECENT_POINTS, cutter->count);
    for (guint i = piece.first - MIN(piece.first, TREND_RECENT_POINTS); i < end; i++)
        if ((i < piece.first || i >= piece.end) &&
            fabs(cutter->values[i] - level) <= cutter->tolerance / 2)
            return TRUE;
    return FALSE;
}

/*
 * A single night counts as a level only if it is the first, or lies between two jumps in the same
 * direction.
 */
static gboolean is_lone_level(const Cutter *cutter, guint at)
{
    if (at + 1 == cutter->count || !is_repeated(cutter, at + 1))
        return FALSE;
    if (at == 0)
        return cuts_exceeds_drift(trend_point(cutter->trend, 1)->link, cutter->criteria);
    return is_repeated(cutter, at) && jump_at(cutter, at) * jump_at(cutter, at + 1) > 0;
}

static gboolean is_short(Piece piece)
{
    return piece.end - piece.first < CHANGE_POINTS_LEAST_LEVEL;
}

static gboolean is_stray(const Cutter *cutter, Piece piece)
{
    gboolean is_lone = piece.end - piece.first == 1;
    gboolean returns =
        piece.first > 0 && piece.end < cutter->count &&
        fabs(cutter->values[piece.end] - cutter->values[piece.first - 1]) <= cutter->tolerance;
    /* One release may really lose what the next regains, so it is a stray only without repeats. */
    if (cutter->trend->is_of_releases)
        return is_lone && returns && !is_repeated(cutter, piece.first);
    return is_short(piece) &&
           (returns || recurs(cutter, piece) || (is_lone && !is_lone_level(cutter, piece.first)));
}

/*
 * Compares two points of each piece, so that one wild point at the edge of a piece makes no step.
 */
static gboolean are_apart(const Cutter *cutter, Piece before, Piece after)
{
    const double *values = cutter->values;
    double sign = values[after.first] > values[before.end - 1] ? 1 : -1;
    for (guint i = before.end - MIN(before.end - before.first, 2); i < before.end; i++)
        for (guint k = after.first; k < MIN(after.first + 2, after.end); k++)
            if (sign * (values[k] - values[i]) <= cutter->tolerance / 2)
                return FALSE;
    return before.end == after.first ||
           fabs(values[after.first] - values[before.end - 1]) > cutter->tolerance;
}

/* The strays between two pieces go to the level that they are nearer to. */
static guint place_between(const Cutter *cutter, Piece before, Piece after)
{
    const double *values = cutter->values;
    guint at = after.first;
    while (at > before.end && fabs(values[at - 1] - values[after.first]) <
                                  fabs(values[at - 1] - values[before.end - 1]))
        at--;
    return at;
}

/* Similar jumps on consecutive nights are a slope, which is left for ramps_find(). */
static void drop_slopes(const Cutter *cutter, GArray *cuts)
{
    for (guint first = 0, end; first < cuts->len; first = end) {
        guint start = g_array_index(cuts, guint, first);
        for (end = first + 1; end < cuts->len; end++) {
            guint at = g_array_index(cuts, guint, end);
            double ratio = jump_at(cutter, at) / jump_at(cutter, start);
            if (at - start != end - first || ratio < 1 / SLOPE_EVENNESS || ratio > SLOPE_EVENNESS)
                break;
        }
        if (end - first >= RAMP_LEAST_LENGTH) {
            g_array_remove_range(cuts, first, end - first);
            end = first;
        }
    }
}

static double usual_link_error(const Trend *trend, guint count)
{
    g_autofree double *errors = g_new(double, count);
    guint known = 0;
    for (guint i = 1; i < count; i++)
        if (!isnan(trend_point(trend, i)->link.error))
            errors[known++] = trend_point(trend, i)->link.error;
    return known ? sample_median_unsorted(errors, known) : 0;
}

GArray *cuts_find(const Trend *trend, const double *values, guint count, Criteria criteria)
{
    double margin = log1p(criteria.margin / 100);
    double error = usual_link_error(trend, count);
    double alpha = trend->is_of_releases && error > 0 ? REPEATED_RELEASE_ALPHA : JUMP_ALPHA;
    Cutter cutter = {.trend = trend,
                     .values = values,
                     .count = count,
                     .criteria = criteria,
                     .limit = fmax(jumps_limit(values, count, error, alpha), margin),
                     .noise = jumps_noise(values, trend->is_of_releases ? count : 0)};
    cutter.tolerance = isfinite(cutter.limit) ? cutter.limit : margin;
    GArray *cuts = g_array_new(FALSE, FALSE, sizeof(guint));
    Piece level = {0}, piece = {0};
    while (piece.end < count) {
        piece = (Piece){piece.end, piece.end + 1};
        while (piece.end < count && fabs(jump_at(&cutter, piece.end)) <= cutter.limit &&
               !is_firm(&cutter, piece.end))
            piece.end++;
        if (is_stray(&cutter, piece))
            continue;
        /*
         * A step between two long stretches of nights is left to change_points_find(), which sees
         * more points.
         */
        gboolean is_needed = trend->is_of_releases || is_short(level) || is_short(piece);
        if (level.end && is_needed &&
            ((level.end == piece.first && is_firm(&cutter, piece.first)) ||
             are_apart(&cutter, level, piece))) {
            guint at = place_between(&cutter, level, piece);
            g_array_append_val(cuts, at);
        }
        level = piece;
    }
    if (!trend->is_of_releases)
        drop_slopes(&cutter, cuts);
    return cuts;
}
