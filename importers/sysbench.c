/* sysbench's summary and progress lines, from 0.4 on. */
#include "base/regex.h"
#include "base/text.h"
#include "importers/common/program.h"
#include "importers/common/scan.h"
#include "importers/importer.h"

#include <string.h>

/* The closing words show that the line is whole. */
#define RATE "(transactions:|events per second:) +(?:\\d+ +\\(([\\d.,]+) per sec|(\\d+[.,]\\d\\d))"
#define PROGRESS "\\[ *([\\d.]+)s *\\] (?:thds|threads): (\\d+),? (?:tps|eps): (-?[\\d.]*\\d),? "

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return (strstr(start, " per sec") || strstr(start, "ps: ") ||
            strstr(start, "Threads started!")) &&
           regex_matches(start, RATE "|" PROGRESS "|Threads started!");
}

static gboolean read_progress(ProgramRun *run, GStrv groups, int line, GError **error)
{
    Point point = {program_number(groups[1]), program_number(groups[3])};
    gboolean restarts =
        run->line && run->rates->len &&
        point.seconds < g_array_index(run->rates, Point, run->rates->len - 1).seconds;
    if ((restarts || program_has(run, "tps")) && !program_emit(run, error))
        return FALSE;
    program_start(run, line);
    if (!labels_get(run->parameters, "threads"))
        run->parameters = labels_with(run->parameters, "threads", groups[2]);
    program_rate(run, point, line);
    return TRUE;
}

static void read_latency(ProgramRun *run, const char *text, int line)
{
    g_auto(GStrv) groups = regex_groups(
        text,
        "^(?:(avg)|(max)|(?:approx\\. +)?(\\d+)(?:th)? percentile): +(\\d+[.,]\\d\\d)(?:ms)?$");
    if (!groups)
        return;
    const char *name = *groups[1] ? "latency" : "latency_max";
    if (*groups[3])
        name = text_intern("latency_p%s", groups[3]);
    /* A percentile of zero means that sysbench did not measure it. */
    if (!*groups[3] || program_number(groups[4]) > 0)
        program_figure(run, DURATION(name), program_number(groups[4]), line);
}

static gboolean read_line(ProgramRun *run, const char *text, int line, GError **error)
{
    g_auto(GStrv) progress = regex_groups(text, PROGRESS);
    if (progress)
        return read_progress(run, progress, line, error);
    g_auto(GStrv) rate = regex_groups(text, RATE);
    const char *threads = text_after(text, "Number of threads: ");
    if ((threads || (rate && program_has(run, "tps"))) && !program_emit(run, error))
        return FALSE;
    if (threads) {
        run->parameters = labels_with(NULL, "threads", scan_trimmed(threads));
    } else if (rate) {
        program_figure(run, HEADLINE_RATE("tps"), program_number(rate[*rate[2] ? 2 : 3]), line);
    } else if (text_after(text, "Threads started!")) {
        program_start(run, line);
    } else if (text_after(text, "FATAL:") && run->line && !program_has(run, "tps")) {
        if (!run->failure)
            run->failure = text_intern_string(text_excerpt(text).text);
    } else if (text_after(text, "queries:") && strstr(text, "per sec") && run->line) {
        program_figure(run, (Metric){.name = "qps", .unit = "qps", .better = BETTER_HIGHER},
                       program_number(text_after_first(text, "(")), line);
    } else if (text_after(text, "ignored errors:") && run->line) {
        program_figure(run, COUNT("errors"), program_number(text_after_first(text, ":")), line);
    } else if (text_after(text, "Total operations:") && strstr(text, "per second")) {
        program_figure(run, HEADLINE_RATE("tps"), program_number(text_after_first(text, "(")),
                       line);
    } else if (run->line) {
        read_latency(run, text, line);
    }
    return TRUE;
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    return program_read(reader, sink, read_line, error);
}

const Importer sysbench_importer = {
    .name = "sysbench",
    .probe = probe,
    .parse = parse,
    .is_program = TRUE,
    .other_lines = "^(?:sysbench \\d|Running the test with|Initializing |Doing OLTP|Using |"
                   "(?:[\\w-]+ statistics|OLTP test statistics|queries performed|Test execution "
                   "summary|response time|Throughput|"
                   "CPU speed|File operations|Latency \\(\\w+\\)|Threads fairness):$|[\\w /()-]+: "
                   "{2,}\\d|Number of threads: |Report intermediate)"};
