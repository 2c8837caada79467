/* pgverdict run: rounds of an experiment, here or under Slurm, and then their verdicts. */
#include "base/limits.h"
#include "base/number.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/dry_run.h"
#include "cli/round_options.h"
#include "cli/running.h"
#include "cli/source_options.h"
#include "cli/terminal.h"
#include "model/facts.h"
#include "schedule/rounds.h"
#include "schedule/shards.h"
#include "schedule/slurm.h"
#include "schedule/slurm_run.h"

static const Option options[] = {
    {"variant", 0, "NAME=BINDIR", "where a variant's programs are", TRUE},
    {"revision", 0, "NAME", "what to call this execution; by default its start time"},
    {"resume", 0, NULL,
     "run only what the newest or the named revision lacks, new cases and variants included"},
    {"add-rounds", 0, "N", "with --resume, give each case this many more rounds"},
    {"only", 0, "LABEL=VALUE",
     "with --resume, --profile or --count: only these cases, as in clients=2,8 or query=q3", TRUE},
    {"control", 0, NULL,
     "also run the baseline against itself; --variant control=BINDIR names a second build of it"},
    {"no-reach", 0, NULL, "do not find out which of the patch's lines the benchmark executes"},
    {NULL},
};

static const Option pool_options[] = {
    {"shard", 0, "I/N", "run only this share of the cases"},
    {"slurm", 0, NULL, "run the shards as a Slurm job array, a whole node each, and merge them"},
    {"shards", 0, "N", "how many, with --slurm; by default one for each case"},
    {"sbatch", 0, "OPTION", "pass this to sbatch, as in --sbatch=--partition=bench", TRUE},
    {NULL},
};

static void parse_shard(Args *args, Shard *shard)
{
    const char *text = args_get(args, "shard");
    if (!text)
        return;
    GError **error = args_error(args);
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    if (g_strv_length(parts) != 2 || !number_parse_int(parts[1], 1, LIMIT_CASES, &shard->count) ||
        !number_parse_int(parts[0], 1, shard->count, &shard->number))
        error_input(error, "--shard must be I/N, with I from 1 to N, not \"%s\"", text);
    else if (args_has(args, "slurm"))
        error_input(error, "--slurm runs every shard, and takes no --shard");
    else if (!args_has(args, "revision"))
        error_input(error, "--shard needs a --revision, by which the shards are merged");
}

static void parse_slurm(Args *args, ExecutionOptions *into)
{
    into->uses_slurm = args_has(args, "slurm");
    into->sbatch_options = args_all(args, "sbatch");
    if (!into->uses_slurm && (args_has(args, "shards") || args_has(args, "sbatch")))
        error_input(args_error(args), "--shards and --sbatch need --slurm");
    ARRAY_FOREACH(const char, option, into->sbatch_options)
        slurm_check_option(option, args_error(args));
    into->shards = args_int(args, "shards", 1, MOST_SHARDS, 0);
}

static void parse_follow_up(Args *args, ExecutionOptions *into)
{
    ARRAY_FOREACH(const char, text, args_all(args, "only")) {
        Label pair = args_pair(args, "only", text);
        const char *earlier = labels_get(into->only, pair.key);
        into->only = labels_with(into->only, pair.key,
                                 earlier ? text_intern("%s,%s", earlier, pair.value) : pair.value);
    }
    into->added_rounds = args_int(args, "add-rounds", 1, 100000, 0);
    if (into->profiles && into->uses_slurm)
        error_input(args_error(args), "--profile runs on this machine, and cannot go with --slurm");
    if (!into->resumes && ((into->only && !into->profiles && !into->counts) || into->added_rounds))
        error_input(args_error(args), "--only and --add-rounds need --resume");
}

static void parse_bindirs(Args *args, json_t *given, const char *machine)
{
    ARRAY_FOREACH(const char, text, args_all(args, "variant")) {
        Label pair = args_pair(args, "variant", text);
        json_t *bindirs =
            json_ensure(json_ensure(given, "variant", JSON_OBJECT), machine, JSON_OBJECT);
        json_object_set_new(bindirs, pair.key, json_from_text(args_path(args, pair.value)));
    }
}

static ExitStatus print_verdicts(Args *args, const Execution *execution, Format format,
                                 GError **error)
{
    const Revision *revision = execution->revision;
    g_autoptr(Results) results = results_new();
    if (!store_load(execution->store, revision->experiment, revision->name, LOAD_SERIES, results,
                    error))
        return EXIT_FAILED;
    g_autoptr(GError) nothing = NULL;
    g_autoptr(Study) study = comparing_study(args, results, format, &nothing);
    if (study) {
        comparing_print(results, study, NULL, format, error);
        return comparing_status(args, study);
    }
    /* One variant alone, as in a nightly job, is worth running all the same. */
    if (results->runs->len &&
        (revision->variants->len > 1 || execution->plan->common->compare->len))
        terminal_warn("%s", nothing->message);
    if (comparing_print_failed_sides(args, results, format))
        return comparing_status(args, NULL);
    if (format == FORMAT_JSON)
        output_json(json_pack("{s:[]}", "comparisons"), error);
    else if (format_is_for_people(format))
        output_line(error, "Stored %u run%s as %s.", results->runs->len,
                    text_plural(results->runs->len), revision_title(revision));
    return comparing_status(args, NULL);
}

static ExitStatus execute(Args *args, const ExecutionOptions *given, const SourceRequest *request,
                          Format format, GError **error)
{
    g_autoptr(Execution) execution = execution_new(given, driver_new(given));
    g_autoptr(PatchSources) sources = patch_sources_settle(execution, request, error);
    if (!sources || !rounds_prepare(execution, error))
        return EXIT_BAD_INPUT;
    patch_sources_describe(sources);
    if (given->is_dry) {
        dry_run_print(execution, format, error);
        return EXIT_DONE;
    }
    gboolean has_run =
        given->uses_slurm ? slurm_run(execution, error) : rounds_run(execution, error);
    if (!has_run)
        return EXIT_FAILED;
    ExitStatus status = print_verdicts(args, execution, format, error);
    if (execution->failed && !*error)
        error_system(error, "%u of %u runs failed", execution->failed, execution->done);
    return status;
}

static ExitStatus run(Args *args, GError **error)
{
    g_autoptr(json_t) plan_options = json_object();
    ExecutionOptions given = running_parse_options(args, plan_options);
    Format format = output_format(args);
    comparing_check_options(args);
    given.skips_reach = args_has(args, "no-reach");
    parse_shard(args, &given.shard);
    SourceRequest request = source_options_parse(args, plan_options);
    parse_bindirs(args, plan_options, harness_machine_name(&given.harness));
    round_options_parse(args, &given);
    if (args_has(args, "control"))
        json_object_set_new(plan_options, "control", json_true());
    parse_slurm(args, &given);
    parse_follow_up(args, &given);
    return args_check(args, error) ? execute(args, &given, &request, format, error)
                                   : EXIT_BAD_INPUT;
}

const Command run_command = {
    .name = "run",
    .summary = "run an experiment on real servers",
    .usage = "FILE... [OPTION...]",
    .description = "Creates the servers, runs the variants in shuffled rounds, stores each run as "
                   "it ends, and prints the verdicts. FILE is an experiment file, or the name of "
                   "one that \"pgverdict init\" lists, or a workload, or a set of them such as "
                   "planner. Several make one study, whose cases have "
                   "the label workload.\n"
                   "An experiment file can run commands, so read one before you run it.",
    .examples = "run read-write --git ~/postgres --patch v47-*.patch\n"
                "run read-write --git ~/postgres --branch topic --each-patch\n"
                "run read-write --variant head=/opt/head/bin --variant patched=/opt/patched/bin\n"
                "run planner --git ~/postgres --branch topic\n"
                "run row-filters.yaml --set seconds=10 --set pairs=1,3 --dry-run\n"
                "run row-filters.yaml --resume --rounds 6\n"
                "run row-filters.yaml --resume --only pairs=3 --add-rounds 5",
    .least_operands = 1,
    .most_operands = G_MAXUINT,
    .operands = "an experiment file, or the name of a built-in one",
    .groups = (const OptionGroup[]){{"Options", options},
                                    {"Options", round_options},
                                    {"Options", database_options},
                                    {"Options", format_options},
                                    {"Options", fail_on_options},
                                    {"Building", source_options},
                                    {"Building", recipe_options},
                                    {"Building", build_cache_options},
                                    {"Running", harness_options},
                                    {"Many machines", pool_options},
                                    COMPARING_GROUPS,
                                    {NULL}},
    .run = run,
};
