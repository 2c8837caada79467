#include "analysis/group/warmup.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>

/* pgbench prints its times to a tenth of a second. */
#define SLACK 0.11

static const Point *point_at(const Series *series, guint index)
{
    return &g_array_index(series->points, Point, index);
}

/* A point stands for the time since the one before it. */
static double start_of(const Series *series, guint index)
{
    return index ? point_at(series, index - 1)->seconds : 0;
}

static guint first_kept(const Series *series, double seconds)
{
    guint index = 0;
    while (index < series->points->len && start_of(series, index) + SLACK < seconds)
        index++;
    return index;
}

/*
 * The mean of SERIES after SECONDS, weighted by time, or with RATES by transactions, as a latency
 * needs. NaN if nothing is left.
 */
static double mean_after(const Series *series, const Series *rates, double seconds)
{
    double sum = 0, total = 0;
    for (guint i = first_kept(series, seconds), k = 0; i < series->points->len; i++) {
        const Point *point = point_at(series, i);
        double weight = point->seconds - start_of(series, i);
        if (rates) {
            while (k + 1 < rates->points->len && point_at(rates, k)->seconds < point->seconds)
                k++;
            weight = point_at(rates, k)->value * (point_at(rates, k)->seconds - start_of(rates, k));
        }
        sum += weight * point->value;
        total += weight;
    }
    return total > 0 ? sum / total : NAN;
}

static gboolean is_recomputed(const Figure *figure)
{
    return text_equal(figure->metric->name, "tps") || text_equal(figure->metric->name, "latency");
}

static double recompute(const Run *run, const Figure *figure, double seconds)
{
    const Series *series = run_series(run, figure->metric->name, figure->node),
                 *rates = run_series(run, "tps", figure->node);
    if (!series || !rates || rates->points->len == 0)
        return NAN;
    return mean_after(series, series == rates ? NULL : rates, seconds);
}

gboolean warmup_check(const Results *results, double seconds, GError **error)
{
    gboolean applies = FALSE;
    ARRAY_FOREACH(const Run, run, results->runs)
        FIGURES_FOREACH(figure, run) {
            if (!run_is_ok(run) || !is_recomputed(figure))
                continue;
            applies = TRUE;
            if (!isnan(recompute(run, figure, seconds)))
                continue;
            error_input(error, "cannot skip the warm-up: %s of %s has no %s series past %s s",
                        run_title(run), run->variant->name, figure->metric->name,
                        number_exact(seconds).text);
            return error_hint(error, "Run pgbench with --progress, skip less, or exclude the run.");
        }
    return applies || error_input(error, "cannot skip the warm-up: no run has a tps or a latency");
}

void warmup_skip(Results *results, double seconds)
{
    ARRAY_FOREACH(Run, run, results->runs) {
        for (Figure *figure = run->figures; figure; figure = figure->next) {
            double value = is_recomputed(figure) ? recompute(run, figure, seconds) : NAN;
            if (!isnan(value))
                figure->value = value;
        }
        ARRAY_FOREACH(const Series, series, run_details(run)->series)
            g_array_remove_range(series->points, 0, first_kept(series, seconds));
    }
}
