#include "model/metric.h"

#include "base/quantity.h"
#include "base/text.h"

#include <string.h>

static const char *const rates[] = {"tps", "qps", "nopm", "tpm", "tpmc", "rps", "iops", NULL};

static const char *const durations[] = {
    "time",        "latency", "latency_p50",   "latency_p95",    "latency_p99", "latency_p999",
    "latency_max", "catchup", "planning_time", "execution_time", "duration",    "elapsed",
    "runtime",     NULL};

static gboolean is_rate_unit(const char *unit)
{
    const char *per = strrchr(unit, '/');
    return text_find_word(unit, rates) >= 0 || (per && quantity_time_unit(per + 1) > 0);
}

Metric metric_from_user(const char *name, const char *unit, double *scale)
{
    int rate = text_find_word(name, rates), duration = text_find_word(name, durations);
    const char *usual = duration >= 0 ? durations[duration] : name;
    Metric metric = {.name = text_intern_string(rate >= 0 ? rates[rate] : usual),
                     .unit = text_intern_string(unit ? unit : ""),
                     .primary = TRUE};
    double milliseconds = quantity_time_unit(metric.unit);
    *scale = milliseconds > 0 ? milliseconds : 1;
    if (milliseconds > 0) {
        metric.unit = text_intern_string("ms");
        metric.better = BETTER_LOWER;
    } else if (rate >= 0 && (!*metric.unit || g_ascii_strcasecmp(metric.unit, name) == 0)) {
        metric.unit = metric.name;
        metric.better = BETTER_HIGHER;
    } else if (rate >= 0 || is_rate_unit(metric.unit)) {
        metric.better = BETTER_HIGHER;
    } else if (duration >= 0) {
        metric.better = BETTER_LOWER;
    }
    return metric;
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
    return text_find_word(metric->name, rates) >= 0 || is_rate_unit(metric->unit);
}

gboolean metric_is_timed(const Metric *metric)
{
    return metric_is_duration(metric) || metric_is_well_known(metric->name) ||
           metric_is_rate(metric);
}

const char *metric_title(const Metric *metric)
{
    if (text_find_word(metric->name, rates) < 0)
        return metric->name;
    g_autofree char *capitals = g_ascii_strup(metric->name, -1);
    return text_intern_string(capitals);
}

const char *better_name(Better better)
{
    if (better == BETTER_HIGHER)
        return "higher";
    return better == BETTER_LOWER ? "lower" : "neither";
}

gboolean better_parse(const char *text, Better *better)
{
    int index = text_find_word(text, WORDS("neither", "higher", "lower"));
    if (index >= 0)
        *better = BETTER_NEITHER + index;
    return index >= 0;
}
