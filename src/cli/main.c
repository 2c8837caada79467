/* Finds the command, runs it, and turns its error into an exit status. */
#include "base/json.h"
#include "base/text.h"
#include "cli/help.h"
#include "cli/memory.h"
#include "cli/terminal.h"
#include "stats/sample.h"
#include "store/store.h"

#include <signal.h>
#include <stdio.h>

static const Command *find_command(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Command *const *command = commands; *command; command++) {
        if (text_equal((*command)->name, name))
            return *command;
        g_ptr_array_add(names, (gpointer)(*command)->name);
    }
    if (*name == '-') {
        error_input(error, "options follow the command, but \"%s\" came first", name);
        error_hint(error, "Try \"pgverdict --help\".");
    } else {
        error_input(error, "there is no command \"%s\"", name);
        error_suggest(error, name, names);
    }
    return NULL;
}

static gboolean asks_for_help(char **words)
{
    for (; *words && !text_equal(*words, "--"); words++)
        if (text_find_word(*words, WORDS("--help", "-h", "-?")) >= 0)
            return TRUE;
    return FALSE;
}

static ExitStatus dispatch(char **words, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean is_help =
        words[0] && text_find_word(words[0], WORDS("help", "--help", "-h", "-?")) >= 0;
    if (!words[0]) {
        help_overview(text);
        fputs(text->str, stderr);
        return EXIT_BAD_INPUT;
    }
    if (text_equal(words[0], "--version") || text_equal(words[0], "-V")) {
        g_string_append(text, "pgverdict " PGVERDICT_VERSION "\n");
    } else if (is_help && !words[1]) {
        help_overview(text);
    } else {
        const Command *command = find_command(words[is_help], error);
        if (!command)
            return EXIT_BAD_INPUT;
        if (!is_help && !asks_for_help(words + 1)) {
            g_autoptr(Args) args = args_parse(command, words, error);
            if (!args)
                return EXIT_BAD_INPUT;
            args_expect_operands(args, command->least_operands, command->most_operands);
            return args_check(args, error) ? command->run(args, error) : EXIT_BAD_INPUT;
        }
        help_command(text, command);
    }
    terminal_print(text, error);
    return EXIT_DONE;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    g_set_prgname(argv[0]);
    stats_init();
    json_init();
    memory_end_cleanly();
    store_tell_of_waits(terminal_say);
    /* A file size limit should be an error that we report, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);

    g_autoptr(GError) error = NULL;
    ExitStatus status = dispatch(argv + 1, &error);
    if (!error)
        return status;
    terminal_error(error);
    return error->domain == PGVERDICT_ERROR && error->code != ERROR_SYSTEM ? EXIT_BAD_INPUT
                                                                           : EXIT_FAILED;
}
