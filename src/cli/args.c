/* Options and operands. getopt_long() finds them; this file reads their values and words errors. */
#include "base/date.h"
#include "base/file.h"
#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "cli/command.h"

#include <getopt.h>
#include <string.h>

struct Args {
    const Command *command;
    GHashTable *values; /* from an option's name to an array of strings */
    GPtrArray *operands;
    TextPool *paths;
    GError *error;
};

GPtrArray *command_options(const Command *command)
{
    GPtrArray *options = g_ptr_array_new();
    for (const OptionGroup *group = command->groups; group->title; group++)
        for (const Option *option = group->options; option->name; option++)
            g_ptr_array_add(options, (gpointer)option);
    return options;
}

/* What getopt_long() returns for an operand, and for the first option that has no letter. */
enum { OPERAND_CODE = 1, FIRST_LONG_CODE = 256 };

static int option_code(const Option *option, guint index)
{
    return option->letter ? option->letter : FIRST_LONG_CODE + (int)index;
}

/* Fills the two tables that getopt_long() takes. */
static void describe_options(const GPtrArray *options, GString *letters, struct option *names)
{
    /* "-" asks for operands in their place among the options, and ":" for no messages. */
    g_string_assign(letters, "-:");
    ARRAY_FOREACH(const Option, option, options) {
        names[option_index] =
            (struct option){.name = option->name,
                            .has_arg = option->value ? required_argument : no_argument,
                            .val = option_code(option, option_index)};
        if (option->letter)
            g_string_append_printf(letters, "%c%s", option->letter, option->value ? ":" : "");
    }
}

/*
 * The option for which getopt_long() returned CODE on reading WORD, or NULL. An abbreviation does
 * not count, since it would stop working as soon as a similar option was added.
 */
static const Option *find_option(const GPtrArray *options, int code, const char *word)
{
    const char *name = text_after(word, "--");
    ARRAY_FOREACH(const Option, option, options)
        if (option_code(option, option_index) == code &&
            (!name || strcspn(name, "=") == strlen(option->name)))
            return option;
    return NULL;
}

static void refuse_option(Args *args, const GPtrArray *options, const char *word)
{
    GError **error = args_error(args);
    g_autofree char *given = g_strndup(word, strcspn(word, "="));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Option, option, options)
        g_ptr_array_add(names, (gpointer)option->name);
    const char *name = given + strspn(given, "-"), *closest = text_closest(name, names);
    if (text_equal(closest, name) && word[strlen(given)] == '=' && text_after(word, "--")) {
        error_input(error, "option %s takes no value", given);
        return;
    }
    error_input(error, "%s has no option %s", args->command->name, given);
    if (closest)
        error_hint(error, "Did you mean --%s?", closest);
    else
        error_hint(error, "Try \"pgverdict %s --help\".", args->command->name);
}

static void add_value(Args *args, const Option *option, const char *text)
{
    GPtrArray *values = args_all(args, option->name);
    if (option->value && !*text)
        error_input(args_error(args), "option --%s needs a value", option->name);
    if (option->value && values->len > 0 && !option->repeats)
        error_input(args_error(args), "option --%s is given more than once", option->name);
    g_ptr_array_add(values, (gpointer)text_intern_string(option->value ? text : ""));
}

int args_name_length(const char *text)
{
    int length = (int)strcspn(text, "=/");
    return text[length] == '=' && !g_file_test(text, G_FILE_TEST_EXISTS) ? length : 0;
}

/* Adds a further word of `--patch a b c`. In `--patch NAME=a b`, the name holds for b too. */
static void add_further_value(Args *args, const Option *option, const char *word)
{
    const GPtrArray *values = args_all(args, option->name);
    const char *previous = values->pdata[values->len - 1];
    int length = args_name_length(word) ? 0 : args_name_length(previous);
    add_value(args, option, length ? text_intern("%.*s=%s", length, previous, word) : word);
}

static void read_words(Args *args, const GPtrArray *options, char **argv)
{
    g_autoptr(GString) letters = g_string_new(NULL);
    g_autofree struct option *names = g_new0(struct option, options->len + 1);
    describe_options(options, letters, names);

    /* This option takes the words that follow it, as from a shell's wildcard. */
    const Option *collecting = NULL;
    int count = (int)g_strv_length(argv);
    optind = 0; /* makes getopt_long() start afresh, at argv[1] */
    while (!args->error) {
        const char *word = argv[MAX(optind, 1)];
        int code = getopt_long(count, argv, letters->str, names, NULL);
        if (code == -1)
            break;
        if (code == OPERAND_CODE && collecting && !text_equal(word, "-")) {
            add_further_value(args, collecting, word);
            continue;
        }
        const Option *option = find_option(options, code, word);
        if (code == OPERAND_CODE)
            g_ptr_array_add(args->operands, (gpointer)text_intern_string(word));
        else if (code == ':')
            error_input(args_error(args), "option %s needs a value", word);
        else if (option)
            add_value(args, option, optarg);
        else
            refuse_option(args, options, word);
        /* `--patch=a` is complete in itself, so a word after it is an operand. */
        gboolean takes_more = option && option->value && g_str_has_suffix(option->value, "...");
        collecting = takes_more && !strchr(word, '=') ? option : NULL;
    }
    for (int i = optind; i < count; i++) /* what follows "--" */
        g_ptr_array_add(args->operands, (gpointer)text_intern_string(argv[i]));
}

Args *args_parse(const Command *command, char **argv, GError **error)
{
    g_autoptr(Args) args = g_new(Args, 1);
    *args = (Args){.command = command,
                   .values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                   (GDestroyNotify)g_ptr_array_unref),
                   .operands = g_ptr_array_new(),
                   .paths = text_pool_new()};
    g_autoptr(GPtrArray) options = command_options(command);
    read_words(args, options, argv);
    return args_check(args, error) ? g_steal_pointer(&args) : NULL;
}

void args_free(Args *args)
{
    g_hash_table_unref(args->values);
    g_ptr_array_unref(args->operands);
    text_pool_free(args->paths);
    g_clear_error(&args->error);
    g_free(args);
}

GError **args_error(Args *args)
{
    return args->error ? NULL : &args->error;
}

gboolean args_check(Args *args, GError **error)
{
    if (args->error)
        g_propagate_error(error, g_error_copy(args->error));
    return !args->error;
}

GPtrArray *args_all(Args *args, const char *name)
{
    GPtrArray *values = g_hash_table_lookup(args->values, name);
    if (!values)
        g_hash_table_insert(args->values, (gpointer)text_intern_string(name),
                            values = g_ptr_array_new());
    return values;
}

GPtrArray *args_list(Args *args, const char *name)
{
    GPtrArray *items = args_all(args, text_intern("%s,", name));
    g_ptr_array_set_size(items, 0);
    ARRAY_FOREACH(const char, value, args_all(args, name)) {
        g_autoptr(GPtrArray) parts = text_split(value, ",");
        ARRAY_FOREACH(const char, part, parts)
            array_add_once(items, part);
    }
    return items;
}

GPtrArray *args_fields(Args *args, const char *name)
{
    GPtrArray *fields = args_all(args, text_intern("%s;", name));
    g_ptr_array_set_size(fields, 0);
    g_auto(GStrv) parts = g_strsplit(args_has(args, name) ? args_get(args, name) : "", ",", -1);
    for (char **part = parts; *part; part++)
        g_ptr_array_add(fields, (gpointer)text_intern_string(g_strstrip(*part)));
    return fields;
}

const char *args_get(Args *args, const char *name)
{
    return array_at(args_all(args, name), 0);
}

gboolean args_has(Args *args, const char *name)
{
    return args_all(args, name)->len > 0;
}

GPtrArray *args_operands(Args *args)
{
    return args->operands;
}

const char *args_path(Args *args, const char *path)
{
    g_autofree char *absolute = path ? file_absolute_name(path, NULL) : NULL;
    return text_pool_keep(args->paths, absolute);
}

double args_number(Args *args, const char *name, double least, double most, double usual)
{
    double value = usual;
    const char *text = args_get(args, name), *end = text ? number_scan(text, &value) : NULL;
    if (!text || (end && (!*end || text_equal(end, "%")) && value >= least && value <= most))
        return value;
    error_input(args_error(args), "--%s must be a number from %s to %s, not \"%s\"", name,
                number_exact(least).text, number_exact(most).text, text);
    return usual;
}

int args_int(Args *args, const char *name, int least, int most, int usual)
{
    const char *text = args_get(args, name);
    int value = usual;
    if (text && !number_parse_int(text, least, most, &value))
        error_input(args_error(args), "--%s must be a whole number from %d to %d, not \"%s\"", name,
                    least, most, text);
    return value;
}

double args_seconds(Args *args, const char *name, double usual)
{
    const char *text = args_get(args, name);
    double value = usual;
    if (text && !quantity_parse_seconds(text, &value))
        error_input(args_error(args), "--%s must be a time such as 90s, 10min or 8h, not \"%s\"",
                    name, text);
    return value;
}

double args_bytes(Args *args, const char *name, double usual)
{
    const char *text = args_get(args, name);
    double count = 0;
    const char *unit = text ? number_scan(text, &count) : NULL;
    double bytes = unit ? count * quantity_size_ratio(text_skip_spaces(unit), "B") : 0;
    if (text && !(bytes > 0))
        error_input(args_error(args), "--%s must be a size such as 500MB or 20GB, not \"%s\"", name,
                    text);
    return bytes > 0 ? bytes : usual;
}

const char *args_date(Args *args, const char *name)
{
    const char *text = args_get(args, name), *date = text ? date_parse(text) : NULL;
    if (text && !date)
        error_input(args_error(args), "--%s must be a date such as 2025-07-09, not \"%s\"", name,
                    text);
    return date;
}

int args_choice(Args *args, const char *name, const char *const *choices, int usual)
{
    const char *text = args_get(args, name);
    int index = text ? text_find_word(text, choices) : usual;
    if (!text || index >= 0)
        return index;
    g_autoptr(GPtrArray) words = text_array(choices);
    GError **error = args_error(args);
    error_input(error, "--%s cannot be \"%s\"", name, text);
    error_suggest(error, text, words);
    return usual;
}

void args_expect_operands(Args *args, guint least, guint most)
{
    const char *name = args->command->name;
    GError **error = args_error(args);
    if (args->operands->len < least)
        error_input(error, "%s needs %s", name, args->command->operands);
    else if (args->operands->len > most)
        error_input(error, "%s does not expect \"%s\"", name, (char *)args->operands->pdata[most]);
    else
        return;
    error_hint(error, "Try \"pgverdict %s --help\".", name);
}

Label args_pair(Args *args, const char *option, const char *text)
{
    const char *equals = strchr(text, '=');
    if (equals && equals > text)
        return (Label){.key = text_intern_span(text, equals - text),
                       .value = text_intern_string(equals + 1)};
    error_input(args_error(args), "--%s takes NAME=VALUE, not \"%s\"", option, text);
    return (Label){.key = "", .value = ""};
}

const Labels *args_labels(Args *args, const char *name)
{
    const Labels *labels = NULL;
    ARRAY_FOREACH(const char, text, args_all(args, name)) {
        Label pair = args_pair(args, name, text);
        labels = labels_with(labels, pair.key, pair.value);
    }
    return labels;
}
