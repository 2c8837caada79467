#include "reports/document/figures.h"

#include "base/quantity.h"
#include "base/text.h"
#include "model/facts.h"

#include <math.h>
#include <string.h>

enum { SIGNIFICANT_DIGITS = 4, DIGITS_IN_SENTENCE = 3 };

/*
 * A change of LARGE_FACTOR or more is written as a factor. So is an interval of which one end
 * reaches HUGE_FACTOR.
 */
enum { LARGE_FACTOR = 3, HUGE_FACTOR = 10 };

/* PostgreSQL's own tools print fractions of a millisecond, so readers expect those. */
static DisplayUnit unit_of_duration(double milliseconds)
{
    static const struct {
        double from;
        DisplayUnit unit;
    } units[] = {{7.2e6, {"h", 3.6e6}}, {6e5, {"min", 6e4}},  {1e3, {"s", 1e3}},
                 {0.1, {"ms", 1}},      {1e-3, {"us", 1e-3}}, {0, {"ns", 1e-6}}};
    size_t i = 0;
    while (milliseconds < units[i].from)
        i++;
    return units[i].unit;
}

DisplayUnit display_unit(const Metric *metric, double smallest, gboolean all_whole)
{
    DisplayUnit unit = {.unit = metric->unit == metric->name ? "" : metric->unit, .divisor = 1};
    if (metric_is_duration(metric) && smallest > 0)
        unit = unit_of_duration(smallest);
    unit.decimals = all_whole && unit.divisor <= 1
                        ? 0
                        : MIN(number_decimals(smallest / unit.divisor, SIGNIFICANT_DIGITS), 9);
    return unit;
}

DisplayUnit display_unit_of_panel(const Panel *panel)
{
    double smallest = INFINITY;
    gboolean all_whole = TRUE;
    ARRAY_FOREACH(const Comparison, comparison, panel->comparisons) {
        const Side *sides[] = {comparison->baseline, comparison->candidate};
        for (int s = 0; s < 2; s++) {
            if (sides[s]->median != 0)
                smallest = fmin(smallest, fabs(sides[s]->median));
            all_whole = all_whole && sides[s]->median == round(sides[s]->median);
            for (guint i = 0; all_whole && i < side_count(sides[s]); i++)
                all_whole = sides[s]->sorted[i] == round(sides[s]->sorted[i]);
        }
    }
    return display_unit(panel->metric, isfinite(smallest) ? smallest : 0, all_whole);
}

NumberText display_value(DisplayUnit unit, double value)
{
    return number_fixed(value / unit.divisor, unit.decimals);
}

static NumberText with_suffix(NumberText number, const char *suffix)
{
    g_strlcat(number.text, suffix, sizeof number.text);
    return number;
}

static NumberText with_unit(double value, const char *unit)
{
    int decimals = value == round(value) ? 0 : number_decimals(value, DIGITS_IN_SENTENCE);
    return with_suffix(with_suffix(number_fixed(value, decimals), *unit ? " " : ""), unit);
}

NumberText display_figure(const Metric *metric, double value)
{
    double size = fabs(value);
    if (metric_is_duration(metric) && size > 0) {
        DisplayUnit unit = unit_of_duration(size);
        return with_unit(value / unit.divisor, unit.unit);
    }
    double bytes = size * quantity_size_ratio(metric->unit, "B");
    for (const char *const *unit = WORDS("TB", "GB", "MB", "kB"); bytes > 0 && *unit; unit++)
        if (bytes >= quantity_size_ratio(*unit, "B"))
            return with_unit(value * quantity_size_ratio(metric->unit, *unit), *unit);
    const char *unit = metric->unit == metric->name ? "" : metric->unit;
    if (size < 1e7 || size >= 1e12)
        return with_unit(value, unit);
    NumberText figure =
        size < 1e9 ? with_unit(value / 1e6, "million") : with_unit(value / 1e9, "billion");
    return with_suffix(with_suffix(figure, *unit ? " " : ""), unit);
}

/* The larger of two figures over the smaller. 0 where one is zero or they differ in sign. */
static double factor_of(double percent)
{
    double ratio = 1 + percent / 100;
    return ratio > 0 ? fmax(ratio, 1 / ratio) : 0;
}

gboolean display_is_factor(double percent)
{
    return factor_of(percent) >= LARGE_FACTOR;
}

static NumberText factor_digits(double percent)
{
    double factor = factor_of(percent);
    if (!(factor < 1e9))
        return (NumberText){"1e9+"};
    return number_fixed(factor, factor < 99.95);
}

static gboolean is_time(const Metric *metric)
{
    return metric && metric_is_duration(metric) && metric_true_direction(metric) == BETTER_LOWER;
}

static const char *way_of_factor(const Metric *metric, double percent)
{
    if (is_time(metric))
        return percent > 0 ? "slower" : "faster";
    return percent > 0 ? "higher" : "lower";
}

static NumberText as_factor(const Metric *metric, double percent, const char *times)
{
    return with_suffix(with_suffix(factor_digits(percent), times), way_of_factor(metric, percent));
}

NumberText display_change_in(const Metric *metric, double percent)
{
    if (isnan(percent))
        return (NumberText){""};
    if (display_is_factor(percent))
        return as_factor(metric, percent, "x ");
    return with_suffix(number_signed(percent, 1), "%");
}

NumberText display_size(double percent)
{
    if (display_is_factor(percent))
        return with_suffix(factor_digits(percent), "x");
    return with_suffix(number_fixed(fabs(percent), fabs(percent) < 9.95), "%");
}

const char *display_way(const Metric *metric, double percent)
{
    if (display_is_factor(percent))
        return way_of_factor(metric, percent);
    /* Half the time is not "50% faster". */
    if (is_time(metric) && !text_after(metric->name, "latency"))
        return percent > 0 ? "longer" : "shorter";
    return percent > 0 ? "higher" : "lower";
}

NumberText display_change_words(const Metric *metric, double percent)
{
    if (display_is_factor(percent))
        return as_factor(metric, percent, " times ");
    return with_suffix(with_suffix(display_size(percent), " "), display_way(metric, percent));
}

/* An interval is in factors if the change in its middle is, so that the two can be compared. */
gboolean display_interval_has_factors(double low, double high)
{
    double middle = 100 * (sqrt((1 + low / 100) * (1 + high / 100)) - 1);
    return display_is_factor(middle) || fmax(factor_of(low), factor_of(high)) >= HUGE_FACTOR;
}

static const char *join_factors(const Metric *metric, double low, double high, const char *to)
{
    if (low <= -100 || low * high <= 0)
        return text_intern("%s %s %s", display_change_in(metric, low).text, to,
                           display_change_in(metric, high).text);
    return text_intern("%sx %s %s", factor_digits(low > 0 ? low : high).text, to,
                       as_factor(metric, low > 0 ? high : low, "x ").text);
}

const char *display_interval_in(const Metric *metric, double low, double high)
{
    if (isnan(low))
        return NULL;
    if (display_interval_has_factors(low, high))
        return join_factors(metric, low, high, "..");
    return text_intern("%s .. %s", number_signed(low, 1).text, number_signed(high, 1).text);
}

const char *display_interval_words(const Metric *metric, double low, double high)
{
    if (display_interval_has_factors(low, high))
        return join_factors(metric, low, high, "to");
    return text_intern("%s%% to %s%%", number_signed(low, 1).text, number_signed(high, 1).text);
}

const char *display_panel_name(const Study *study, const Panel *panel)
{
    const char *name = metric_title(panel->metric);
    if (*panel->node)
        name = text_intern("%s on %s", name, panel->node);
    if (study->has_several_machines)
        name =
            text_intern("%s, machine %s", name, panel->machine ? panel->machine->name : "unknown");
    return name;
}

char *display_caption(const Study *study, const Panel *panel, const Labels *labels,
                      DisplayUnit unit)
{
    return g_strconcat(display_panel_name(study, panel), labels ? " with " : "",
                       labels_text(labels), *unit.unit ? ", in " : "", unit.unit, NULL);
}

const char *display_direction(const Metric *metric)
{
    if (metric->better == BETTER_HIGHER)
        return "higher is better";
    return metric->better == BETTER_LOWER ? "lower is better" : "neither way is better";
}

GPtrArray *display_varying_keys(const Panel *panel)
{
    GPtrArray *keys = g_ptr_array_new();
    ARRAY_FOREACH(const Comparison, comparison, panel->comparisons)
        LABELS_FOREACH(label, labels_except(comparison->subject.labels, panel->shared))
            array_add_once(keys, label.key);
    array_sort(keys, (GCompareFunc)strcmp);
    return keys;
}

const char *display_side(const Study *study, const char *side)
{
    const char *title =
        labels_get(study->revision->facts, text_intern(FACT_VARIANT_TITLE_PREFIX "%s", side));
    if (!text_is_empty(title))
        return title;
    if (array_length(study->options.by) < 2)
        return side;
    g_autoptr(GString) values = g_string_new(side);
    ARRAY_FOREACH(const char, key, study->options.by) {
        g_autofree char *prefix = g_strconcat(key_index ? "," : "", key, "=", NULL);
        g_string_replace(values, prefix, key_index ? "," : "", 1);
    }
    return text_intern_string(values->str);
}

Tone display_tone(Verdict verdict)
{
    static const Tone tones[VERDICT_COUNT] = {
        [VERDICT_INVALID] = TONE_BAD,      [VERDICT_REGRESSION] = TONE_BAD,
        [VERDICT_SUSPECT] = TONE_DOUBTFUL, [VERDICT_INCONCLUSIVE] = TONE_DOUBTFUL,
        [VERDICT_IMPROVEMENT] = TONE_GOOD, [VERDICT_NO_REGRESSION] = TONE_GOOD};
    return tones[verdict];
}

const char *display_interval_title(Criteria criteria)
{
    return text_intern("%s%% interval", number_exact(criteria.confidence).text);
}
