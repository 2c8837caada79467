/* The manual page, in roff. */
#include "cli/help.h"
#include "manual/manual.h"

static const char OPENING[] =
    ".TH PGVERDICT 1 \"\" \"pgverdict " PGVERDICT_VERSION "\" \"User Commands\"\n"
    ".nh\n.ad l\n"
    ".SH NAME\npgverdict \\- tell whether a PostgreSQL patch is slower\n"
    ".SH SYNOPSIS\n.B pgverdict\n.I COMMAND\n.RI [ OPTION ...]\n"
    ".SH DESCRIPTION\n"
    "pgverdict runs an experiment or reads its logs, keeps the results in SQLite, computes "
    "medians, intervals and verdicts, and writes the report. Results go to standard output, and "
    "progress and warnings to standard error.\n"
    ".SH COMMANDS\n";

static const char CLOSING[] =
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nDone.\n"
    ".TP\n.B 1\nA verdict named in \\-\\-fail\\-on occurred.\n"
    ".TP\n.B 2\nWrong usage or unusable input, which includes having nothing to compare.\n"
    ".TP\n.B 3\nA run, a build or the system failed.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B PGVERDICT_DB\nThe database, unless \\-\\-db names one.\n"
    ".TP\n.B PGVERDICT_BUILD_CACHE\nWhere builds are kept, unless \\-\\-build\\-cache says.\n"
    ".TP\n.B NO_COLOR\nTurns colour off.\n"
    ".SH SEE ALSO\n.BR pgbench (1).\n"
    "The manual is installed in share/doc/pgverdict, and starts at docs/README.md.\n";

/* Each line of TEXT after PREFIX, and followed by REQUEST. */
static void append_lines(GString *out, const char *prefix, const char *text, const char *request)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(GString) escaped = g_string_append(g_string_new(prefix), *line);
        /* troff would make typographic marks of these, which no shell takes. */
        const char *replacements[][2] = {
            {"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"~", "\\(ti"}};
        for (size_t i = 0; i < G_N_ELEMENTS(replacements); i++)
            g_string_replace(escaped, replacements[i][0], replacements[i][1], 0);
        g_string_append_printf(out, "\\&%s\n%s", escaped->str, line[1] ? request : "");
    }
}

static void append_command(GString *out, const Command *command)
{
    g_string_append_printf(out, ".SS %s\n", command->name);
    g_autofree char *prefix = g_strdup_printf("pgverdict %s ", command->name);
    append_lines(out, prefix, command->usage, ".br\n");
    append_lines(g_string_append(out, ".PP\n"), "", command->description, ".PP\n");
    g_autoptr(GPtrArray) options = command_options(command);
    ARRAY_FOREACH(const Option, option, options) {
        g_autofree char *form = help_option_form(option);
        append_lines(g_string_append(out, ".TP\n.B "), "", form, "");
        append_lines(out, "", option->help, "");
    }
    append_lines(g_string_append(out, ".TP\nExamples:\n"), "pgverdict ", command->examples,
                 ".br\n");
}

void manual_write_page(GString *out)
{
    g_string_append(out, OPENING);
    for (const Command *const *command = commands; *command; command++)
        append_command(out, *command);
    g_string_append(out, CLOSING);
}
