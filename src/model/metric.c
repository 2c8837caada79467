#include "model/metric.h"

#include "base/quantity.h"
#include "base/text.h"
#include "model/measure.h"

static const char *const rates[] = {"tps", "qps", "nopm", "tpm", "tpmc", "rps", "iops", NULL};

static const char *const durations[] = {
    "time",        "latency", "latency_p50",   "latency_p95",    "latency_p99", "latency_p999",
    "latency_max", "catchup", "planning_time", "execution_time", "duration",    "elapsed",
    "runtime",     NULL};

/*
 * For a UNIT that is no plain unit of time. With a rate's unit the name is read too, since it may
 * say what is counted: "errors" in "ops/s" are better when lower.
 */
static Better direction_of(const char *name, const char *unit)
{
    Measure by_name = measure_of(name), by_unit = measure_of(unit);
    if (by_unit.kind == MEASURE_RATE)
        return measure_of(text_intern("%s %s", name, unit)).better;
    if (by_unit.kind == MEASURE_TIME)
        return by_name.kind == MEASURE_RATE ? BETTER_UNSTATED : BETTER_LOWER;
    if (text_find_word(name, durations) >= 0)
        return BETTER_LOWER;
    /* A time's name beside another unit, as with "idle_time" in %, is no time. */
    return by_name.kind == MEASURE_RATE || !*unit ? by_name.better : BETTER_UNSTATED;
}

Metric metric_from_user(const char *name, const char *unit, double *scale)
{
    int rate = text_find_word(name, rates), duration = text_find_word(name, durations);
    const char *usual = duration >= 0 ? durations[duration] : name;
    Measure by_name = measure_of(name);
    /*
     * A rate cannot be in a unit of time. Such a unit is its denominator, or was meant for other
     * columns, so it is dropped.
     */
    if (!unit || (by_name.ends_as_rate && quantity_time_unit(unit) > 0))
        unit = "";
    Metric metric = {.name = text_intern_string(rate >= 0 ? rates[rate] : usual),
                     .unit = text_intern_string(unit),
                     .primary = TRUE};
    double milliseconds = quantity_time_unit(unit);
    *scale = milliseconds > 0 ? milliseconds : 1;
    if (milliseconds > 0) {
        metric.unit = text_intern_string("ms");
        metric.better = by_name.kind == MEASURE_RATE ? BETTER_UNSTATED : BETTER_LOWER;
    } else if (rate >= 0 && (!*unit || g_ascii_strcasecmp(unit, name) == 0)) {
        metric.unit = metric.name;
        metric.better = BETTER_HIGHER;
    } else {
        metric.better = direction_of(metric.name, metric.unit);
    }
    return metric;
}

Better metric_true_direction(const Metric *metric)
{
    if (!metric_is_duration(metric) || metric->better != BETTER_LOWER)
        return metric->better;
    Measure by_name = measure_of(metric->name);
    if (!by_name.ends_as_rate && g_str_has_suffix(metric->name, "per"))
        by_name = measure_of(text_intern("%s s", metric->name));
    return by_name.ends_as_rate ? by_name.better : metric->better;
}

gboolean metric_is_well_known(const char *name)
{
    return text_find_word(name, rates) >= 0 || text_find_word(name, durations) >= 0;
}

gboolean metric_is_duration(const Metric *metric)
{
    return text_equal(metric->unit, "ms");
}

gboolean metric_is_rate(const Metric *metric)
{
    return measure_of(metric->unit).kind == MEASURE_RATE ||
           (measure_of(metric->name).kind == MEASURE_RATE && !metric_is_duration(metric));
}

gboolean metric_is_timed(const Metric *metric)
{
    return metric_is_duration(metric) || metric_is_well_known(metric->name) ||
           metric_is_rate(metric);
}

const char *metric_title(const Metric *metric)
{
    if (metric->title)
        return metric->title;
    if (text_find_word(metric->name, rates) < 0)
        return metric->name;
    g_autofree char *capitals = g_ascii_strup(metric->name, -1);
    return text_intern_string(capitals);
}
