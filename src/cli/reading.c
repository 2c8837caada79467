#include "cli/reading.h"

#include "base/text.h"
#include "cli/terminal.h"
#include "model/names.h"

#include <string.h>

const Option reading_options[] = {
    {"pattern", 0, "PATTERN",
     "take the variant, node, run and labels from paths, as in "
     "'{pairs}/{variant}_{node}_{run}.log'"},
    {"node", 0, "NAME", "where the figures were measured"},
    {"label", 0, "KEY=VALUE", "a label for every run", TRUE},
    {"unit", 0, "UNIT", "the unit of figures that give none"},
    {"decimal", 0, "MARK", "point or comma, for a table in which 1,234 reads both ways"},
    {"lines", 0, "A-B", "read only these lines of each file; A- reads on to the end"},
    {"columns", 0, "NAME,...", "the titles of a table that has none; - skips a column"},
    {"pick", 0, "TITLE[=NEW],...",
     "read only these columns of a table, under their new titles; * is all the others"},
    {"regex", 0, "REGEX",
     "read any format: each match is a run, and (?<value>...) and other named groups are its "
     "columns"},
    {"label-regex", 0, "REGEX", "the named groups of a matching line label the runs after it",
     TRUE},
    {"seventh-column", 0, "WHAT", "lag or retries, for a pgbench -l log that could have either"},
    {"log-count", 0, "REGEX", "count the entries of a server's log that match"},
    {"log-from", 0, "REGEX", "time a server's log from each entry that matches..."},
    {"log-to", 0, "REGEX", "...to the next that matches this"},
    {"input-format", 0, "NAME", "the format of the files, where their content misleads"},
    {NULL},
};

static void parse_format(Args *args, ImportOptions *options)
{
    options->format = args_get(args, "input-format");
    if (!options->format || importer_named(options->format))
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Importer *const *importer = importers; *importer; importer++)
        g_ptr_array_add(names, (gpointer)(*importer)->name);
    GError **error = args_error(args);
    error_input(error, "there is no input format \"%s\"", options->format);
    error_suggest(error, options->format, names);
}

static void parse_log_options(Args *args, ImportOptions *options)
{
    options->log_count = args_get(args, "log-count");
    options->log_from = args_get(args, "log-from");
    options->log_to = args_get(args, "log-to");
    if (!options->log_from != !options->log_to || (options->log_count && options->log_from))
        error_input(args_error(args), "give either --log-count, or --log-from with --log-to");
    options->seventh_column =
        SEVENTH_IS_LAG + args_choice(args, "seventh-column", WORDS("lag", "retries"), -1);
}

/*
 * Progress is not shown for an input that is read in a moment, and is then updated ten times a
 * second.
 */
static void show_progress(const char *name, guint64 done, guint64 size)
{
    enum { PAUSE = G_USEC_PER_SEC / 10, WIDTH = 20 };
    static gint64 due;
    gint64 now = g_get_monotonic_time();
    due = due ? due : now + PAUSE;
    if (now < due)
        return;
    due = now + PAUSE;
    g_autofree char *amount = g_format_size(done), *file = g_path_get_basename(name);
    g_autofree char *bar = g_strnfill(size ? WIDTH * MIN(done, size) / size : 0, '#');
    g_autofree char *text = size ? g_strdup_printf("[%-*s] %s of %s", WIDTH, bar, amount, file)
                                 : g_strdup_printf("%s of %s", amount, file);
    terminal_progress(text);
}

const GPtrArray *reading_picks(Args *args)
{
    if (!args_has(args, "pick"))
        return NULL;
    const GPtrArray *picks = args_list(args, "pick");
    if (picks->len == 0)
        error_input(args_error(args), "--pick needs the title of a column");
    return picks;
}

LineRange reading_lines(Args *args)
{
    const char *text = args_get(args, "lines");
    if (!text)
        return (LineRange){0};
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    guint64 first, last = G_MAXINT;
    if (g_strv_length(ends) == 2 &&
        g_ascii_string_to_unsigned(ends[0], 10, 1, G_MAXINT, &first, NULL) &&
        (!*ends[1] || g_ascii_string_to_unsigned(ends[1], 10, first, G_MAXINT, &last, NULL)))
        return (LineRange){.first = (int)first, .last = (int)last};
    error_input(args_error(args), "--lines takes a range such as 12-40 or 12-, not \"%s\"", text);
    return (LineRange){0};
}

void reading_parse_options(Args *args, IngestOptions *options)
{
    options->progress = terminal_is_watched() ? show_progress : NULL;
    options->pattern = args_get(args, "pattern");
    options->place.node = args_get(args, "node");
    options->import.columns = args_has(args, "columns") ? args_fields(args, "columns") : NULL;
    options->import.picks = reading_picks(args);
    options->import.lines = reading_lines(args);
    options->import.regex = args_get(args, "regex");
    options->import.label_regexes = args_all(args, "label-regex");
    options->import.unit = args_get(args, "unit");
    if (args_list(args, "metric")->len == 1)
        options->import.metric = args_list(args, "metric")->pdata[0];
    ARRAY_FOREACH(const char, text, args_all(args, "label")) {
        Label label = args_pair(args, "label", text);
        if (name_is_reserved(label.key))
            error_input(args_error(args), "\"%s\" has a meaning of its own, and cannot be a label",
                        label.key);
        options->place.labels =
            labels_with(options->place.labels, label.key, *label.value ? label.value : NULL);
    }
    int mark = args_choice(args, "decimal", WORDS("point", "comma", ".", ","), -1);
    if (mark >= 0)
        options->import.decimal_mark = mark % 2 ? ',' : '.';
    parse_log_options(args, &options->import);
    parse_format(args, &options->import);
}

/* A file may have an equals sign in its name, as in clients=8/head.log. */
static IngestPath split_operand(const char *operand)
{
    const char *equals = strchr(operand, '=');
    if (!equals || equals == operand || !equals[1] || g_file_test(operand, G_FILE_TEST_EXISTS))
        return (IngestPath){.path = operand};
    return (IngestPath){.path = equals + 1, .variant = text_intern_span(operand, equals - operand)};
}

/* The files of a folder are much alike, so a few stand for all. */
static void say_how_read(const GPtrArray *accounts)
{
    enum { MOST_SHOWN = 3 };
    for (guint i = 0; i < MIN(accounts->len, MOST_SHOWN); i++)
        terminal_say("%s", (const char *)accounts->pdata[i]);
    if (accounts->len > MOST_SHOWN)
        terminal_say("The roles of the columns were inferred in %u more file%s.",
                     accounts->len - MOST_SHOWN, text_plural(accounts->len - MOST_SHOWN));
}

gboolean reading_read(Results *results, const GPtrArray *paths, const IngestOptions *options,
                      GError **error)
{
    g_autofree IngestPath *split = g_new(IngestPath, paths->len);
    ARRAY_FOREACH(const char, operand, paths)
        split[operand_index] = split_operand(operand);
    gboolean is_read = ingest_paths(results, split, paths->len, options, error);
    terminal_progress(NULL);
    if (!is_read)
        return FALSE;
    say_how_read(results->accounts);
    ARRAY_FOREACH(const char, notice, results->notices)
        terminal_warn("%s", notice);
    g_ptr_array_set_size(results->notices, 0);
    return TRUE;
}

static gboolean set_direction(Results *results, const char *text, GError **error)
{
    const char *equals = strrchr(text, '=');
    const char *name = equals ? text_intern_span(text, equals - text) : NULL;
    Better better;
    if (!better_parse(equals ? equals + 1 : text, &better))
        return error_input(error, "--better takes higher, lower or neither, not \"%s\"", text);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(Metric, metric, results->metrics) {
        g_ptr_array_add(names, (gpointer)metric->name);
        if (name ? metric->name == name : metric->better == BETTER_UNSTATED)
            metric->better = better;
    }
    if (!name || g_ptr_array_find(names, name, NULL))
        return TRUE;
    error_input(error, "--better names \"%s\", but there is no such metric", name);
    return error_suggest(error, name, names);
}

gboolean reading_set_directions(Args *args, Results *results, GError **error)
{
    ARRAY_FOREACH(const char, text, args_all(args, "better"))
        if (!set_direction(results, text, error))
            return FALSE;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Metric, metric, results->metrics)
        if (metric->primary && metric->better == BETTER_UNSTATED)
            array_add_once(names, metric->name);
    g_autofree char *list = text_list(names, "and", 4);
    if (names->len)
        terminal_warn(
            "nothing says which way is better for %s\nhint: Add --better %s=higher or =lower.",
            list, (const char *)names->pdata[0]);
    return TRUE;
}
