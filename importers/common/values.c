#include "importers/common/values.h"

#include "base/error.h"
#include "base/quantity.h"
#include "base/text.h"
#include "model/measure.h"

#include <string.h>

enum { SURE_POINT, SURE_COMMA, MAYBE_POINT, MAYBE_COMMA };

void decimal_mark_observe(DecimalMark *mark, const char *text, int line)
{
    int kind = g_bit_nth_lsf(quantity_mark_evidence(text), -1);
    if (kind >= 0 && !mark->seen[kind].text) {
        mark->seen[kind].text = text_intern_string(text_excerpt(text).text);
        mark->seen[kind].line = line;
    }
}

void decimal_mark_observe_metric(DecimalMark *mark, const char *text, const char *metric)
{
    if (mark->seen[SURE_POINT].text)
        return;
    if (strlen(text) == strlen("980") && !text[strspn(text, G_CSET_DIGITS)])
        mark->whole_metric = text_intern_string(metric);
    else if (quantity_mark_evidence(text) == MARK_MAYBE_POINT &&
             g_ascii_isdigit(text[strlen(text) - 1]))
        mark->pointed_metric = text_intern_string(metric);
    mark->may_group_by_point |= mark->whole_metric && mark->whole_metric == mark->pointed_metric;
}

gboolean decimal_mark_settle(DecimalMark *mark, const Sink *sink, char delimiter, GError **error)
{
    if ((mark->mark = sink->options->decimal_mark))
        return TRUE;
    if (mark->seen[SURE_POINT].text && mark->seen[SURE_COMMA].text) {
        sink_error(sink, error, mark->seen[SURE_COMMA].line,
                   "\"%s\" has a decimal comma, but \"%s\" on line %d has a decimal point",
                   mark->seen[SURE_COMMA].text, mark->seen[SURE_POINT].text,
                   mark->seen[SURE_POINT].line);
        return error_hint(error, "Use one decimal mark throughout the table.");
    }
    mark->mark = mark->seen[SURE_COMMA].text ? ',' : '.';
    if (mark->seen[SURE_POINT].text || mark->seen[SURE_COMMA].text)
        return TRUE;

    /* Spreadsheets use semicolons where the comma is the decimal mark, and points then group. */
    int doubtful = mark->seen[MAYBE_COMMA].text ? MAYBE_COMMA : MAYBE_POINT;
    if (!mark->seen[doubtful].text ||
        (doubtful == MAYBE_POINT && delimiter != ';' && !mark->may_group_by_point))
        return TRUE;
    sink_error(sink, error, mark->seen[doubtful].line,
               "\"%s\" could have a decimal mark or a thousands separator",
               mark->seen[doubtful].text);
    return error_hint(error, "Say which is the decimal mark, with --decimal point or "
                             "--decimal comma.");
}

gboolean value_is_missing(const char *text)
{
    return !g_ascii_isdigit(*text) &&
           text_find_word(text, WORDS("", "-", "--", "---", "–", "—", "?", "na", "n/a", "n.a.",
                                      "#n/a", "(n/a)", "nan", "null", "none", "\\N")) >= 0;
}

gboolean value_is_summary_word(const char *text)
{
    static GRegex *regex;
    text_regex(&regex, "(?i)^\\W*(?:median|med|mean|avg|average|geomean|min|minimum|max|maximum|"
                       "stdd?ev|std\\.? ?dev|sd|cv|variance|total|sum|regression|improvement|"
                       "degradation|reduction|loss|drop|change|diff|difference|delta|ratio|speed-?"
                       "up|gain|overhead)"
                       "(?:\\W*|\\s*\\(.*\\)\\W*)$");
    gboolean is_numbered = g_ascii_isdigit(text[strcspn(text, G_CSET_DIGITS "(")]);
    return *text && !is_numbered && g_regex_match(regex, text, 0, NULL);
}

/*
 * Fails if a metric changes its unit or its direction. With two units, its figures would not be
 * compared, or would be compared on the wrong scale.
 */
static gboolean check_agrees(const Sink *sink, const Metric *known, Metric metric, TypedValue value,
                             GError **error)
{
    if (known->unit != metric.unit) {
        sink_error(sink, error, value.line,
                   "\"%s\" gives metric \"%s\" %s%s, but before it had %s%s",
                   text_excerpt(value.text).text, metric.name, *metric.unit ? "in " : "no unit",
                   metric.unit, *known->unit ? "the unit " : "none", known->unit);
        return error_hint(error, "Give plain numbers their unit, in a unit column or with --unit.");
    }
    if (value.better && known->better && known->better != value.better)
        return sink_error(sink, error, value.line, "metric \"%s\" is better %s here, but %s before",
                          metric.name, better_name(value.better), better_name(known->better));
    return TRUE;
}

gboolean value_record(Sink *sink, Run *run, TypedValue value, char mark, GError **error)
{
    Quantity quantity = quantity_parse(value.text, mark);
    if (quantity.problem)
        return sink_error(sink, error, value.line, "could not read \"%s\": %s",
                          text_excerpt(value.text).text, quantity.problem);

    const char *unit = value.unit ? value.unit : sink->options->unit;
    /* Where the unit is said to be "K", 12K is twelve of them. */
    if (quantity.multiple > 0 && !*quantity.unit && unit &&
        g_ascii_strcasecmp(value.text + strspn(value.text, G_CSET_DIGITS "+-., "), unit) == 0)
        quantity.value /= quantity.multiple;
    if (unit && quantity_size_ratio(quantity.unit, unit) > 0) {
        quantity.value *= quantity_size_ratio(quantity.unit, unit);
        quantity.unit = "";
    }
    gboolean contradicts = quantity.is_duration
                               ? value.unit && quantity_time_unit(value.unit) == 0
                               : *quantity.unit && unit && g_ascii_strcasecmp(quantity.unit, unit);
    if (contradicts)
        return sink_error(sink, error, value.line, "\"%s\" is not in the unit \"%s\"",
                          text_excerpt(value.text).text, unit);
    /* One letter may be a multiple, as in 12G, or a slip for a digit. */
    if (g_ascii_isalpha(*quantity.unit) && !quantity.unit[1] && !unit)
        return sink_error(
            sink, error, value.line,
            "could not read \"%s\": write the number out, or give its unit with --unit",
            text_excerpt(value.text).text);
    if (quantity.is_duration || *quantity.unit)
        unit = quantity.is_duration ? "ms" : quantity.unit;

    const char *name = value.metric ? value.metric : sink->options->metric;
    if (!name && unit && quantity_time_unit(unit) > 0)
        name = "time";
    else if (!name && unit && metric_is_well_known(unit))
        name = unit;
    double scale;
    Metric metric = metric_from_user(name ? name : "value", unit, &scale);
    if (quantity.is_duration && measure_of(metric.name).ends_as_rate)
        return sink_error(sink, error, value.line, "\"%s\" is a duration, but %s is a rate",
                          text_excerpt(value.text).text, metric.name);
    if (value.better)
        metric.better = value.better;
    const Metric *known = results_metric_named(sink->results, metric.name);
    if (known && quantity_size_ratio(metric.unit, known->unit) > 0) {
        scale = quantity_size_ratio(metric.unit, known->unit);
        metric.unit = known->unit;
    }
    /*
     * A run folder is exempt: it must import beside others just as it did alone, when it was first
     * stored.
     */
    if (known && !sink->place.run && !check_agrees(sink, known, metric, value, error))
        return FALSE;
    return sink_figure(sink, run, sink_metric(sink, metric), quantity.value * scale, value.line,
                       error);
}
