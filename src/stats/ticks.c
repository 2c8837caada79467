#include "stats/ticks.h"

#include "stats/sample.h"

#include <glib.h>
#include <math.h>

/* Past MOST_TICKS ticks, a step is looked for among the powers of ten only. */
enum { MOST_TICKS = 1000, MOST_DIGITS = 10 };

/* The relative error that a conversion of units may leave in a round number. */
#define EXACT 1e-12

/*
 * The most printing error that is allowed for, in ticks. Figures that are printed more roughly
 * would fit any step.
 */
#define MOST_SLACK 0.05

static bool is_whole(double number, double slack)
{
    return fabs(number - round(number)) <= slack + EXACT * fabs(number);
}

/* The largest power of ten that divides every value, give or take the share SLACK; or 0. */
static double last_digit(const double *sorted, size_t count, double slack)
{
    double largest = fmax(-sorted[0], sorted[count - 1]);
    for (int digits = 0; largest > 0 && digits < MOST_DIGITS; digits++) {
        double step = pow(10, floor(log10(largest * (1 + slack + EXACT))) - digits);
        size_t i = 0;
        while (i < count && is_whole(sorted[i] / step, slack * fabs(sorted[i]) / step))
            i++;
        if (i == count)
            return step;
    }
    return 0;
}

/*
 * Whether every value is a whole number of ticks, if the shortest time is TICKS of them. A rate has
 * been rounded again, to the digit PRINTED.
 */
static bool fits(const double *sorted, size_t count, int ticks, bool are_rates, double printed)
{
    for (size_t i = 0; i < count; i++) {
        double number = ticks * (are_rates ? sorted[count - 1] / sorted[i] : sorted[i] / sorted[0]);
        double slack = are_rates ? number * printed / sorted[i] : 0;
        if (!is_whole(number, slack <= MOST_SLACK ? slack : 0))
            return false;
    }
    return true;
}

/* The fewest ticks that the shortest time can be, or infinity. The values are not all the same. */
static double fewest_ticks(const double *sorted, size_t count, bool are_rates, double printed)
{
    /* Neighbours are at least a tick apart, which rules out most fine timings at once. */
    double least = 1;
    for (size_t i = 1; i < count; i++)
        if (sorted[i] > sorted[i - 1])
            least = fmax(least, sorted[0] / (sorted[i] - sorted[i - 1]) *
                                    (are_rates ? sorted[0] / sorted[count - 1] : 1));
    for (int ticks = (int)fmin(fmax(1, least / 2), MOST_TICKS); ticks < MOST_TICKS; ticks++)
        if (fits(sorted, count, ticks, are_rates, printed))
            return ticks;
    return INFINITY;
}

/*
 * The number of timer ticks behind a RATE that never varies. It can be found if the work was a
 * round amount. Otherwise a rate of few digits may repeat through rounding, while one of many
 * digits repeats only if the timer is very coarse, and counts as one tick.
 */
static double ticks_of_constant_rate(double rate, double printed)
{
    double time = 1 / rate, slack = printed / rate / 2;
    double ticks = round(time / last_digit(&time, 1, slack < 1.0 / MOST_TICKS ? slack : 0));
    if (ticks * ticks * slack <= MOST_SLACK || rate / printed < MOST_TICKS)
        return ticks;
    return 1;
}

Ticks ticks_find(const double *sorted, size_t count, bool are_rates)
{
    g_assert(count > 0);
    Ticks printed = {.step = last_digit(sorted, count, 0)};
    double least = sorted[0], greatest = sorted[count - 1], ticks = INFINITY;
    if (least <= 0)
        return printed;
    if (least < greatest)
        ticks = fewest_ticks(sorted, count, are_rates, printed.step);
    else if (are_rates)
        ticks = ticks_of_constant_rate(least, printed.step);
    if (isinf(ticks) || ticks * printed.step >= least)
        return printed;
    return (Ticks){.step = (are_rates ? 1 / greatest : least) / ticks, .is_inverse = are_rates};
}

double ticks_count(Ticks ticks, double value)
{
    g_assert(ticks.step > 0);
    return round((ticks.is_inverse ? 1 / value : value) / ticks.step);
}

double ticks_bias(const double *sorted, size_t count)
{
    g_assert(count > 0);
    /* With little noise, any mixture of two neighbours means that the truth lies midway. */
    if (sorted[count - 1] - sorted[0] > 1)
        return 0;
    return fabs(sample_mean(sorted, count) - (sorted[0] + 0.5));
}
