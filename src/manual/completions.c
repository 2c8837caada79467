/* Completions for bash and zsh. */
#include "base/text.h"
#include "manual/manual.h"

#include <string.h>

/* The words that OPTION takes, if there are only a few, or NULL. */
static const char *choices(const Option *option)
{
    if (!text_equal(option->name, "format"))
        return NULL;
    const char *const *names = WORDS("text", "markdown", "html", "csv", "json", "bundle");
    g_autoptr(GPtrArray) offered = g_ptr_array_new();
    for (; *names; names++)
        if (strstr(option->help, *names))
            g_ptr_array_add(offered, (gpointer)*names);
    g_autofree char *text = text_join(offered, " ");
    return text_intern_string(text);
}

static void append_bash_command(GString *out, const Command *command)
{
    g_autoptr(GPtrArray) options = command_options(command);
    g_string_append_printf(out, "    %s)\n        options='--help", command->name);
    ARRAY_FOREACH(const Option, option, options)
        g_string_append_printf(out, " --%s", option->name);
    g_string_append(out, "'\n");
    ARRAY_FOREACH(const Option, option, options)
        if (choices(option))
            g_string_append_printf(out, "        [[ $previous == --%s ]] && words='%s'\n",
                                   option->name, choices(option));
    g_string_append(out, "        ;;\n");
}

void manual_write_bash(GString *out)
{
    g_string_append(out, "_pgverdict() {\n"
                         "    local word=${COMP_WORDS[COMP_CWORD]} "
                         "previous=${COMP_WORDS[COMP_CWORD - 1]} options= words=\n"
                         "    case ${COMP_WORDS[1]} in\n");
    for (const Command *const *command = commands; *command; command++)
        append_bash_command(out, *command);
    g_string_append(out,
                    "    esac\n    if ((COMP_CWORD == 1)); then\n        words='--help --version");
    for (const Command *const *command = commands; *command; command++)
        g_string_append_printf(out, " %s", (*command)->name);
    g_string_append(out, "'\n    elif [[ $word == -* ]]; then\n        words=$options\n    fi\n"
                         "    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
                         "}\n"
                         "complete -o default -o bashdefault -F _pgverdict pgverdict\n");
}

static void append_zsh_option(GString *out, const Option *option, const char *name)
{
    g_autoptr(GString) help = g_string_new(option->help);
    g_string_replace(help, "[", "\\[", 0);
    g_string_replace(help, "]", "\\]", 0);
    const char *action = choices(option) ? text_intern("(%s)", choices(option)) : "_files";
    g_autofree char *word = g_shell_quote(
        text_intern("%s%s[%s]%s", option->repeats ? "*" : "", name, help->str,
                    option->value ? text_intern(":%s:%s", option->name, action) : ""));
    g_string_append_printf(out, " \\\n        %s", word);
}

void manual_write_zsh(GString *out)
{
    g_string_append(out, "#compdef pgverdict\n\nif ((CURRENT == 2)); then\n    local -a names=(");
    for (const Command *const *command = commands; *command; command++) {
        g_autofree char *word =
            g_shell_quote(text_intern("%s:%s", (*command)->name, (*command)->summary));
        g_string_append_printf(out, "\n        %s", word);
    }
    g_string_append(out, ")\n    _describe command names\n    return\nfi\n"
                         "shift words\n((CURRENT--))\ncase $words[1] in\n");
    for (const Command *const *command = commands; *command; command++) {
        g_autoptr(GPtrArray) options = command_options(*command);
        g_string_append_printf(out, "%s)\n    _arguments '--help[show the help]' '*:file:_files'",
                               (*command)->name);
        ARRAY_FOREACH(const Option, option, options) {
            append_zsh_option(out, option,
                              text_intern("--%s%s", option->name, option->value ? "=" : ""));
            if (option->letter)
                append_zsh_option(out, option, text_intern("-%c", option->letter));
        }
        g_string_append(out, "\n    ;;\n");
    }
    g_string_append(out, "esac\n");
}
