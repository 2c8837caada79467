/* pgverdict remove: delete a revision, or a whole experiment. */
#include "base/file.h"
#include "base/text.h"
#include "cli/database.h"
#include "cli/output.h"
#include "schedule/folders.h"

#include <stdio.h>
#include <unistd.h>

static const Option options[] = {
    {"experiment", 'e', "NAME[@REV]", "one revision, or with NAME alone the whole experiment"},
    {"yes", 0, NULL, "do not ask"},
    {"dry-run", 0, NULL, "show what would be deleted, and delete nothing"},
    {NULL},
};

static char *counted(gint64 count, const char *noun)
{
    return g_strdup_printf("%" G_GINT64_FORMAT " %s%s", count, noun, text_plural(count));
}

static char *describe(const Removal *plan)
{
    g_autofree char *revisions = counted(table_row_count(plan->revisions), "revision");
    if (!plan->revision)
        return g_strdup_printf("the WHOLE experiment \"%s\" (%s)", plan->experiment, revisions);
    return g_strdup_printf("revision \"%s\" of \"%s\"%s", plan->revision, plan->experiment,
                           plan->ends_experiment ? ", and the experiment, which has no other" : "");
}

static gboolean show(const Removal *plan, const char *what, GError **error)
{
    g_autofree char *runs = counted(plan->runs, "run"), *figures = counted(plan->figures, "figure"),
                    *sources = counted(plan->sources, "source");
    g_autoptr(Document) document = document_new(NULL);
    document_add_table(document, table_share(plan->revisions));
    document_add(document, BLOCK_PARAGRAPH, "To be deleted: %s. That is %s, %s and %s.", what, runs,
                 figures, sources);
    if (!plan->revision && table_row_count(plan->revisions) > 1)
        document_add(document, BLOCK_PARAGRAPH, "For one revision only, use -e %s@REVISION.",
                     plan->experiment);
    return output_document(document, FORMAT_TEXT, error);
}

static gboolean show_run_folders(Args *args, const Removal *plan, GError **error)
{
    g_autofree char *parent = folders_of_experiment(database_path(args), plan->experiment);
    g_autoptr(GPtrArray) names = file_list(parent, NULL);
    if (array_length(names) == 0)
        return TRUE;
    if (!plan->revision)
        return output_line(error, "The run folders stay, in \"%s\".", parent);
    g_autofree char *slug = text_slug(plan->revision);
    ARRAY_FOREACH(const char, name, names) {
        /* Later executions of a revision have "+2" and so on after its name. */
        const char *rest = text_after(name, slug);
        if (rest && (!*rest || *rest == '+') &&
            !output_line(error, "The run folders stay, in \"%s/%s\".", parent, name))
            return FALSE;
    }
    return TRUE;
}

static gboolean confirm(const char *what, GError **error)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDERR_FILENO)) {
        error_input(error, "nothing was deleted, since there is no terminal to ask on");
        return error_hint(error, "Add --yes to delete %s.", what);
    }
    g_autoptr(GString) question = g_string_new(NULL);
    text_append_printable(question, what);
    fprintf(stderr, "Delete %s? There is no undo. [y/N] ", question->str);
    char answer[64];
    if (fgets(answer, sizeof answer, stdin) &&
        text_find_word(g_strstrip(answer), WORDS("y", "yes")) >= 0)
        return TRUE;
    return error_input(error, "nothing was deleted, since the answer was not yes");
}

static ExitStatus run(Args *args, GError **error)
{
    Address address = database_address(args);
    gboolean is_dry = args_has(args, "dry-run");
    g_autoptr(Store) store = database_open(args, is_dry ? STORE_READ : STORE_UPDATE, error);
    g_autoptr(Removal) plan =
        store ? store_plan_removal(store, address.experiment, address.revision, error) : NULL;
    if (!plan)
        return EXIT_BAD_INPUT;
    g_autofree char *what = describe(plan);
    if (!show(plan, what, error) || !show_run_folders(args, plan, error))
        return EXIT_BAD_INPUT;
    if (is_dry)
        output_line(error, "Nothing was deleted: this is a dry run.");
    else if ((args_has(args, "yes") || confirm(what, error)) && store_remove(store, plan, error))
        output_line(error, "Deleted %s.", what);
    return EXIT_DONE;
}

const Command remove_command = {
    .name = "remove",
    .summary = "delete a revision, or a whole experiment",
    .usage = "-e NAME@REV [OPTION...]\n-e NAME [OPTION...]",
    .description =
        "Deletes one revision from the database. NAME alone means the WHOLE experiment with every "
        "revision, and not the newest as in other commands.\n"
        "It first shows what would go, and asks. Without a terminal it needs --yes. Run folders "
        "and imported files stay. To set single runs aside, use \"pgverdict exclude\".",
    .examples =
        "remove -e row-filters@v46\nremove -e row-filters --dry-run\nremove -e scratch --yes",
    .groups = (const OptionGroup[]){{"Options", options}, {"Options", database_options}, {NULL}},
    .run = run,
};
