#include "plan/steps/command.h"

#include "plan/command_words.h"
#include "plan/steps/shell.h"

#include <string.h>

static void read_command(Step *step, const Yaml *value, const Experiment *experiment G_GNUC_UNUSED,
                         const Variables *vars)
{
    CommandOptions *command = step->options;
    yaml_expect(value, YAML_TEXT, "command", variables_error(vars));
    step->text = value->text;
    command->variables = variables_expanded_variables(vars, value);
    step->cost.is_open_ended = TRUE;
}

static void describe(const Step *step, GString *out)
{
    g_string_append_printf(out, "$ %s", step->text);
}

/* The stand-ins for a node's host and port say nothing about a run. */
static json_t *specify(const Step *step)
{
    const CommandOptions *command = step->options;
    json_t *variables = labels_to_json(command->variables);
    LABELS_FOREACH(variable, command->variables)
        if (*variable.value == '<' && text_says(variable.key, "\\.(host|port)$") &&
            text_equal(variable.value, text_intern("<%s>", variable.key)))
            json_object_del(variables, variable.key);
    return json_pack("{so}", "variables", variables);
}

static gboolean may_record(const Step *step, const char *metric G_GNUC_UNUSED)
{
    return !step->value_metric;
}

static void find_files(const Step *step, const char *bindir, GPtrArray *reads, GPtrArray *writes)
{
    const CommandOptions *command = step->options;
    command_words_find(step->text, labels_with(command->variables, "bindir", bindir), reads,
                       writes);
}

/* Elsewhere in the file $(rows) is a variable, but here the shell runs a program called rows. */
static void advise(const Step *step, GPtrArray *warnings)
{
    const CommandOptions *command = step->options;
    for (const char *rest = step->text; (rest = text_after_first(rest, "$("));) {
        g_autofree char *name = g_strndup(rest, strcspn(rest, "()"));
        if (rest[strlen(name)] != ')' ||
            (!labels_get(command->variables, name) && !text_equal(name, "bindir")))
            continue;
        g_autofree char *plain = command_words_shell_name(name);
        g_autofree char *warning = g_strdup_printf(
            "%s:%d: in a command, $(%s) runs a program, and is not the variable\nhint: Write $%s.",
            step->yaml->file, yaml_get(step->yaml, "command")->line, name, plain);
        if (!g_ptr_array_find_with_equal_func(warnings, warning, g_str_equal, NULL))
            g_ptr_array_add(warnings, g_steal_pointer(&warning));
    }
}

static void write_shell(const Step *step, Shell *shell)
{
    const CommandOptions *command = step->options;
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    LABELS_FOREACH(variable, command->variables) {
        g_autofree char *plain = command_words_shell_name(variable.key);
        g_ptr_array_add(words, g_strconcat(plain, "=", variable.value, NULL));
    }
    for (const char *const *word = WORDS("sh", "-ec", step->text); *word; word++)
        g_ptr_array_add(words, g_strdup(*word));
    shell_call_array(shell, "run_command", words);
    if (step->value_metric)
        shell_record(shell, step, "record", step->value_metric, NULL,
                     "\"$(grep . \"$branch/output\" | tail -n 1)\"");
}

const Verb command_verb = {.name = "command",
                           .options_size = sizeof(CommandOptions),
                           .has_value = TRUE,
                           .administers = TRUE,
                           .read = read_command,
                           .describe = describe,
                           .specify = specify,
                           .may_record = may_record,
                           .find_files = find_files,
                           .advise = advise,
                           .write_shell = write_shell};
