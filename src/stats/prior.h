/* What several estimates of noise say about one more: the moderated variance of Smyth (2004). */
#pragma once

#include <stddef.h>

/* An estimate on FREEDOM degrees of freedom. With none, it says nothing. */
typedef struct {
    double value, freedom;
} Variance;

/* Sums over some estimates, so that each of many can be left out in turn at little cost. */
typedef struct {
    double count, freedom;
    double logarithms, squares;
    double by_chance; /* the sum of the logarithms' sampling variances */
} Estimates;

/* An estimate of zero has no logarithm, and is passed over. */
void estimates_add(Estimates *estimates, Variance one);
Estimates estimates_without(Estimates estimates, Variance one);

/*
 * The scaled inverse chi-squared distribution from which the true variances behind ESTIMATES seem
 * drawn. The more those differ, the less freedom it has.
 */
Variance prior_fit(Estimates estimates, double most_freedom);

/*
 * OWN pulled towards PRIOR. OWN is returned unchanged if it is too large to have come from the
 * prior.
 */
Variance prior_apply(Variance prior, Variance own);

/*
 * The share, up to 1, of their degrees of freedom that these estimates are really worth. Runs with
 * stalls or two levels say less about their noise than normal ones, which shows in the ratios of
 * AFTER to BEFORE scattering more than they should.
 */
double prior_worth_of_freedom(const Variance *before, const Variance *after, size_t count);
