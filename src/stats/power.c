#include "stats/power.h"

#include "stats/shift.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <math.h>

enum { ROUNDS_TRIED_IN_TURN = 100 };

/* How much trimming SHARE from each end widens the standard error of a normal sample's mean. */
static double cost_of_trimming(double share)
{
    if (share == 0)
        return 1;
    double z = gsl_cdf_ugaussian_Qinv(share), kept = 1 - 2 * share;
    return sqrt(kept - 2 * z * gsl_ran_ugaussian_pdf(z) + 2 * share * z * z) / kept;
}

static double power_at(int rounds, double noise, double lent, double distance, double alpha)
{
    if (noise == 0)
        return distance > 0;
    double trimmed = (double)sample_trimmed_count(rounds);
    /* Welch's test loses about one degree of freedom by estimating two variances. */
    double freedom =
        lent + (rounds < SHIFT_LEAST_PAIRS ? 2.0 * rounds - 3 : rounds - 2 * trimmed - 1);
    double error = noise * sqrt(2.0 / rounds) * cost_of_trimming(trimmed / rounds);
    double critical = gsl_cdf_tdist_Qinv(alpha / 2, freedom);
    /* GSL has no noncentral t distribution, so this is the usual normal approximation to it. */
    return gsl_cdf_ugaussian_P((distance / error - critical * (1 - 1 / (4 * freedom))) /
                               sqrt(1 + critical * critical / (2 * freedom)));
}

double power_rounds(double noise, double lent, double distance, double alpha, double power)
{
    if (!(distance > 0 && noise >= 0))
        return NAN;
    /* Power dips where pairing and trimming set in, so bisection could miss the least. */
    for (int rounds = POWER_LEAST_ROUNDS; rounds <= POWER_MOST_ROUNDS;
         rounds += 1 + rounds / ROUNDS_TRIED_IN_TURN)
        if (power_at(rounds, noise, lent, distance, alpha) >= power)
            return rounds;
    return NAN;
}

double power_headroom(double alpha, double power)
{
    return 1 - shift_normal_quantile(power) / shift_normal_quantile(alpha / 2);
}
