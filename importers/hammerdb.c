/* HammerDB's log of timed TPROC-C tests. */
#include "base/regex.h"
#include "base/text.h"
#include "importers/common/program.h"
#include "importers/importer.h"

#include <string.h>

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return strstr(start, "TEST RESULT : System achieved") ||
           (strstr(start, "Vuser 1:") && strstr(start, "Beginning rampup time"));
}

/* Version 3 gives TPM first, and version 4 NOPM. */
static void read_result(ProgramRun *run, const char *text, int line)
{
    g_auto(GStrv) nopm = regex_groups(text, " (\\d+) NOPM");
    g_auto(GStrv) tpm = regex_groups(text, " (\\d+) (?:(?!NOPM)\\S+ ){0,3}TPM");
    program_start(run, line);
    if (nopm)
        program_figure(run, HEADLINE_RATE("nopm"), program_number(nopm[1]), line);
    /* HammerDB counts new orders in the database, and finds none if the test did not run. */
    if (nopm && program_number(nopm[1]) == 0)
        run->failure = "HammerDB counted 0 NOPM";
    if (tpm)
        program_figure(run, (Metric){.name = "tpm", .unit = "tpm", .better = BETTER_HIGHER},
                       program_number(tpm[1]), line);
}

static gboolean read_line(ProgramRun *run, const char *text, int line, GError **error)
{
    g_auto(GStrv) setting = regex_groups(
        text, "(\\d+) (?:Active )?Virtual Users configured|Timing test period of (\\d+) in");
    gboolean begins = strstr(text, "Beginning rampup time") != NULL;
    gboolean is_result = strstr(text, "TEST RESULT") != NULL;
    if ((begins || ((setting || is_result) && program_has(run, "nopm"))) &&
        !program_emit(run, error))
        return FALSE;
    if (begins || setting)
        program_start(run, line);
    if (setting && *setting[1])
        run->parameters = labels_with(run->parameters, "virtual_users", setting[1]);
    else if (setting)
        run->parameters = labels_with(run->parameters, "seconds",
                                      text_intern("%.0f", 60 * program_number(setting[2])));
    else if (is_result)
        read_result(run, text, line);
    else if (run->line && strstr(text, "FINISHED FAILED"))
        run->failure = "a virtual user failed";
    else if (strstr(text, "ALL VIRTUAL USERS COMPLETE"))
        return program_emit(run, error);
    return TRUE;
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    return program_read(reader, sink, read_line, error);
}

const Importer hammerdb_importer = {.name = "hammerdb",
                                    .probe = probe,
                                    .parse = parse,
                                    .is_program = TRUE,
                                    .other_lines = HAMMERDB_LINES};
