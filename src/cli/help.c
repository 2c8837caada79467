#include "cli/help.h"

#include "base/text.h"

enum { HELP_WIDTH = 80, OPTION_COLUMN = 28 };

void help_overview(GString *out)
{
    g_string_append(
        out, "pgverdict turns PostgreSQL benchmark runs into honest verdicts.\n\n"
             "Usage:\n  pgverdict COMMAND [OPTION...]\n  pgverdict --version\n\nCommands:\n");
    for (const Command *const *command = commands; *command; command++)
        g_string_append_printf(out, "  %-9s %s\n", (*command)->name, (*command)->summary);
    g_string_append(out, "\nExample:\n  pgverdict compare head_*.log patched_*.log\n\n"
                         "\"pgverdict COMMAND --help\" tells more.\n");
}

char *help_option_form(const Option *option)
{
    g_autofree char *words = g_strjoin(" ", option->name, option->value, NULL);
    if (option->letter)
        return g_strdup_printf("-%c, --%s", option->letter, words);
    return g_strconcat("--", words, NULL);
}

static void append_option(GString *out, const Option *option)
{
    g_autofree char *form = help_option_form(option);
    g_autofree char *indent = g_strnfill(OPTION_COLUMN, ' ');
    g_autofree char *first = g_strdup_printf("  %-*s", OPTION_COLUMN - 2, form);
    gboolean fits = text_width(form) <= OPTION_COLUMN - 4;
    if (!fits)
        g_string_append_printf(out, "  %s\n", form);
    text_append_wrapped(out, option->help, HELP_WIDTH, fits ? first : indent, indent);
}

static void append_lines(GString *out, const char *prefix, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(out, "%s%s\n", prefix, *line);
}

void help_command(GString *out, const Command *command)
{
    g_string_append(out, "Usage:\n");
    g_autofree char *prefix = g_strdup_printf("  pgverdict %s ", command->name);
    append_lines(out, prefix, command->usage);
    g_auto(GStrv) paragraphs = g_strsplit(command->description, "\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        text_append_wrapped(g_string_append_c(out, '\n'), *paragraph, HELP_WIDTH, "", "");

    const char *title = NULL;
    for (const OptionGroup *group = command->groups; group->title; title = group++->title) {
        if (!text_equal(group->title, title))
            g_string_append_printf(out, "\n%s:\n", group->title);
        for (const Option *option = group->options; option->name; option++)
            append_option(out, option);
    }
    g_string_append(out, "\nExamples:\n");
    append_lines(out, "  pgverdict ", command->examples);
}
