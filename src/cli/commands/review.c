/* pgverdict review: from a patch to a verdict, through the library of workloads. */
#include "schedule/review.h"
#include "analysis/review.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/review_study.h"
#include "cli/running.h"
#include "cli/source_options.h"
#include "cli/terminal.h"
#include "model/regress.h"
#include "plan/workload_files.h"
#include "reports/export/scaffold.h"
#include "reports/sections/new_settings.h"
#include "reports/sections/notes.h"
#include "reports/sections/review.h"

static const Option options[] = {
    {"experiment", 'e', "NAME", "what to store it as; by default review"},
    {"revision", 0, "NAME", "what to call this execution; by default its start time"},
    {"budget", 0, "TIME",
     "to spend after the builds, by default 210s; more buys more workloads and rounds"},
    {"workloads", 0, "FOLDER", "add the workloads in this folder to the library", TRUE},
    {"only", 0, "NAME,...", "choose only among these workloads or sets, beside the basic ones",
     TRUE},
    {"scaffold", 0, "FOLDER",
     "write an experiment there, from the tests' statements that execute what no workload did"},
    {"resume", 0, NULL, "go on with the newest or the named review; with --budget, add rounds"},
    {"seed", 0, "N", "of the layouts and the order within rounds; by default a random one"},
    {NULL},
};

static SourceRequest parse_sources(Args *args, json_t *given)
{
    ARRAY_FOREACH(const char, word, args_operands(args))
        source_options_add_patch(args, word, given);
    SourceRequest request = source_options_parse(args, given);
    if (args_has(args, "resume"))
        return request;
    if (!json_object_get(given, "patch") && !request.branch && !request.is_uncommitted)
        error_input(args_error(args), "review needs a patch, --branch or --uncommitted");
    if (!args_has(args, "git"))
        json_object_set_new(given, "git", json_from_text(args_path(args, ".")));
    return request;
}

static ExitStatus print_that_nothing_changes(Format format, GError **error)
{
    const char *answer = "The patch changes no code, but only tests, documentation or comments. "
                         "So it cannot change the speed, and nothing was built or stored.";
    if (format_is_for_people(format)) {
        g_autoptr(Document) document = document_new(NULL);
        document_add(document, BLOCK_PARAGRAPH, "%s", answer);
        output_document(document, format, error);
        return EXIT_DONE;
    }
    terminal_say("%s", answer);
    if (format == FORMAT_JSON)
        output_json(json_pack("{s:[]}", "comparisons"), error);
    return EXIT_DONE;
}

static gboolean write_scaffold(const Revision *revision, const char *folder, GError **error)
{
    guint cases = 0;
    if (!scaffold_write(revision->facts, folder, &cases, error))
        return FALSE;
    if (cases)
        terminal_say("Wrote %s/%s, with %u statement%s of PostgreSQL's tests.", folder,
                     SCAFFOLD_FILE, cases, text_plural(cases));
    else
        terminal_say("There is no scaffold, since %s.",
                     labels_get(revision->facts, FACT_REGRESS_REACH)
                         ? "no statement was found that can stand alone"
                         : "the tests were not searched");
    return TRUE;
}

static gboolean print_answer(const Results *results, const Study *study, Format format,
                             GError **error)
{
    if (!format_is_for_people(format))
        return comparing_print_records(study, format, error);
    terminal_progress(NULL);
    g_autoptr(Document) document = document_new(NULL);
    review_add_answer(document, study);
    notes_add(document, study, G_MAXUINT);
    new_settings_add(document, study);
    review_add_table(document, study);
    if (!output_findings(document, results, format, error))
        return FALSE;
    g_autofree char *name = text_shell_word(study->revision->experiment);
    terminal_say("\"pgverdict report -e %s\" writes the mail, with the SQL of each finding.", name);
    return TRUE;
}

/* Takes the place of any other ERROR, since a crash is the likely cause of that too. */
static void complain_of_crash(const Results *results, GError **error)
{
    g_clear_error(error);
    error_system(error, "a patched server crashed");
    g_autoptr(GPtrArray) names = review_fatal_workloads(results->runs);
    g_autofree char *list = text_list(names, "and", G_MAXINT);
    if (names->len)
        error_detail(error, "Runs ended in %s.", list);
}

static ExitStatus conclude(Args *args, const Execution *execution, Format format, GError **error)
{
    g_autoptr(Results) results = execution_load(execution, error);
    if (!results)
        return EXIT_FAILED;
    g_autoptr(Study) study = review_study(args, results, format, error);
    if (study && (!print_answer(results, study, format, error) ||
                  (args_has(args, "scaffold") &&
                   !write_scaffold(study->revision, args_get(args, "scaffold"), error))))
        return EXIT_FAILED;
    ExitStatus status = study ? comparing_status(args, study) : EXIT_FAILED;
    if (review_saw_crash(results->revisions->pdata[0], results->runs))
        complain_of_crash(results, error);
    else if (study && study->comparisons->len == 0)
        error_system(error, "runs failed, and left nothing to compare");
    else if (study && execution->failed)
        error_system(error, "%u of %u runs failed", execution->failed, execution->done);
    return status;
}

static ExitStatus run(Args *args, GError **error)
{
    g_autoptr(json_t) plan_options = json_object();
    g_autoptr(GPtrArray) library = text_array(WORDS(WHOLE_LIBRARY));
    ExecutionOptions given = running_parse_options(args, plan_options);
    Format format = output_format(args);
    comparing_check_options(args);
    running_parse_plan(args, &given.plan);
    given.files = library;
    given.plan.name = given.plan.name ? given.plan.name : "review";
    given.counts = TRUE;
    given.budget = args_seconds(args, "budget", 0);
    if (given.budget > 0)
        json_object_set_new(plan_options, "budget", json_real(given.budget));
    given.has_seed = args_has(args, "seed");
    given.seed = args_int(args, "seed", 0, G_MAXINT, 0);
    if (args_has(args, "only"))
        json_object_set_new(plan_options, "library", json_from_texts(args_list(args, "only")));
    SourceRequest request = parse_sources(args, plan_options);
    if (!args_check(args, error) ||
        (args_has(args, "scaffold") && !scaffold_check_folder(args_get(args, "scaffold"), error)))
        return EXIT_BAD_INPUT;

    g_autoptr(Execution) execution = execution_new(&given, driver_new(&given));
    gboolean has_code = TRUE;
    if (!review_prepare(execution, &request, &has_code, error))
        return EXIT_BAD_INPUT;
    if (!has_code)
        return print_that_nothing_changes(format, error);
    return review_run(execution, error) ? conclude(args, execution, format, error) : EXIT_FAILED;
}

const Command review_command = {
    .name = "review",
    .summary = "find what a patch makes faster or slower, with no experiment to write",
    .usage = "[PATCH...] [OPTION...]",
    .description =
        "Builds PostgreSQL with and without the patch, finds which workloads of the library "
        "execute the changed lines, counts their instructions and times them. PATCH is a file, a "
        "folder of them, a saved mail or -. The repository is the current folder, unless --git "
        "names another.\n"
        "A patch can run anything when it is built, so read it before you review it.",
    .examples = "review v3-*.patch --git ~/postgres\n"
                "review --branch topic --budget 20min -e topic\n"
                "review thread.mbox --scaffold more-tests",
    .most_operands = G_MAXUINT,
    .groups = (const OptionGroup[]){{"Options", options},
                                    {"Options", database_options},
                                    {"Options", format_options},
                                    {"Options", fail_on_options},
                                    {"Building", source_options},
                                    {"Building", recipe_options},
                                    {"Building", build_cache_options},
                                    {"Running", harness_options},
                                    COMPARING_GROUPS,
                                    {NULL}},
    .run = run,
};
