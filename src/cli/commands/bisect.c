/* pgverdict bisect: find the commit that changed a figure. */
#include "build/git.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/running.h"
#include "model/facts.h"
#include "reports/sections/culprit.h"
#include "schedule/find_culprit.h"

static const Option options[] = {
    {"git", 0, "REPO", "the repository, which is only read"},
    {"good", 0, "REF", "a commit before the change"},
    {"bad", 0, "REF", "a commit after it"},
    {"metric", 0, "NAME", "the figure to follow; by default the primary one"},
    {"node", 0, "NAME", "where it is measured, if on several nodes"},
    {"revision", 0, "NAME", "what to call this execution; by default its start time"},
    {"layouts", 0, "N",
     "search with each commit linked once, then confirm the culprit in N layouts"},
    {"resume", 0, NULL, "go on with the newest or the named bisection"},
    {NULL},
};

static gboolean print(const Culprit *culprit, const char *database, Format format, GError **error)
{
    if (format == FORMAT_JSON)
        return output_json(culprit_to_json(culprit), error);
    if (format == FORMAT_CSV)
        return output_table(culprit_to_table(culprit, git_subject, G_MAXUINT), NULL, format, error);
    g_autoptr(Results) results = results_new();
    g_autoptr(Store) store = store_open(database, STORE_READ, error);
    if (!store || !store_load(store, culprit->experiment, culprit->revision, 0, results, error))
        return FALSE;
    g_autoptr(Document) document = document_new(NULL);
    culprit_add(document, culprit, git_subject);
    return output_findings(document, results, format, error);
}

static ExitStatus run(Args *args, GError **error)
{
    g_autoptr(json_t) plan_options = json_object();
    ExecutionOptions given = running_parse_options(args, plan_options);
    Format format = output_format(args);
    if (!args_has(args, "git") || !args_has(args, "good") || !args_has(args, "bad"))
        error_input(args_error(args), "bisect needs --git, --good and --bad");
    int layouts = args_int(args, "layouts", 1, MOST_LAYOUTS, 0);
    if (!args_check(args, error))
        return EXIT_BAD_INPUT;
    const char *repository = json_get_text(plan_options, "git");
    const char *good = git_resolve(repository, args_get(args, "good"), error);
    const char *bad = good ? git_resolve(repository, args_get(args, "bad"), error) : NULL;
    g_autoptr(GPtrArray) commits = bad ? git_line(repository, good, bad, error) : NULL;
    if (!commits)
        return EXIT_BAD_INPUT;
    BisectTarget target = {
        .commits = commits, .metric = args_get(args, "metric"), .node = args_get(args, "node")};
    Culprit culprit;
    if (!find_culprit(&given, &target, layouts, &culprit, error))
        return EXIT_FAILED;
    if (!culprit_check_ends_differ(&culprit, error))
        return EXIT_BAD_INPUT;
    print(&culprit, given.database, format, error);
    return EXIT_DONE;
}

const Command bisect_command = {
    .name = "bisect",
    .summary = "find the commit that changed a figure",
    .usage = "FILE --git REPO --good REF --bad REF [OPTION...]",
    .description = "Confirms that the two commits differ, measures those between until it can tell "
                   "which end each resembles, and confirms the first bad one against its parent. "
                   "Where it cannot, it gives the candidates.\nThe experiment's baseline is what "
                   "is run, in one case. The runs are stored as the experiment NAME-bisect.",
    .examples =
        "bisect read-write --git ~/postgres --good REL_18_BETA1 --bad master --set clients=32\n"
        "bisect row-filters.yaml --git ~/postgres --good v1 --bad v2 --metric tps --node sub",
    .least_operands = 1,
    .most_operands = 1,
    .operands = "an experiment file, or the name of a built-in one",
    .groups = (const OptionGroup[]){{"Options", options},
                                    {"Options", database_options},
                                    {"Options", format_options},
                                    {"Options", criteria_options},
                                    {"Running", harness_options},
                                    {"Running", build_cache_options},
                                    {NULL}},
    .run = run,
};
