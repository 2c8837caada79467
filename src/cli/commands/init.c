/* pgverdict init: write an experiment file to start from. */
#include "base/file.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "experiment/load.h"

static const Option options[] = {
    {"output", 'o', "FILE", "where to write it; by default NAME.yaml, and - for standard output"},
    {NULL},
};

static gboolean list_builtins(const GPtrArray *names, Format format, GError **error)
{
    g_autoptr(Table) table = table_new();
    table_add_column(table, "name")->is_key = TRUE;
    table_add_column(table, "requires");
    table_add_column(table, "title");
    ARRAY_FOREACH(const char, name, names) {
        g_autoptr(Plan) plan =
            plan_parse(name, ".", plan_builtin_text(name), &(PlanOverrides){0}, error);
        if (!plan)
            return FALSE;
        table_add_text(table, name);
        table_add_cell(table,
                       plan->required_version ? text_intern("%d", plan->required_version) : NULL,
                       CELL_NUMBER);
        table_add_text(table, plan->title);
    }
    return output_table(g_steal_pointer(&table), "experiments", format, error);
}

static gboolean write_builtin(const char *text, const char *path, GError **error)
{
    g_autoptr(GString) copy = g_string_new(text);
    if (text_equal(path, "-"))
        return terminal_print(copy, error);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        error_input(error, "\"%s\" exists already", path);
        return error_hint(error, "Name another file with -o.");
    }
    return file_write(path, text, -1, error) &&
           output_line(error, "Wrote %s. See what it does with \"pgverdict run %s --dry-run\".",
                       path, path);
}

static ExitStatus run(const Args *args, GError **error)
{
    Format format;
    if (!output_format(args, &format, error) || !args_expect_operands(args, 0, 1, NULL, error))
        return EXIT_BAD_INPUT;
    g_autoptr(GPtrArray) names = plan_builtin_names();
    const char *name = array_at(args_operands(args), 0),
               *text = name ? plan_builtin_text(name) : NULL;
    if (!name) {
        list_builtins(names, format, error);
    } else if (text) {
        write_builtin(text,
                      args_has(args, "output") ? args_get(args, "output")
                                               : text_intern("%s.yaml", name),
                      error);
    } else {
        error_input(error, "no built-in experiment is called \"%s\"", name);
        error_suggest(error, name, names);
    }
    return EXIT_DONE;
}

const Command init_command = {
    "init",
    "write an experiment file to start from",
    "[NAME] [-o FILE]",
    "Writes the built-in experiment NAME to a file, for you to adjust. Without NAME, lists them.",
    "init\ninit row-filters",
    (const OptionGroup[]){{"Options", options}, {"Options", format_options}, {NULL}},
    run,
};
