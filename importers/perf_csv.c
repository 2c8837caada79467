/* What perf stat writes with -x: a line for each counter, and nothing that marks a report's end. */
#include "base/error.h"
#include "base/regex.h"
#include "base/text.h"
#include "importers/common/program.h"
#include "importers/importer.h"

#include <math.h>
#include <string.h>

enum { PART = 1, VALUE, SEPARATOR, UNIT, EVENT };

/* The manual puts the variance of -r after the running time and its share, but perf before. */
static const char counter_pattern[] =
    "(?m)^[ >]*+(?:(\\S.{0,60}?)[,;|\\t])??"
    "(\\d+(?:[.,]\\d+)?|<not (?:counted|supported)>)([,;|\\t])([A-Za-z]*)\\3"
    "([A-Za-z][\\w.:-]*(?:/[^/\\s]*/\\w*)?)\\3(?:[\\d.,]+%\\3)?"
    "\\d+\\3\\d{1,3}[.,]\\d\\d(?:\\3.*\\3|\\3.*%$|$)";

/* A table could have such columns, so there must be something that only perf would write. */
static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return strpbrk(start, ",;|\t") &&
           regex_matches(
               start,
               "(?m)^# started on |\\d([,;|\\t])(?:\\1|msec\\1|ns\\1)"
               "(?:\\w+/)?(?:task-clock|cpu-clock|duration_time|(?:cpu-)?cycles|instructions|"
               "branch|cache-|cs\\b|context-switches|page-faults|\\w+-\\w*-?(?:load|store))") &&
           regex_matches(start, counter_pattern);
}

/* The metrics have the names and units that they have in the ordinary report. */
static Metric counter_metric(const char *event, const char *unit, double *value)
{
    if (text_equal(unit, "ns") || (!*unit && strstr(event, "-clock") && *value == floor(*value)))
        *value /= 1e6;
    if (g_str_has_prefix(event, "duration_time"))
        return HEADLINE_DURATION("time");
    if (text_equal(unit, "ns") || text_equal(unit, "msec") || strstr(event, "-clock"))
        return DURATION(text_intern_string(event));
    return (Metric){.name = text_intern_string(event), .unit = text_intern_string(unit)};
}

static gboolean end_report(ProgramRun *run, GError **error)
{
    program_ensure_headline(run);
    return program_emit(run, error);
}

static gboolean read_line(ProgramRun *run, const char *text, int line, GError **error)
{
    if (text_after(text, "# started on "))
        return end_report(run, error);
    g_auto(GStrv) fields = regex_groups(text, counter_pattern);
    if (!fields && text_says(text, "^\\d[\\d.,]*([,;|\\t])\\w*\\1[a-z]"))
        results_notice(run->sink->results, "%s:%d: this counter cannot be read, and is left out",
                       run->sink->source->name, line);
    if (!fields || *fields[VALUE] == '<')
        return TRUE;
    if (*fields[PART]) {
        sink_error(run->sink, error, line,
                   "this counter is for \"%s\" alone, and a part of a run is not a run",
                   text_excerpt(fields[PART]).text);
        return error_hint(error, "Run perf stat without -I, -A and the --per options.");
    }
    double value = program_number(fields[VALUE]);
    Metric metric = counter_metric(fields[EVENT], fields[UNIT], &value);
    if (program_has(run, metric.name) && !end_report(run, error))
        return FALSE;
    program_figure(run, metric, value, line);
    return TRUE;
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    g_auto(ProgramRun) run = {.sink = sink};
    if (!program_read_lines(reader, &run, read_line, error))
        return FALSE;
    return end_report(&run, error);
}

const Importer perf_csv_importer = {.name = "perf-stat-csv",
                                    .probe = probe,
                                    .parse = parse,
                                    .is_program = TRUE,
                                    .is_wrapper = TRUE};
