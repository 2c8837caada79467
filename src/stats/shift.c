#include "stats/shift.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_poly.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>

/* Past this many runs the t distribution is the normal one, for any use of the answer. */
enum { MANY_RUNS = 1000 };

/* Past this the noise is as good as known, and GSL's chi-squared quantile may not converge. */
enum { MOST_FREEDOM = 100 };

Shift shift_between(Centre before, Centre after)
{
    double variance = before.variance + after.variance;
    double freedom = before.freedom + after.freedom;
    if (variance > 0)
        freedom = 1 / (pow(before.variance / variance, 2) / before.freedom +
                       pow(after.variance / variance, 2) / after.freedom);
    return (Shift){
        .estimate = after.mean - before.mean, .error = sqrt(variance), .freedom = freedom};
}

Shift shift_from_pairs(Centre differences)
{
    return (Shift){.estimate = differences.mean,
                   .error = sqrt(differences.variance),
                   .freedom = differences.freedom};
}

/* The last few are cached, since a study asks for the same two or three for every comparison. */
double shift_normal_quantile(double tail)
{
    static _Thread_local struct {
        double tail, deviate;
    } known[4];
    static _Thread_local size_t oldest;
    for (size_t i = 0; tail > 0 && i < G_N_ELEMENTS(known); i++)
        if (known[i].tail == tail)
            return known[i].deviate;
    oldest = (oldest + 1) % G_N_ELEMENTS(known);
    known[oldest].tail = tail;
    return known[oldest].deviate = gsl_cdf_ugaussian_Qinv(tail);
}

static double distance_from_zero(Shift shift)
{
    return fmax(0, fabs(shift.estimate) - shift.rounding);
}

double shift_p_value(Shift shift)
{
    double distance = distance_from_zero(shift);
    if (shift.error == 0)
        return distance == 0;
    return 2 * gsl_cdf_tdist_Q(distance / shift.error, shift.freedom);
}

typedef struct {
    double least, most;
} Bounds;

/* Bounds on the square of the normal deviate that has the same p value, after Wallace (1959). */
static Bounds squared_deviate(Shift shift)
{
    double t = distance_from_zero(shift) / shift.error, logarithm = log1p(t * t / shift.freedom);
    return (Bounds){.least = (shift.freedom - 0.5) * logarithm, .most = shift.freedom * logarithm};
}

bool shift_is_plainer(Shift a, Shift b)
{
    Bounds x = squared_deviate(a), y = squared_deviate(b);
    if (x.least > y.most || y.least > x.most)
        return x.least > y.most;
    return shift_p_value(a) < shift_p_value(b);
}

static double critical_value(double alpha, size_t freedom)
{
    static _Thread_local struct {
        double alpha, value;
    } known[MANY_RUNS];
    g_assert(freedom < G_N_ELEMENTS(known));
    if (known[freedom].alpha != alpha) {
        known[freedom].alpha = alpha;
        known[freedom].value = gsl_cdf_tdist_Qinv(alpha / 2, (double)freedom);
    }
    return known[freedom].value;
}

/*
 * With knots this close, cubic interpolation is as exact as GSL's own search for a quantile: to
 * about 1e-10.
 */
enum { KNOTS_PER_DOUBLING = 256, KNOTS = 10 * KNOTS_PER_DOUBLING, CUBIC_KNOTS = 4 };

/*
 * Interpolates between cached quantiles, since they are costly and each of thousands of comparisons
 * has its own degrees of freedom.
 */
static double t_quantile(double tail, double freedom)
{
    static _Thread_local struct {
        double tail, logarithm;
    } known[KNOTS];
    if (freedom >= 1 && freedom < MANY_RUNS && freedom == floor(freedom))
        return critical_value(2 * tail, (size_t)freedom);
    double place = KNOTS_PER_DOUBLING * log2(freedom);
    if (!(place >= 1 && place < KNOTS - CUBIC_KNOTS) || freedom == floor(freedom))
        return gsl_cdf_tdist_Qinv(tail, freedom);
    double places[CUBIC_KNOTS], logarithms[CUBIC_KNOTS], differences[CUBIC_KNOTS];
    for (int i = 0, knot = (int)place - 1; i < CUBIC_KNOTS; i++, knot++) {
        places[i] = knot;
        if (known[knot].tail != tail) {
            known[knot].tail = tail;
            known[knot].logarithm =
                log(gsl_cdf_tdist_Qinv(tail, exp2(places[i] / KNOTS_PER_DOUBLING)));
        }
        logarithms[i] = known[knot].logarithm;
    }
    gsl_poly_dd_init(differences, places, logarithms, CUBIC_KNOTS);
    return exp(gsl_poly_dd_eval(differences, places, CUBIC_KNOTS, place));
}

double shift_half_width(Shift shift, double confidence)
{
    return shift.error * t_quantile((1 - confidence) / 2, shift.freedom) + shift.rounding;
}

/* The quantiles are costly, so each tenth of a degree of freedom has them worked out once. */
ErrorRange shift_error_range(Shift shift)
{
    static _Thread_local ErrorRange factors[10 * MOST_FREEDOM + 1];
    long tenths = lround(10 * fmax(1, fmin(shift.freedom, MOST_FREEDOM)));
    ErrorRange *factor = &factors[tenths];
    if (factor->most == 0) {
        double freedom = (double)tenths / 10;
        factor->least = sqrt(freedom / gsl_cdf_chisq_Pinv(0.9, freedom));
        factor->most = sqrt(freedom / gsl_cdf_chisq_Pinv(0.1, freedom));
    }
    return (ErrorRange){.least = shift.error * factor->least, .most = shift.error * factor->most};
}

/*
 * A p value is costly. The critical values of the whole degrees of freedom on either side are kept,
 * and settle all but the closest calls.
 */
bool shift_is_above(Shift shift, double bound, double alpha)
{
    shift.estimate -= bound;
    if (!(shift.estimate > 0))
        return false;
    if (shift.freedom >= 1 && alpha >= 1e-4 && alpha < 1) {
        double distance = shift.estimate - shift.rounding;
        size_t below = (size_t)fmin(shift.freedom, MANY_RUNS - 1);
        if (distance > 1.0001 * shift.error * critical_value(alpha, below))
            return true;
        if (below + 1 < MANY_RUNS &&
            distance < 0.9999 * shift.error * critical_value(alpha, below + 1))
            return false;
    }
    return shift_p_value(shift) < alpha;
}

double shift_least_runs_to_clear(Shift shift, double runs, double distance, double alpha)
{
    distance -= shift.rounding;
    if (!(distance > 0))
        return INFINITY;
    double z = shift_normal_quantile(alpha / 2);
    return fmax(runs + 1, ceil(runs * pow(z * shift.error / distance, 2)));
}

double shift_runs_to_clear(Shift shift, double runs, double distance, double alpha)
{
    double needed = shift_least_runs_to_clear(shift, runs, distance, alpha);
    while (needed < MANY_RUNS) {
        Shift then = {.estimate = distance - shift.rounding,
                      .error = shift.error * sqrt(runs / needed),
                      .freedom = shift.lent_freedom +
                                 (shift.freedom - shift.lent_freedom) * (needed - 1) / (runs - 1)};
        if (shift_is_above(then, 0, alpha))
            break;
        needed++;
    }
    return needed;
}

void shift_adjust_p_values(const double *p, double *q, size_t count)
{
    g_autofree double *known = g_new(double, count);
    size_t tests = 0;
    for (size_t i = 0; i < count; i++) {
        known[i] = isnan(p[i]) ? INFINITY : p[i];
        tests += !isnan(p[i]);
        q[i] = NAN;
    }
    g_autofree size_t *order = g_new(size_t, count);
    gsl_sort_index(order, known, 1, count);
    double least = 1;
    for (size_t rank = tests; rank > 0; rank--) {
        least = fmin(least, p[order[rank - 1]] * tests / rank);
        q[order[rank - 1]] = least;
    }
}

Percentages shift_percentages(Shift shift, double confidence)
{
    double half_width = shift_half_width(shift, confidence);
    return (Percentages){.change = 100 * expm1(shift.estimate),
                         .low = 100 * expm1(shift.estimate - half_width),
                         .high = 100 * expm1(shift.estimate + half_width)};
}

Centre shift_as_centre(Shift shift)
{
    return (Centre){
        .mean = shift.estimate, .variance = shift.error * shift.error, .freedom = shift.freedom};
}
