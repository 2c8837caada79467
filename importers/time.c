/* The reports of time: GNU's, plain and -v; bash's; POSIX's; BSD's; zsh's. */
#include "base/regex.h"
#include "base/text.h"
#include "importers/common/program.h"
#include "importers/importer.h"

#include <string.h>

#define SECONDS "\\d+[.,]\\d+"
#define CLOCK "(?:\\d+:){0,2}\\d+(?:[.,]\\d+)?"
#define SHELL "(real|user|sys)[ \\t]+((?:\\d+m ?)?" SECONDS "s|\\d+[.,]\\d\\d+)[ \\t]*$"
#define GNU "(" SECONDS ")user (" SECONDS ")system (" CLOCK ")elapsed"
#define ZSH "(?:(\\S.*?) +)?(" SECONDS ")s user (" SECONDS ")s system \\d+% cpu (" CLOCK ") total"
#define BSD "(" SECONDS ") real +(" SECONDS ") user +(" SECONDS ") sys"
#define VERBOSE "Command being timed: "

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return strstr(start, VERBOSE) ||
           ((strstr(start, "real") || strstr(start, "user")) &&
            regex_matches(start, "(?m)^[ \\t>]*" SHELL "|" GNU "|% cpu " CLOCK " total|" BSD));
}

/* The milliseconds in "1:02:03", "2m3.5s" or "3,5". */
static double read_clock(const char *text)
{
    g_autofree char *copy = g_strdelimit(g_strdelimit(g_strdup(text), ",", '.'), "m", ':');
    g_auto(GStrv) parts = g_strsplit(copy, ":", 3);
    double seconds = 0;
    for (GStrv part = parts; *part; part++)
        seconds = seconds * 60 + g_ascii_strtod(*part, NULL);
    return seconds * 1000;
}

/* GNU time tells of a failure before its figures, so a run that has none yet stays open. */
static gboolean end_timed(ProgramRun *run, GError **error)
{
    if (!program_has(run, "time") && !run->labels)
        return TRUE;
    return program_emit(run, error);
}

static void add_times(ProgramRun *run, const char *real, const char *user, const char *system,
                      int line)
{
    program_figure(run, HEADLINE_DURATION("time"), read_clock(real), line);
    program_figure(run, DURATION("user_time"), read_clock(user), line);
    program_figure(run, DURATION("system_time"), read_clock(system), line);
}

static void read_verbose(ProgramRun *run, const char *text, int line)
{
    const char *rest;
    g_auto(GStrv) elapsed =
        regex_groups(text, "^Elapsed \\(wall clock\\).*: (\\d+:\\d\\d(?::|[.,])\\d\\d)");
    if (elapsed)
        program_figure(run, HEADLINE_DURATION("time"), read_clock(elapsed[1]), line);
    else if ((rest = text_after(text, "User time (seconds): ")))
        program_figure(run, DURATION("user_time"), read_clock(rest), line);
    else if ((rest = text_after(text, "System time (seconds): ")))
        program_figure(run, DURATION("system_time"), read_clock(rest), line);
    else if ((rest = text_after(text, "Maximum resident set size (kbytes): ")))
        program_figure(run, (Metric){.name = "max_rss", .unit = "kB", .better = BETTER_NEITHER},
                       program_number(rest), line);
    else if (program_number(text_after(text, "Exit status: ")) > 0 && !run->failure)
        run->failure = text_intern_string(text_excerpt(text).text);
}

static gboolean read_one_liner(ProgramRun *run, const char *text, int line, GError **error)
{
    g_auto(GStrv) gnu = regex_groups(text, GNU);
    g_auto(GStrv) zsh = regex_groups(text, "^" ZSH);
    g_auto(GStrv) bsd = regex_groups(text, BSD);
    if (!gnu && !zsh && !bsd) {
        if (run->line)
            read_verbose(run, text, line);
        return TRUE;
    }
    if (!end_timed(run, error))
        return FALSE;
    if (gnu) {
        add_times(run, gnu[3], gnu[1], gnu[2], line);
    } else if (bsd) {
        add_times(run, bsd[1], bsd[2], bsd[3], line);
    } else {
        add_times(run, zsh[4], zsh[2], zsh[3], line);
        run->labels = labels_with(NULL, "script", *zsh[1] ? zsh[1] : NULL);
    }
    return TRUE;
}

static gboolean read_line(ProgramRun *run, const char *text, int line, GError **error)
{
    g_auto(GStrv) shell = regex_groups(text, "^" SHELL);
    const char *command = text_after(text, VERBOSE "\"");
    const char *failure = strstr(text, "Command exited with non-zero status");
    failure = failure ? failure : strstr(text, "Command terminated by signal");
    gboolean is_real = shell && *shell[1] == 'r';
    gboolean is_cut = !shell && text_after(text, "real\t");
    if ((command || failure || is_real || is_cut) && !end_timed(run, error))
        return FALSE;
    if (command || failure || is_cut)
        program_start(run, line);
    if (command)
        run->labels = labels_with(
            NULL, "script",
            text_intern_span(command, strlen(command) - g_str_has_suffix(command, "\"")));
    else if (failure)
        run->failure = text_intern_string(text_excerpt(failure).text);
    else if (is_real)
        program_figure(run, HEADLINE_DURATION("time"), read_clock(shell[2]), line);
    else if (shell && run->line)
        program_figure(run, DURATION(*shell[1] == 'u' ? "user_time" : "system_time"),
                       read_clock(shell[2]), line);
    else
        return read_one_liner(run, text, line, error);
    return TRUE;
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    return program_read(reader, sink, read_line, error);
}

const Importer time_importer = {.name = "time",
                                .probe = probe,
                                .parse = parse,
                                .is_program = TRUE,
                                .other_lines = "^(?-i:[A-Z])[\\w /()]+: [\\d?]+%?$|^\\d+inputs\\+",
                                .is_wrapper = TRUE};
