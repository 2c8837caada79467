#include "stats/prior.h"

#include "stats/sample.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_psi.h>
#include <math.h>

/* A variance that the prior would reach this seldom is taken at its word. */
#define OUTLIER_CHANCE 0.01

/* In standard errors; and, since many cases show any trifle, as a share of the scatter expected. */
#define SCATTER_SIGNIFICANCE 3.5
#define SCATTER_EXCESS 0.25

/* The logarithm of an estimate falls short of the true one by this, on average. */
static double bias_of_logarithm(double freedom)
{
    return gsl_sf_psi(freedom / 2) - log(freedom / 2);
}

static double variance_of_logarithm(double freedom)
{
    return gsl_sf_psi_1(freedom / 2);
}

static double unbiased_logarithm(Variance estimate)
{
    return log(estimate.value) - bias_of_logarithm(estimate.freedom);
}

/* The freedom, up to MOST, at which a logarithm has this VARIANCE. */
static double freedom_for(double variance, double most)
{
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

Variance prior_fit(const Variance *estimates, size_t count, double most_freedom)
{
    if (count == 0 || !(most_freedom > 0))
        return (Variance){0};
    g_autofree double *logarithms = g_new(double, count);
    double by_chance = 0;
    for (size_t i = 0; i < count; i++) {
        logarithms[i] = unbiased_logarithm(estimates[i]);
        by_chance += variance_of_logarithm(estimates[i].freedom) / (double)count;
    }
    double excess = count > 1 ? pow(sample_deviation(logarithms, count), 2) - by_chance : 0;
    double freedom = freedom_for(excess, most_freedom);
    return (Variance){.value = exp(sample_mean(logarithms, count) + bias_of_logarithm(freedom)),
                      .freedom = freedom};
}

Variance prior_apply(Variance prior, Variance own)
{
    if (!(prior.freedom > 0 && prior.value > 0) ||
        gsl_cdf_fdist_Q(own.value / prior.value, own.freedom, prior.freedom) < OUTLIER_CHANCE)
        return own;
    double freedom = prior.freedom + own.freedom;
    return (Variance){.value = (prior.freedom * prior.value + own.freedom * own.value) / freedom,
                      .freedom = freedom};
}

bool prior_ratios_scatter(const Variance *before, const Variance *after, size_t count)
{
    if (count < 3)
        return false;
    g_autofree double *logarithms = g_new(double, count);
    double expected = 0, fourth_cumulant = 0, cases = (double)count;
    for (size_t i = 0; i < count; i++) {
        logarithms[i] = unbiased_logarithm(after[i]) - unbiased_logarithm(before[i]);
        expected +=
            (variance_of_logarithm(before[i].freedom) + variance_of_logarithm(after[i].freedom)) /
            cases;
        fourth_cumulant +=
            (gsl_sf_psi_n(3, before[i].freedom / 2) + gsl_sf_psi_n(3, after[i].freedom / 2)) /
            cases;
    }
    double error = sqrt(fourth_cumulant / cases + 2 * expected * expected / (cases - 1));
    double excess = pow(sample_deviation(logarithms, count), 2) - expected;
    return excess > fmax(SCATTER_SIGNIFICANCE * error, SCATTER_EXCESS * expected);
}
