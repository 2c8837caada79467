/* The report of perf stat. With -r it gives only means, which make one run. */
#include "base/regex.h"
#include "base/text.h"
#include "importers/common/program.h"
#include "importers/importer.h"

#include <math.h>
#include <string.h>

#define HEADING "Performance counter stats for "

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return strstr(start, HEADING) || strstr(start, " seconds time elapsed");
}

/*
 * Reads a number with grouped digits in any locale. perf gives a count no decimals, and only
 * seconds may have three, so elsewhere a mark before three digits groups them.
 */
static double read_grouped(const char *text, gboolean is_seconds)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (; *text; text++) {
        size_t digits = strspn(text + 1, "0123456789");
        if (g_ascii_isdigit(*text))
            g_string_append_c(plain, *text);
        else if (strchr(".,", *text) && !text[1 + digits] && (is_seconds || digits != 3))
            g_string_append_c(plain, '.');
    }
    return g_ascii_strtod(plain->str, NULL);
}

static void read_counter(ProgramRun *run, const char *text, int line)
{
    g_auto(GStrv) groups =
        regex_groups(text, "^(\\d(?:[.,'’\\x{202f} ]?\\d)*) +(?:\\+- [\\d.,]+ +)?"
                           "(?:seconds (time elapsed|user|sys)|(?:(msec|Joules|MiB|ns) "
                           "+)?([A-Za-z]\\S*)( \\(msec\\))?(?: +[#(\\[]|$))");
    if (!groups)
        return;
    double value = read_grouped(groups[1], *groups[2]);
    const char *event = text_intern_string(groups[4]);
    if (*groups[2] == 't')
        program_figure(run, HEADLINE_DURATION("time"), 1000 * value, line);
    else if (*groups[2])
        program_figure(run, DURATION(*groups[2] == 'u' ? "user_time" : "system_time"), 1000 * value,
                       line);
    else if (program_has(run, "time") || !run->line || text_equal(event, "seconds"))
        return; /* the counters come first, so this is other output */
    else if (*groups[3] == 'm' || *groups[5] || *groups[3] == 'n')
        program_figure(run, DURATION(event), *groups[3] == 'n' ? value / 1e6 : value, line);
    else if (strstr(event, "-clock")) /* without a unit: ms with decimals, or else ns */
        program_figure(run, DURATION(event), value == floor(value) ? value / 1e6 : value, line);
    else
        program_figure(run,
                       (Metric){.name = event,
                                .unit = text_intern_string(groups[3]),
                                .better = BETTER_NEITHER},
                       value, line);
}

static gboolean read_line(ProgramRun *run, const char *text, int line, GError **error)
{
    g_auto(GStrv) heading = regex_groups(text, HEADING "'?(.*?)'?(?: \\((\\d+) runs\\))?:?$");
    gboolean repeats = strstr(text, "seconds time elapsed") && program_has(run, "time");
    if ((heading || repeats) && !program_emit(run, error))
        return FALSE;
    if (!heading) {
        read_counter(run, text, line);
        return TRUE;
    }
    program_start(run, line);
    run->labels = labels_with(NULL, "script", heading[1]);
    run->parameters = labels_with(NULL, "repeat", *heading[2] ? heading[2] : NULL);
    return TRUE;
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    return program_read(reader, sink, read_line, error);
}

const Importer perf_stat_importer = {.name = "perf-stat",
                                     .probe = probe,
                                     .parse = parse,
                                     .is_program = TRUE,
                                     .other_lines = "^<not |^# +\\d|^# started on ",
                                     .is_wrapper = TRUE};
