#include "stats/prior.h"

#include "stats/sample.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_psi.h>
#include <math.h>

/* A variance that is this unlikely under the prior is kept as it is, and not pulled towards it. */
#define OUTLIER_CHANCE 0.01

enum { MOST_FREEDOM = 10000 };

/* The logarithm of an estimate falls short of the true one by this, on average. */
static double bias_of_logarithm(double freedom)
{
    /*
     * The result is cached, since it is costly and the cases of a study mostly have the same few
     * degrees of freedom.
     */
    static _Thread_local struct {
        double freedom, bias;
    } known[31];
    size_t place = (size_t)fmin(8 * freedom, MOST_FREEDOM) % G_N_ELEMENTS(known);
    if (known[place].freedom != freedom) {
        known[place].freedom = freedom;
        known[place].bias = gsl_sf_psi(freedom / 2) - log(freedom / 2);
    }
    return known[place].bias;
}

/* The trigamma function of half of FREEDOM, to within 0.5%. GSL's is too slow to invert often. */
static double variance_of_logarithm(double freedom)
{
    double x = freedom / 2;
    return 1 / (x * x) + 1 / ((x + 1) * (x + 1)) + 1 / (x + 1.5);
}

static double unbiased_logarithm(Variance estimate)
{
    return log(estimate.value) - bias_of_logarithm(estimate.freedom);
}

/* The freedom, up to MOST, at which a logarithm has this VARIANCE. */
static double freedom_for(double variance, double most)
{
    if (variance <= variance_of_logarithm(most))
        return most;
    double low = 0, high = most;
    for (int i = 0; i < 30; i++) {
        double middle = (low + high) / 2;
        if (variance_of_logarithm(middle) > variance)
            low = middle;
        else
            high = middle;
    }
    return high;
}

static void add_weighted(Estimates *estimates, Variance one, double weight)
{
    if (!(one.value > 0))
        return;
    double logarithm = unbiased_logarithm(one);
    estimates->count += weight;
    estimates->freedom += weight * one.freedom;
    estimates->logarithms += weight * logarithm;
    estimates->squares += weight * logarithm * logarithm;
    estimates->by_chance += weight * variance_of_logarithm(one.freedom);
}

void estimates_add(Estimates *estimates, Variance one)
{
    add_weighted(estimates, one, 1);
}

Estimates estimates_without(Estimates estimates, Variance one)
{
    add_weighted(&estimates, one, -1);
    return estimates;
}

Variance prior_fit(Estimates estimates, double most_freedom)
{
    double count = estimates.count;
    if (count == 0 || !(most_freedom > 0))
        return (Variance){0};
    double mean = estimates.logarithms / count;
    double scatter = count > 1 ? (estimates.squares - count * mean * mean) / (count - 1) : 0;
    double freedom = freedom_for(scatter - estimates.by_chance / count, most_freedom);
    return (Variance){.value = exp(mean + bias_of_logarithm(freedom)), .freedom = freedom};
}

Variance prior_apply(Variance prior, Variance own)
{
    if (!(prior.freedom > 0 && prior.value > 0))
        return own;
    if (own.value > prior.value &&
        gsl_cdf_fdist_Q(own.value / prior.value, own.freedom, prior.freedom) < OUTLIER_CHANCE)
        return own;
    double freedom = prior.freedom + own.freedom;
    return (Variance){.value = (prior.freedom * prior.value + own.freedom * own.value) / freedom,
                      .freedom = freedom};
}

double prior_worth_of_freedom(const Variance *before, const Variance *after, size_t count)
{
    if (count < 3)
        return 1;
    g_autofree double *ratios = g_new(double, count);
    double cases = (double)count, expected = 0;
    for (size_t i = 0; i < count; i++) {
        ratios[i] = unbiased_logarithm(after[i]) - unbiased_logarithm(before[i]);
        expected +=
            (variance_of_logarithm(before[i].freedom) + variance_of_logarithm(after[i].freedom)) /
            cases;
    }
    double claimed = freedom_for(expected / 2, MOST_FREEDOM);
    /* The scatter is an estimate too, so one standard error of it is put down to chance. */
    double error =
        sqrt(2 * gsl_sf_psi_n(3, claimed / 2) / cases + 2 * expected * expected / (cases - 1));
    double shown = freedom_for((pow(sample_deviation(ratios, count), 2) - error) / 2, claimed);
    return shown / claimed;
}
