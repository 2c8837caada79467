#include "cli/running.h"

#include "base/number.h"
#include "base/text.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/terminal.h"
#include "reports/document/figures.h"

#include <math.h>
#include <string.h>

const Option harness_options[] = {
    {"set", 0, "NAME=VALUE", "override a variable, or replace a case axis, as in pairs=1,3", TRUE},
    {"setting", 0, "[VARIANT:]NAME=VALUE", "a server setting, for all variants or for one", TRUE},
    {"prewarm", 0, NULL, "read the tables into shared buffers before each run"},
    {"wait-events", 0, NULL, "sample what the servers wait for, ten times a second"},
    {"pgbench", 0, "PROGRAM", "the pgbench for all variants; by default the first variant's"},
    {"work-dir", 0, "FOLDER", "where the data directories go; by default beside the database"},
    {"user", 0, "NAME", "whom root runs the servers as"},
    {"machine", 0, "NAME", "what to call this machine"},
    {NULL},
};

const Option build_cache_options[] = {
    {"build-cache", 0, "FOLDER",
     "where builds are kept; by default $PGVERDICT_BUILD_CACHE, or else ~/.cache/pgverdict/builds"},
    {NULL},
};

static char *describe_time_left(const Progress *progress)
{
    if (isnan(progress->seconds_left))
        return g_strdup("");
    return g_strdup_printf("; %s %s left", progress->may_stop_early ? "up to" : "about",
                           number_span(ceil(progress->seconds_left)).text);
}

static void show_start(const Progress *progress)
{
    g_autofree char *left = describe_time_left(progress);
    g_autofree char *line =
        g_strconcat(progress->title, progress->sets_up ? ", with its set-up" : "", left, NULL);
    terminal_progress(line);
}

static void show_figures(const Progress *progress, const Run *run)
{
    g_autoptr(GPtrArray) figures = g_ptr_array_new_with_free_func(g_free);
    FIGURES_FOREACH(figure, run) {
        DisplayUnit unit = display_unit(figure->metric, fabs(figure->value),
                                        figure->value == round(figure->value));
        const Labels *own = run_figure_labels(run, figure);
        const char *name = own ? labels_text(own) : figure->metric->name;
        if (figure->metric->primary)
            g_ptr_array_add(figures,
                            g_strdup_printf("%s%s%s %s%s%s", figure->node, *figure->node ? " " : "",
                                            name, display_value(unit, figure->value).text,
                                            *unit.unit ? " " : "", unit.unit));
    }
    g_autofree char *list = text_list(figures, "and", 4), *left = describe_time_left(progress);
    gboolean shows_time = progress->seconds_left >= 1 && !terminal_is_watched();
    terminal_say("%s: %s%s", progress->title, list, shows_time ? left : "");
}

ExecutionOptions running_parse_options(Args *args, json_t *given)
{
    for (const char *const *name = WORDS("set", "setting"); *name; name++)
        if (args_has(args, *name))
            json_object_set_new(given, *name, labels_to_json(args_labels(args, *name)));
    if (args_has(args, "git"))
        json_object_set_new(given, "git", json_from_text(args_path(args, args_get(args, "git"))));
    if (args_has(args, "prewarm"))
        json_object_set_new(given, "prewarm", json_true());
    static const Listener listener = {.say = terminal_say,
                                      .warn = terminal_warn,
                                      .run_starts = show_start,
                                      .run_passed = show_figures};
    return (ExecutionOptions){.files = args_operands(args),
                              .database = database_path(args),
                              .listener = &listener,
                              .criteria = comparing_criteria(args),
                              .plan = {.given = given},
                              .harness = {.work_folder = args_get(args, "work-dir"),
                                          .user = args_get(args, "user"),
                                          .pgbench = args_get(args, "pgbench"),
                                          .machine = args_get(args, "machine"),
                                          .samples_waits = args_has(args, "wait-events")},
                              .build_cache = args_get(args, "build-cache"),
                              .revision = args_get(args, "revision"),
                              .resumes = args_has(args, "resume")};
}

void running_parse_plan(Args *args, PlanOptions *plan)
{
    plan->name = args_get(args, "experiment");
    if (plan->name && (!*plan->name || strchr(plan->name, '@')))
        error_input(args_error(args),
                    "-e needs a name without an @; --revision names the revision");
    plan->noise = comparing_noise(args);
    ARRAY_FOREACH(const char, folder, args_all(args, "workloads"))
        json_array_append_new(json_ensure(plan->given, "workloads", JSON_ARRAY),
                              json_from_text(args_path(args, folder)));
}
