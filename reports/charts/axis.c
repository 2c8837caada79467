#include "reports/charts/axis.h"

#include <math.h>

enum { WIDEST_LINEAR_RANGE = 30, MOST_LINEAR_STEPS = 6 };

AxisRange axis_range(double least, double most)
{
    if (least > 0 && most / least > WIDEST_LINEAR_RANGE)
        return (AxisRange){least / 1.5, most * 1.5, TRUE};
    double room = most > least ? (most - least) / 15 : fmax(fabs(most) / 20, 1e-9) + (most == 0);
    return (AxisRange){least < 0 ? least - room : fmax(least - room, 0), most + room, FALSE};
}

double axis_share(AxisRange range, double value)
{
    double share = range.is_logarithmic
                       ? (log(value) - log(range.low)) / (log(range.high) - log(range.low))
                       : (value - range.low) / (range.high - range.low);
    return fmin(fmax(share, 0), 1);
}

static double largest_of(AxisRange range)
{
    return fmax(fabs(range.low), fabs(range.high));
}

gboolean axis_has_millions(AxisRange range)
{
    return largest_of(range) >= 1e6;
}

/* SIZE chooses the word, so that all the tics of a linear axis have the same. */
static void add_tic(AxisTics *tics, double value, double size)
{
    static const struct {
        double from;
        const char *word;
    } words[] = {{1e15, ""}, {1e12, " trillion"}, {1e9, " billion"}, {1e6, " million"}, {0, ""}};
    if (tics->count == AXIS_MOST_TICS)
        return;
    size_t i = 0;
    while (size < words[i].from)
        i++;
    NumberText *label = &tics->labels[tics->count];
    g_ascii_formatd(label->text, sizeof label->text, "%.10g",
                    *words[i].word ? value / words[i].from : value);
    g_strlcat(label->text, value != 0 ? words[i].word : "", sizeof label->text);
    tics->values[tics->count++] = value;
}

static void add_linear_tics(AxisTics *tics, AxisRange range)
{
    double least_step = (range.high - range.low) / MOST_LINEAR_STEPS;
    double step = pow(10, floor(log10(least_step))), ratio = least_step / step;
    step *= ratio > 5 ? 10 : ratio > 2 ? 5 : ratio > 1 ? 2 : 1;
    double first = ceil(range.low / step);
    for (int i = 0; i <= MOST_LINEAR_STEPS && (first + i) * step <= range.high; i++)
        add_tic(tics, (first + i) * step, largest_of(range));
}

static void add_logarithmic_tics(AxisTics *tics, AxisRange range)
{
    int first = (int)floor(log10(range.low)), last = (int)floor(log10(range.high));
    int most_factor = range.high / range.low <= AXIS_WIDEST_FINE_RANGE ? 3 : 1;
    for (int power = first; power <= last; power += 1 + (last - first) / AXIS_MOST_TICS)
        for (int factor = 1; factor <= most_factor; factor += 2) {
            double value = factor * pow(10, power);
            if (value >= range.low && value <= range.high)
                add_tic(tics, value, value);
        }
}

AxisTics axis_tics(AxisRange range)
{
    AxisTics tics = {0};
    if (isfinite(range.high - range.low) && range.high > range.low)
        (range.is_logarithmic ? add_logarithmic_tics : add_linear_tics)(&tics, range);
    return tics;
}
