/* pgverdict watch: run a branch's tip against the last commit measured, and bisect what changed. */
#include "analysis/blame.h"
#include "build/git.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/dry_run.h"
#include "cli/round_options.h"
#include "cli/running.h"
#include "cli/source_options.h"
#include "cli/terminal.h"
#include "reports/export/verdicts.h"
#include "reports/sections/night.h"
#include "schedule/watcher.h"

enum { USUAL_BISECTIONS = 10 };

static const double USUAL_CACHE_BYTES = 10.0 * 1024 * 1024 * 1024;

static const Option options[] = {
    {"git", 0, "REPO", "the repository, which is only read, so fetch it first"},
    {"ref", 0, "BRANCH", "what to watch; by default HEAD"},
    {"bisections", 0, "N", "bisect at most N changes, the worst first (default 10)"},
    {NULL},
};

static const Option cache_options[] = {
    {"build-cache-size", 0, "SIZE", "past this, remove the builds longest unused (default 10GB)"},
    {NULL},
};

/* The night's runs, and their study if they have two sides. */
typedef struct {
    Results *results;
    Study *study;
    GError *no_study;
} Night;

static void night_clear(Night *night)
{
    g_clear_pointer(&night->study, study_free);
    g_clear_pointer(&night->results, results_free);
    g_clear_error(&night->no_study);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Night, night_clear)

static gboolean load_night(Args *args, const Watcher *watcher, Format format, Night *night,
                           GError **error)
{
    night_clear(night);
    night->results = results_new();
    if (!store_load(watcher->night->store, watcher->experiment, watcher->night->revision->name,
                    LOAD_SERIES, night->results, error))
        return FALSE;
    if (watcher->previous)
        night->study = comparing_study(args, night->results, format, &night->no_study);
    return TRUE;
}

static gboolean run_night(Args *args, Watcher *watcher, Format format, Night *night, GError **error)
{
    guint most = args_int(args, "bisections", 0, G_MAXINT, USUAL_BISECTIONS);
    return watcher_run(watcher, error) && load_night(args, watcher, format, night, error) &&
           (!night->study || watcher_bisect(watcher, night->study, most, error)) &&
           load_night(args, watcher, format, night, error);
}

static gboolean has_news(Args *args, const Night *night)
{
    if (!night->study)
        return night->no_study != NULL;
    ARRAY_FOREACH(const Comparison, one, night->study->comparisons)
        if (one->verdict == VERDICT_INVALID)
            return TRUE;
    g_autoptr(GPtrArray) changes = blame_changes(night->study);
    GateResult gate = gate_judge_study(comparing_gate(args), night->study);
    g_clear_error(&gate.reason);
    return changes->len || gate.outcome != GATE_PASSES;
}

/*
 * A call reports only one night. So after finishing one that a killed call left, it goes on to the
 * branch's newer commits only if there is nothing to report.
 */
static gboolean goes_on(Args *args, const Watcher *watcher, const Night *night)
{
    return watcher->night->earlier && !watcher->night->failed && !has_news(args, night) &&
           git_resolve(watcher->repository, watcher->ref, NULL) != watcher->tip;
}

static void print_json(const Watcher *watcher, const Study *study, GError **error)
{
    static const char *const outcomes[] = {"up-to-date", "not-built", "started", "compared"};
    JsonPrinter printer = {.out = stdout};
    json_print_member(&printer, "outcome", json_string(outcomes[watcher->outcome]));
    json_print_member(&printer, "previous", json_from_text(watcher->previous));
    json_print_member(&printer, "tip", json_from_text(watcher->tip));
    if (study) {
        verdicts_print_members(&printer, study);
    } else {
        json_print_member(&printer, "experiment", json_from_text(watcher->experiment));
        json_print_member(&printer, "revision",
                          json_from_text(watcher->night ? watcher->night->revision->name : NULL));
        json_print_member(&printer, "comparisons", json_array());
        json_print_members(&printer, night_to_json(NULL));
    }
    json_print_end(&printer);
    terminal_flush(error);
}

static void print(const Watcher *watcher, const Night *night, Format format, GError **error)
{
    terminal_progress(NULL);
    if (night->no_study)
        terminal_warn("%s", night->no_study->message);
    if (watcher->outcome == WATCH_UP_TO_DATE)
        watcher->options->listener->say("%s has nothing new to measure since %.12s.", watcher->ref,
                                        watcher->previous);
    if (format == FORMAT_JSON) {
        print_json(watcher, night->study, error);
    } else if (night->study) {
        g_autoptr(Document) document = document_new(NULL);
        document_add(document, BLOCK_PARAGRAPH, "%s has moved from %.12s to %.12s.", watcher->ref,
                     watcher->previous, watcher->tip);
        comparing_print(night->results, night->study, document, format, error);
    } else if (watcher->night && watcher->outcome == WATCH_STARTED && !watcher->night->failed &&
               format_is_for_people(format)) {
        output_line(error, "The watch starts at %.12s. The next call measures against that.",
                    watcher->tip);
    }
}

static ExitStatus keep_watch(Args *args, Watcher *watcher, Format format, GError **error)
{
    g_auto(Night) night = {0};
    for (;;) {
        night_clear(&night);
        if (!watcher_prepare(watcher, error))
            return EXIT_BAD_INPUT;
        if (watcher->night && watcher->options->is_dry)
            return dry_run_print(watcher->night, format, error) ? EXIT_DONE : EXIT_FAILED;
        if (watcher->night && !run_night(args, watcher, format, &night, error))
            return EXIT_FAILED;
        if (!watcher->night || !goes_on(args, watcher, &night))
            break;
        if (!watcher_end(watcher, error))
            return EXIT_FAILED;
    }
    /* The night stays open until its report is out, so that the next call repeats a lost one. */
    print(watcher, &night, format, error);
    if (*error || (watcher->night && !watcher_end(watcher, error)))
        return EXIT_FAILED;
    gboolean has_new_commits =
        watcher->outcome == WATCH_COMPARED || watcher->outcome == WATCH_NOT_BUILT;
    ExitStatus status = has_new_commits ? comparing_status(args, night.study) : EXIT_DONE;
    if (watcher->night && watcher->night->failed)
        error_system(error, "%u of %u runs failed", watcher->night->failed, watcher->night->done);
    return status;
}

static ExitStatus run(Args *args, GError **error)
{
    g_autoptr(json_t) plan_options = json_object();
    ExecutionOptions given = running_parse_options(args, plan_options);
    Format format = output_format(args);
    comparing_check_options(args);
    round_options_parse(args, &given);
    source_options_parse_recipe(args, plan_options);
    given.build_cache_bytes = args_bytes(args, "build-cache-size", USUAL_CACHE_BYTES);
    args_int(args, "bisections", 0, G_MAXINT, 0); /* only to check it before the night's work */
    if (!args_has(args, "git"))
        error_input(args_error(args), "watch needs --git");
    if (args_has(args, "baseline") || args_has(args, "by"))
        error_input(args_error(args),
                    "watch compares two commits, and takes no --baseline or --by");
    if (!args_check(args, error))
        return EXIT_BAD_INPUT;
    const char *ref = args_has(args, "ref") ? args_get(args, "ref") : "HEAD";
    g_autoptr(Watcher) watcher = watcher_new(&given, ref, error);
    return watcher ? keep_watch(args, watcher, format, error) : EXIT_BAD_INPUT;
}

const Command watch_command = {
    .name = "watch",
    .summary = "measure a branch's new commits, and bisect what changed",
    .usage = "FILE... --git REPO --ref BRANCH [OPTION...]",
    .description =
        "One call for cron or CI. If the branch has moved, it runs the new tip in the same rounds "
        "as the last commit measured, and traces each firm change to its commit. With nothing new "
        "it does nothing, and after a kill it goes on where it was.\n"
        "FILE is as for \"pgverdict run\". Both commits run as the experiment's baseline does.",
    .examples = "watch planner executor --git ~/postgres --ref origin/master --quiet\n"
                "watch nightly.yaml --git ~/postgres --ref master --fail-on regression",
    .least_operands = 1,
    .most_operands = G_MAXUINT,
    .operands = "an experiment file, or the name of a built-in one",
    .groups = (const OptionGroup[]){{"Options", options},
                                    {"Options", round_options},
                                    {"Options", database_options},
                                    {"Options", format_options},
                                    {"Options", fail_on_options},
                                    {"Building", recipe_options},
                                    {"Building", build_cache_options},
                                    {"Building", cache_options},
                                    {"Running", harness_options},
                                    COMPARING_GROUPS,
                                    {NULL}},
    .run = run,
};
