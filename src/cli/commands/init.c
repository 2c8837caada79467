/* pgverdict init: write an experiment file to start from. */
#include "base/file.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "plan/load.h"
#include "plan/workload_files.h"

static const Option options[] = {
    {"output", 'o', "FILE", "where to write it; by default NAME.yaml, and - for standard output"},
    {NULL},
};

static void list_sets(Table *table)
{
    g_autoptr(GPtrArray) files = workload_files_list(NULL, NULL), sets = workload_files_sets(files);
    ARRAY_FOREACH(const char, set, sets) {
        guint count = 0;
        ARRAY_FOREACH(const WorkloadFile, file, files)
            count += workload_file_matches(file, set);
        table_add_text(table, set);
        table_add_cell(table, NULL, CELL_NUMBER);
        table_add_printf(table, "A set of %u workload%s", count, text_plural(count));
    }
}

static gboolean list_builtins(const GPtrArray *names, Format format, GError **error)
{
    g_autoptr(Table) table = table_new();
    table_add_column(table, "name")->is_key = TRUE;
    table_add_column(table, "requires");
    table_add_column(table, "title");
    ARRAY_FOREACH(const char, name, names) {
        g_autoptr(Experiment) experiment =
            experiment_parse(name, ".", experiment_builtin_text(name), &(PlanOptions){0}, error);
        if (!experiment)
            return FALSE;
        table_add_text(table, name);
        table_add_cell(
            table,
            experiment->required_version ? text_intern("%d", experiment->required_version) : NULL,
            CELL_NUMBER);
        table_add_text(table, experiment->title);
    }
    list_sets(table);
    return output_table(g_steal_pointer(&table), "experiments", format, error);
}

/* TEXTS are by their paths from FOLDER. None is written if another file is in the way. */
static gboolean write_files(json_t *texts, const char *folder, GError **error)
{
    const char *file;
    json_t *wanted;
    json_object_foreach(texts, file, wanted) {
        g_autofree char *path = g_build_filename(folder, file, NULL);
        g_autofree char *text = file_read(path, NULL, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS) && !text_equal(text, json_string_value(wanted))) {
            error_input(error, "\"%s\" exists already", path);
            return error_hint(error, "Name another place with -o.");
        }
    }
    json_object_foreach(texts, file, wanted) {
        g_autofree char *path = g_build_filename(folder, file, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        if (!file_make_folder(parent, error) ||
            !file_write(path, json_string_value(wanted), -1, error))
            return FALSE;
    }
    return TRUE;
}

/* The files that the experiment NAME reads go into FOLDER. */
static gboolean write_own_files(const char *name, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) files = experiment_builtin_files(name);
    g_autoptr(json_t) texts = json_object();
    ARRAY_FOREACH(const char, file, files)
        json_object_set_new(texts, file, json_from_text(experiment_builtin_file(file)));
    if (!write_files(texts, folder, error))
        return FALSE;
    return files->len == 0 ||
           output_line(error, "Wrote %u files in %s/%s.", files->len, folder, name);
}

/* The texts of the workloads that NAME stands for, by their paths. */
static json_t *find_workloads(const char *name)
{
    json_t *texts = json_object();
    g_autoptr(GPtrArray) files = workload_files_list(NULL, NULL);
    ARRAY_FOREACH(const WorkloadFile, file, files) {
        g_autofree char *text =
            workload_file_matches(file, name) ? workload_file_read(file, NULL) : NULL;
        if (text)
            json_object_set_new(texts, workload_file_title(file), json_from_text(text));
    }
    return texts;
}

static gboolean write_workloads(json_t *texts, const char *folder, GError **error)
{
    gsize count = json_object_size(texts);
    if (!text_equal(folder, "-"))
        return write_files(texts, folder, error) &&
               output_line(error, "Wrote %zu workload%s in %s, for --workloads.", count,
                           text_plural((gint64)count), folder);
    g_autoptr(GString) all = g_string_new(NULL);
    const char *file;
    json_t *text;
    json_object_foreach(texts, file, text)
        g_string_append_printf(all, "%s%s", all->len ? "\n" : "", json_string_value(text));
    return terminal_print(all, error);
}

static gboolean write_builtin(const char *name, const char *path, GError **error)
{
    const char *text = experiment_builtin_text(name);
    g_autoptr(GString) copy = g_string_new(text);
    if (text_equal(path, "-"))
        return terminal_print(copy, error);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        error_input(error, "\"%s\" exists already", path);
        return error_hint(error, "Name another file with -o.");
    }
    g_autofree char *folder = g_path_get_dirname(path);
    if (!write_own_files(name, folder, error) || !file_write(path, text, -1, error))
        return FALSE;
    return output_line(error, "Wrote %s. See what it does with \"pgverdict run %s --dry-run\".",
                       path, path);
}

static ExitStatus run(Args *args, GError **error)
{
    Format format = output_format(args);
    if (!args_check(args, error))
        return EXIT_BAD_INPUT;
    g_autoptr(GPtrArray) names = experiment_builtin_names();
    const char *name = array_at(args_operands(args), 0),
               *text = name ? experiment_builtin_text(name) : NULL;
    g_autoptr(json_t) workloads = name ? find_workloads(name) : NULL;
    if (!name) {
        list_builtins(names, format, error);
    } else if (text) {
        g_autofree char *usual = g_strconcat(name, ".yaml", NULL);
        write_builtin(name, args_has(args, "output") ? args_get(args, "output") : usual, error);
    } else if (json_object_size(workloads)) {
        write_workloads(workloads,
                        args_has(args, "output") ? args_get(args, "output") : "workloads", error);
    } else {
        error_input(error, "no built-in experiment is called \"%s\"", name);
        error_suggest(error, name, names);
    }
    return EXIT_DONE;
}

const Command init_command = {
    .name = "init",
    .summary = "write an experiment file to start from",
    .usage = "[NAME] [-o FILE]",
    .description = "Writes the built-in experiment NAME to a file, with any SQL files of its own "
                   "beside it, for you to adjust. NAME may also be a workload or a set of them, "
                   "which go into the folder workloads. Without NAME, lists them.",
    .examples = "init\ninit row-filters\ninit basics/scan -o -",
    .most_operands = 1,
    .groups = (const OptionGroup[]){{"Options", options}, {"Options", format_options}, {NULL}},
    .run = run,
};
