/* pgverdict site: write the whole database as a static site. */
#include "reports/site/site.h"
#include "base/text.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/terminal.h"

static const Option options[] = {
    {"output", 'o', "FOLDER", "write the site there, or bring the one there up to date"},
    {"title", 0, "TEXT", "of the index and the feed (default \"Benchmark results\")"},
    {"since", 0, "DATE",
     "the index shows what moved since this date; by default in each experiment's last 30 days"},
    {"commit-url", 0, "URL", "link each commit to this address, followed by its id"},
    {"ignore", 0, "machine", "let a series go on from one machine to another"},
    {NULL},
};

static Study *compare(const Revision *revision, Results *results, gpointer args, GError **error)
{
    g_autoptr(Store) store = database_open(args, STORE_READ, error);
    if (!store ||
        !store_load(store, revision->experiment, revision->name, LOAD_SERIES, results, error))
        return NULL;
    /*
     * An unstated direction is judged as "neither" anyway. Stating it avoids a warning for every
     * revision that asks for --better.
     */
    ARRAY_FOREACH(Metric, metric, results->metrics)
        metric->better = metric->better == BETTER_UNSTATED ? BETTER_NEITHER : metric->better;
    g_autoptr(GError) reason = NULL;
    Study *study = comparing_study(args, results, FORMAT_HTML, &reason);
    if (g_error_matches(reason, PGVERDICT_ERROR, ERROR_SYSTEM))
        g_propagate_error(error, g_steal_pointer(&reason));
    return study;
}

/* A database without experiments still has a site, or the last one removed would stay on show. */
static GPtrArray *load_experiments(Args *args, GError **error)
{
    g_autoptr(Store) store = database_open(args, STORE_READ, error);
    g_autoptr(GPtrArray) names = store ? store_experiments(store, error) : NULL;
    if (!names)
        return NULL;
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    ARRAY_FOREACH(const char, name, names) {
        Results *results = results_new();
        g_ptr_array_add(all, results);
        if (!store_load(store, name, NULL, LOAD_ALL_REVISIONS, results, error))
            return NULL;
    }
    return g_steal_pointer(&all);
}

static void check_options(Args *args)
{
    const char *url = args_get(args, "commit-url");
    if (text_is_empty(args_get(args, "output"))) {
        GError **error = args_error(args);
        error_input(error, "no folder is named");
        error_hint(error, "Name it with -o.");
    }
    if (url && !text_says(url, "^https?://[^/@\\s]+/\\S*\\z"))
        error_input(args_error(args),
                    "--commit-url must be of the form https://HOST/PATH, without a user");
    if (args_has(args, "ignore") && !text_equal(args_get(args, "ignore"), "machine"))
        error_input(args_error(args), "--ignore must be machine, not \"%s\"",
                    args_get(args, "ignore"));
}

static ExitStatus run(Args *args, GError **error)
{
    check_options(args);
    const char *folder = args_get(args, "output"), *title = args_get(args, "title");
    SiteOptions wanted = {.title = text_is_empty(title) ? "Benchmark results" : title,
                          .since = args_date(args, "since"),
                          .commit_url = args_get(args, "commit-url"),
                          .selection = comparing_parse_options(args),
                          .compare = compare,
                          .data = args,
                          .progress = terminal_progress,
                          .warn = terminal_warn};
    g_autoptr(GPtrArray) experiments = load_experiments(args, error);
    SiteCounts counts;
    if (!experiments || !site_write(folder, experiments, &wanted, &counts, error))
        return EXIT_FAILED;
    terminal_say("Wrote %u of the site's %u files%s.", counts.written, counts.files,
                 counts.removed ? text_intern(", and removed %u", counts.removed) : "");
    g_autofree char *index = g_build_filename(folder, SITE_INDEX, NULL);
    return output_line(error, "%s", index) ? EXIT_DONE : EXIT_FAILED;
}

const Command site_command = {
    .name = "site",
    .summary = "write the whole database as a static site",
    .usage = "-o FOLDER [OPTION...]",
    .description =
        "Writes an index of what moved lately, a page for each experiment, revision and series, "
        "and "
        "an Atom feed of alarms. The site works from the folder or from any web server. Passwords, "
        "user names, host names and home folders are left out.\n"
        "Run it again to bring the site up to date. It replaces and removes only files that it "
        "wrote.",
    .examples = "site -o public/\nsite -o public/ --title 'PostgreSQL, nightly' --ignore machine",
    .groups = (const OptionGroup[]){{"Options", options},
                                    {"Options", database_options},
                                    {"Comparing", criteria_options},
                                    {NULL}},
    .run = run,
};
