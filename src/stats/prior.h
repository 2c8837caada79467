/* What several estimates of noise say about one more: the moderated variance of Smyth (2004). */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* An estimate on FREEDOM degrees of freedom. With none, it says nothing. */
typedef struct {
    double value, freedom;
} Variance;

/*
 * The scaled inverse chi-squared distribution from which the true variances behind the COUNT
 * positive ESTIMATES seem drawn. The more those differ, the less freedom it has.
 */
Variance prior_fit(const Variance *estimates, size_t count, double most_freedom);

/* OWN in the light of PRIOR. It stays as it is if it is too large to be one of the prior's. */
Variance prior_apply(Variance prior, Variance own);

/*
 * Whether the ratios of AFTER to BEFORE scatter more than those of normal samples with one true
 * ratio would. Then a few runs say less about their own noise than their freedom claims.
 */
bool prior_ratios_scatter(const Variance *before, const Variance *after, size_t count);
