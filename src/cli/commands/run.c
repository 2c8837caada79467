#include "base/date.h"
#include "base/number.h"
#include "base/platform.h"
#include "base/text.h"
#include "cli/building.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/dry_run.h"
#include "cli/terminal.h"
#include "execution/pool.h"
#include "execution/resume.h"
#include "execution/schedule_rounds.h"
#include "execution/shards.h"
#include "model/facts.h"

static const Option options[] = {
    {"variant", 0, "NAME=BINDIR", "where a variant's programs are", TRUE},
    {"revision", 0, "NAME", "what to call this execution; by default its start time"},
    {"rounds", 0, "N", "the number of rounds; with --resume, a higher one adds rounds"},
    {"resume", 0, NULL, "run only what the newest or the named revision lacks"},
    {"budget", 0, "TIME",
     "such as 8h: every case gets its minimum, and the rest goes to undecided ones"},
    {"control", 0, NULL,
     "also run the baseline against itself; --variant control=BINDIR names a second build of it"},
    {"seed", 0, "N", "of the order within rounds; by default a random one, which is recorded"},
    {"dry-run", 0, NULL, "show the plan with its time and disk, and run nothing"},
    {NULL},
};

typedef struct {
    const Args *args;
    Format format;
    double budget;
    Criteria criteria;
    PlanOverrides overrides;
    const char *machine;
    Store *store;
    Results *earlier; /* with --resume */
    Plan *plan;
    Builder *builder;
    Shard shard;
    int shards;        /* with --slurm */
    GPtrArray *blocks; /* those to run here */
    Harness *harness;
    Inputs *inputs;
    Results *described; /* holds the revision, without runs */
    Revision *revision;
} Execution;

static void execution_clear(Execution *execution)
{
    g_clear_pointer(&execution->inputs, inputs_free);
    g_clear_pointer(&execution->harness, harness_free);
    g_clear_pointer(&execution->builder, builder_free);
    g_clear_pointer(&execution->overrides.patches, g_ptr_array_unref);
    g_clear_pointer(&execution->blocks, g_ptr_array_unref);
    g_clear_pointer(&execution->plan, plan_free);
    g_clear_pointer(&execution->earlier, results_free);
    g_clear_pointer(&execution->described, results_free);
    g_clear_pointer(&execution->store, store_close);
    g_clear_pointer(&execution->overrides.variants, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Execution, execution_clear)

static gboolean parse_overrides(const Args *args, PlanOverrides *overrides, GError **error)
{
    overrides->variants = g_ptr_array_new_with_free_func(plan_variant_free);
    building_parse_options(args, overrides);
    overrides->has_control = args_has(args, "control");
    overrides->has_budget = args_has(args, "budget");
    overrides->prewarm = args_has(args, "prewarm");
    ARRAY_FOREACH(const char, text, args_all(args, "variant")) {
        const char *name, *bindir;
        if (!args_split_pair("variant", text, &name, &bindir, error))
            return FALSE;
        PlanVariant *variant = plan_variant_new(name);
        variant->bindir = building_path(bindir);
        g_ptr_array_add(overrides->variants, variant);
    }
    return runner_parse_set(args, &overrides->set, error) &&
           args_int(args, "rounds", 1, 100000, &overrides->rounds, error);
}

static gboolean load_plan(Execution *execution, GError **error)
{
    const Args *args = execution->args;
    const char *file = args_operands(args)->pdata[0];
    if (args_has(args, "resume")) {
        const char *name = plan_peek_name(file, execution->overrides.set, error);
        if (!name || !(execution->store = database_open(args, STORE_UPDATE, error)) ||
            !(execution->earlier =
                  resume_load(args, execution->store, name, execution->shard, error)))
            return FALSE;
        resume_recall_options(execution->earlier->revisions->pdata[0], &execution->overrides,
                              execution->machine);
    }
    if (!(execution->plan = plan_load(file, &execution->overrides, error)))
        return FALSE;
    runner_advise(execution->plan);
    execution->blocks = schedule_blocks(execution->plan);
    shard_select(execution->shard, execution->plan, execution->blocks, execution->earlier,
                 execution->criteria);
    execution->builder = builder_new(&execution->plan->build, args_get(args, "build-cache"));
    return pool_count_shards(args,
                             execution->earlier ? execution->earlier->revisions->pdata[0] : NULL,
                             execution->blocks->len, &execution->shards, error) &&
           building_prepare(args, execution->builder, execution->plan, execution->overrides.commits,
                            error);
}

static gboolean describe_revision(Execution *execution, GError **error)
{
    const Args *args = execution->args;
    const Revision *earlier = execution->earlier ? execution->earlier->revisions->pdata[0] : NULL;
    const char *date = earlier ? earlier->date : date_now(),
               *name = earlier ? earlier->name : args_get(args, "revision");
    /* Shards are merged into one revision, which has one seed. */
    int seed = execution->shard.count ? (int)(g_str_hash(name) % G_MAXINT)
                                      : g_random_int_range(0, G_MAXINT);
    if (!args_int(args, "seed", 0, G_MAXINT, &seed, error))
        return FALSE;

    execution->described = results_new();
    Revision *revision = execution->revision =
        results_add_revision(execution->described, execution->plan->name, name, date);
    harness_describe(execution->harness, execution->described, revision);
    if (earlier)
        runner_keep_words(revision, earlier->facts);
    revision->facts =
        labels_with(revision->facts, FACT_STARTED_ON,
                    earlier ? labels_get(earlier->facts, FACT_STARTED_ON) : execution->machine);
    resume_remember_options(revision, &execution->overrides, execution->machine);
    revision->facts =
        labels_with(revision->facts, FACT_CASES, text_intern("%u", execution->plan->cases->len));
    if (execution->shards)
        revision->facts =
            labels_with(revision->facts, FACT_SHARDS, text_intern("%d", execution->shards));
    g_autofree char *uuid = g_uuid_string_random();
    revision->facts =
        labels_with(revision->facts, FACT_SEED,
                    earlier ? labels_get(earlier->facts, FACT_SEED) : text_intern("%d", seed));
    revision->facts = labels_with(revision->facts, FACT_EXECUTION,
                                  earlier ? labels_get(earlier->facts, FACT_EXECUTION) : uuid);
    return !earlier || resume_check_unchanged(earlier, revision, execution->machine, error);
}

static gboolean name_revision(Execution *execution, GError **error)
{
    return execution->earlier ||
           ((execution->store = database_open(execution->args, STORE_CREATE, error)) &&
            runner_name_revision(execution->args, execution->store, execution->revision,
                                 execution->shard, error));
}

static void warn_before_starting(const Execution *execution)
{
    const char *folder = harness_work_folder(execution->harness);
    double needed = dry_run_disk_bytes(execution->plan, execution->blocks),
           available = folder ? platform_free_bytes(folder) : 0;
    if (folder && needed > available)
        terminal_warn("the data directories need about %s, but only %s is free\nhint: Name another "
                      "place with --work-dir.",
                      number_bytes(needed).text, number_bytes(available).text);
    const GPtrArray *variants = execution->revision->variants;
    const Variant *first = variants->pdata[0];
    ARRAY_FOREACH(const Variant, variant, variants)
        if (variant != first && variant->facts == first->facts &&
            labels_get(first->facts, FACT_BINARY))
            terminal_warn(
                "%s is the same build as %s, with the same settings, so any difference is noise\n"
                "hint: Say where its programs are, with --variant %s=BINDIR.",
                variant->name, first->name, variant->name);
}

static ExitStatus print_verdicts(const Execution *execution, GError **error)
{
    const Revision *revision = execution->revision;
    g_autoptr(Results) results = results_new();
    if (!store_load(execution->store, revision->experiment, revision->name, LOAD_SERIES, results,
                    error))
        return EXIT_FAILED;
    g_autoptr(GError) nothing = NULL;
    g_autoptr(Study) study = comparing_study(execution->args, results, execution->format, &nothing);
    if (study) {
        comparing_print(execution->args, study, NULL, execution->format, error);
        return comparing_status(execution->args, study);
    }
    /* One variant alone, as in a nightly job, is worth running all the same. */
    if (results->runs->len && (revision->variants->len > 1 || execution->plan->compare->len))
        terminal_warn("%s", nothing->message);
    if (execution->format == FORMAT_JSON)
        output_json(json_pack("{s:[]}", "comparisons"), error);
    else if (format_is_for_people(execution->format))
        output_line(error, "Stored %u run%s as %s.", results->runs->len,
                    text_plural(results->runs->len), revision_title(revision));
    return comparing_status(execution->args, NULL);
}

static gboolean is_on_machine(const Run *run, gconstpointer name)
{
    return !run->machine || text_equal(run->machine->name, name);
}

static ExitStatus execute_on_pool(const Execution *execution, GError **error)
{
    Pool pool = {execution->args, &execution->overrides, execution->store, execution->described,
                 execution->shards};
    if (!store_save(execution->store, execution->described, REWRITE_REFUSE, NULL, error))
        return EXIT_FAILED;
    if (pool_run(&pool, error))
        return print_verdicts(execution, error);
    error_hint(error, "The finished runs are stored. Go on with --slurm --resume.");
    return EXIT_FAILED;
}

static ExitStatus execute(Execution *execution, GError **error)
{
    if (!name_revision(execution, error))
        return EXIT_FAILED;
    if (execution->shards)
        return execute_on_pool(execution, error);
    Runner runner = {execution->harness, execution->store, execution->revision, execution->inputs};
    if (!runner_open(&runner, execution->args, error) ||
        !store_save(execution->store, execution->described, REWRITE_REFUSE, NULL, error))
        return EXIT_FAILED;
    terminal_say("%s %s; its logs go to %s.", execution->earlier ? "Resuming" : "Running",
                 revision_title(execution->revision), runner.folder);
    warn_before_starting(execution);

    /* What another machine has done says nothing about this one. */
    if (execution->earlier)
        results_filter(execution->earlier, is_on_machine, execution->machine);
    Rounds rounds = {&runner,
                     execution->plan,
                     execution->blocks,
                     execution->earlier,
                     (guint32)labels_get_number(execution->revision->facts, FACT_SEED),
                     execution->criteria,
                     execution->budget};
    if (!rounds_run(&rounds, error)) {
        (*error)->code = ERROR_SYSTEM;
        error_hint(error, "The finished runs are stored. Go on with --resume.");
        return EXIT_FAILED;
    }
    g_clear_pointer(&execution->harness, harness_free);
    ExitStatus status = print_verdicts(execution, error);
    if (runner.failed && !*error)
        error_system(error, "%u of %u runs failed", runner.failed, runner.done);
    return status;
}

static ExitStatus run(const Args *args, GError **error)
{
    g_auto(Execution) execution = {args};
    HarnessOptions harness = runner_harness_options(args);
    execution.machine = harness_machine_name(&harness);
    if (!args_expect_operands(args, 1, 1, "an experiment file, or the name of a built-in one",
                              error) ||
        !output_format(args, &execution.format, error) || !comparing_check_options(args, error) ||
        !args_seconds(args, "budget", &execution.budget, error) ||
        !comparing_criteria(args, &execution.criteria, error) ||
        !shard_parse(args, &execution.shard, error) ||
        !parse_overrides(args, &execution.overrides, error) || !load_plan(&execution, error) ||
        !(execution.harness = harness_new(execution.plan, &harness, error)) ||
        !describe_revision(&execution, error) ||
        !(execution.inputs = runner_find_inputs(args, execution.harness, execution.earlier, error)))
        return EXIT_BAD_INPUT;
    if (!args_has(args, "dry-run"))
        return execute(&execution, error);
    dry_run_print(execution.plan, execution.blocks, execution.revision, execution.format, error);
    return EXIT_DONE;
}

const Command run_command = {
    "run",
    "run an experiment on real servers",
    "FILE [OPTION...]",
    "Creates the servers, runs the variants in shuffled rounds, stores each run as it ends, and "
    "prints "
    "the verdicts. FILE is an experiment file, or the name of one that \"pgverdict init\" lists.\n"
    "An experiment file can run commands, so read one before you run it.",
    "run read-write --git ~/postgres --patch v47-*.patch\n"
    "run read-write --variant head=/opt/head/bin --variant patched=/opt/patched/bin\n"
    "run row-filters.yaml --set seconds=10 --set pairs=1,3 --dry-run\n"
    "run row-filters.yaml --resume --rounds 6",
    (const OptionGroup[]){{"Options", options},
                          {"Options", database_options},
                          {"Options", format_options},
                          {"Options", fail_on_options},
                          {"Building", source_options},
                          {"Building", build_cache_options},
                          {"Running", harness_options},
                          {"Many machines", pool_options},
                          {"Comparing", comparing_options},
                          {"Comparing", selection_options},
                          {"Comparing", criteria_options},
                          {NULL}},
    run,
};
