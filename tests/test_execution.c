/* Both schedulers over a fake driver: a real plan and a real database, but no process. */
#include "base/error.h"
#include "ingest/run_folder.h"
#include "model/facts.h"
#include "schedule/bisect.h"
#include "schedule/rounds.h"
#include "tests/support/fake_driver.h"
#include "tests/support/support.h"

enum { RUN_SECONDS = 10, SETUP_SECONDS = 500, COMMITS = 17, CULPRIT = 11 };

/* The made-up machine, and what has happened on it. */
static struct World {
    double loss, noise;   /* in percent */
    const char *failure;  /* of every run */
    const char *failing;  /* the one variant or case for that, if not all */
    gboolean setup_fails; /* with it */
    const char *broken;   /* a commit that does not build */
    const char *binary;
    int interrupted_at; /* this run */
    int runs, broken_builds;
    gboolean has_setups; /* in the first round of each case */
} world;

static ProbeOutcome fake_adopt(Driver *self G_GNUC_UNUSED, const PlanVariant *variant,
                               Results *described, GError **error)
{
    if (text_equal(variant->ref, world.broken)) {
        world.broken_builds++;
        error_system(error, "it does not build");
        return PROBE_BROKEN;
    }
    results_variant(described, described->revisions->pdata[0], variant->name);
    return PROBE_READY;
}

/* Only the slow side is noisy, and goes up and down by turns. */
static double score_of(const RunRequest *request)
{
    const char *name = request->jobs[0]->variant->name;
    gboolean is_slow = text_equal(name, "patched") || g_ascii_strtoll(name, NULL, 10) >= CULPRIT;
    double noise = request->round % 2 ? world.noise : -world.noise;
    return 100 + request->sequence % 5 / 100.0 - (is_slow ? world.loss + noise : 0);
}

static gboolean fake_run(Driver *self, const RunRequest *request, RunOutcome *outcome,
                         StoredPlan *learnt G_GNUC_UNUSED, GError **error)
{
    if (++world.runs == world.interrupted_at)
        return error_system(error, "interrupted");
    outcome->setup_seconds = world.has_setups && request->round == 1 ? SETUP_SECONDS : 0;
    ((FakeDriver *)self)->clock += RUN_SECONDS + outcome->setup_seconds;
    Results *results = outcome->results;
    Run *run = fake_driver_add_run(self, request, 0, outcome);
    RunDetails *details = results_edit_run(results, run);
    details->seconds = RUN_SECONDS;
    if (world.failure && (!world.failing || text_equal(world.failing, run->variant->name) ||
                          text_equal(world.failing, labels_text(run->labels)))) {
        details->failure = text_intern_string(world.failure);
        outcome->setup_failed = world.setup_fails;
        return TRUE;
    }
    Metric score = {.name = "score", .unit = "", .better = BETTER_HIGHER, .primary = TRUE};
    results_add_figure(results, run,
                       (Figure){.metric = results_metric(results, score),
                                .node = text_intern_string(""),
                                .source = run->origin.source,
                                .line = 1,
                                .value = score_of(request)});
    return TRUE;
}

static Driver *new_driver(void)
{
    FakeDriver *fake = fake_driver_new();
    fake->table.adopt = fake_adopt;
    fake->table.run = fake_run;
    fake->variant_facts = labels_with(NULL, FACT_BINARY, world.binary);
    return &fake->table;
}

/* What these two return lasts until the test ends. JSON is written with single quotes. */
static json_t *given(const char *json)
{
    g_autofree char *text = g_strdelimit(g_strdup(json), "'", '"');
    json_t *options = json_loads(text, 0, NULL);
    g_assert_nonnull(options);
    g_test_queue_destroy((GDestroyNotify)json_delete, options);
    return options;
}

static GPtrArray *one_file(const char *name)
{
    GPtrArray *files = text_array(WORDS(name));
    g_test_queue_destroy((GDestroyNotify)g_ptr_array_unref, files);
    return files;
}

static ExecutionOptions begin(struct World start)
{
    world = start;
    sh("rm -f pgverdict.db; cp \"$SOURCE/tests/experiments/faked.yaml\" x.yaml");
    return fake_driver_options("x.yaml");
}

/* These two return the error's message, or "". */
static const char *rounds(const ExecutionOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Execution) execution = execution_new(options, new_driver());
    if (rounds_prepare(execution, &error))
        rounds_run(execution, &error);
    return error ? text_intern_string(error->message) : "";
}

static const char *bisect(ExecutionOptions options, int count, Bisection *found)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) commits = g_ptr_array_new();
    for (int i = 0; i < count; i++)
        g_ptr_array_add(commits, (gpointer)text_intern("%d", i));
    options.plan.given = given("{'set': {'n': '1'}, 'git': 'repo'}");
    g_autoptr(Execution) execution = execution_new(&options, new_driver());
    Culprit result = {0};
    bisect_run(execution, &(BisectTarget){.commits = commits}, &result, &error);
    *found = result.search;
    return error ? text_intern_string(error->message) : "";
}

static const char *runs_by_case(void)
{
    return sql("SELECT count(*) FROM runs GROUP BY labels ORDER BY labels");
}

static const char *repeated_runs(void)
{
    return sql("SELECT count(*) - count(DISTINCT variant || labels || round) FROM runs");
}

TEST(rounds_stop_once_a_case_is_decided)
{
    ExecutionOptions options = begin((struct World){.loss = 30});
    assert_equal(rounds(&options), "");
    assert_equal(runs_by_case(), "6 6");
    assert_has(fake_driver_said(), "n=2 is decided after 3 rounds.");
    assert_has(fake_driver_said(), "[1/40]");
    assert_has(fake_driver_said(), "n=2, round 3 passed in round 3");
}

TEST(the_first_run_tells_the_time_left_although_it_has_a_long_set_up)
{
    ExecutionOptions options = begin((struct World){.has_setups = TRUE});
    sh("echo 'nodes: {db: {}}' >>x.yaml");
    options.plan.given = given("{'rounds': 5}");
    assert_equal(rounds(&options), "");
    assert_has(fake_driver_said(), text_intern("passed in round 1 with %d s left [2/20]",
                                               19 * RUN_SECONDS + 3 * SETUP_SECONDS));
    assert_has(fake_driver_said(), "passed in round 5 with 0 s left");
}

TEST(an_undecided_case_gets_all_its_rounds)
{
    ExecutionOptions options = begin((struct World){.loss = 2, .noise = 10});
    assert_equal(rounds(&options), "");
    assert_equal(runs_by_case(), "20 20");
}

TEST(a_budget_is_shared_out_after_the_least_rounds)
{
    ExecutionOptions options = begin((struct World){.loss = 2, .noise = 10});
    options.budget = 20.5 * RUN_SECONDS;
    assert_equal(rounds(&options), "");
    assert_equal(runs_by_case(), "10 10");
    assert_lacks(fake_driver_said(), "longer than the budget");

    options = begin((struct World){.loss = 2, .noise = 10});
    options.budget = RUN_SECONDS;
    assert_equal(rounds(&options), "");
    assert_equal(runs_by_case(), "6 6");
    assert_has(fake_driver_said(), "longer than the budget");
}

TEST(a_case_that_keeps_failing_is_given_up)
{
    ExecutionOptions options = begin((struct World){.loss = 30, .failure = "no", .failing = "n=1"});
    assert_equal(rounds(&options), "");
    assert_equal(runs_by_case(), "4 6");
    assert_has(fake_driver_said(), "giving up on n=1");

    options =
        begin((struct World){.loss = 30, .failure = "no", .failing = "n=1", .setup_fails = TRUE});
    assert_equal(rounds(&options), "");
    assert_equal(runs_by_case(), "1 6");
}

TEST(a_stop_that_would_recur_does_not_suggest_resuming)
{
    ExecutionOptions options = begin((struct World){.failure = RUN_FOLDER_NO_FIGURE});
    const char *message = rounds(&options);
    assert_has(message, "no figure");
    assert_lacks(message, "--resume");
    g_assert_cmpint(world.runs, ==, 1);

    options = begin((struct World){.failure = "no"});
    options.plan.given = given("{'set': {'n': '1,2,3,4,5,6'}}");
    message = rounds(&options);
    assert_has(message, "2 cases untried");
    assert_lacks(message, "--resume");
}

TEST(resumed_rounds_do_only_what_is_missing_as_they_were_started)
{
    ExecutionOptions options = begin((struct World){.interrupted_at = 12}), again = options;
    options.plan.given = given("{'rounds': 4, 'set': {'n': '1,2,3'}}");
    assert_has(rounds(&options), "Go on with --resume");
    assert_equal(runs_by_case(), "8 3");
    again.resumes = TRUE;
    assert_equal(rounds(&again), "");
    assert_equal(runs_by_case(), "8 8 8");
    assert_equal(repeated_runs(), "0");
    assert_equal(sql("SELECT count(DISTINCT sequence) FROM run"), "24");
}

TEST(a_changed_experiment_or_build_is_not_resumed)
{
    ExecutionOptions options = begin((struct World){.interrupted_at = 2, .binary = "a"});
    assert_has(rounds(&options), "interrupted");
    options.resumes = TRUE;
    world.binary = "b";
    assert_has(rounds(&options), "the build of \"head\" has changed");
    options.plan.given = given("{'prewarm': true}");
    assert_has(rounds(&options), "the experiment has changed");
    g_assert_cmpint(world.runs, ==, 2);
}

static const char *rounds_of(const char *variant)
{
    return sql(text_intern(
        "SELECT round FROM runs WHERE variant = '%s' AND labels LIKE '%%2%%' ORDER BY 1", variant));
}

TEST(rounds_are_added_to_some_cases_even_if_decided)
{
    ExecutionOptions options = begin((struct World){.loss = 30, .interrupted_at = 15});
    assert_equal(rounds(&options), "");
    options.resumes = TRUE;
    ExecutionOptions more = options;
    more.added_rounds = 4;
    more.only = labels_with(NULL, "n", "2,5");
    assert_has(rounds(&more), "--only names n=5, which no case has");
    more.only = labels_with(NULL, "n", "2");
    assert_has(rounds(&more), "interrupted");
    assert_equal(rounds(&options), "");
    assert_equal(runs_by_case(), "6 14");
    assert_equal(repeated_runs(), "0");
}

TEST(a_late_variant_runs_beside_fresh_runs_of_the_baseline)
{
    ExecutionOptions options = begin((struct World){.loss = 30, .interrupted_at = 15});
    assert_equal(rounds(&options), "");
    options.resumes = TRUE;
    sh("sed 's/patched: {}/&, late: {}/' x.yaml >y.yaml");
    options.files = one_file("y.yaml");
    assert_has(rounds(&options), "interrupted");
    assert_equal(rounds(&options), "");
    assert_equal(rounds_of("head"), "1 2 3 4 5 6");
    assert_equal(rounds_of("patched"), "1 2 3");
    assert_equal(rounds_of("late"), "4 5 6");
    options.plan.given = given("{'rounds': 4}");
    assert_equal(rounds(&options), "");
    assert_equal(rounds_of("patched"), "1 2 3 7");
    assert_equal(rounds_of("late"), "4 5 6 7");
    options.files = one_file("x.yaml");
    assert_has(rounds(&options), "It no longer has \"late, n=1\"");
}

TEST(a_new_case_is_taken_only_if_the_others_are_unchanged)
{
    ExecutionOptions options = begin((struct World){.loss = 30});
    assert_equal(rounds(&options), "");
    options.resumes = TRUE;
    options.plan.given = given("{'set': {'n': '1,2,3'}}");
    sh("sed 's/echo/printf/' x.yaml >y.yaml");
    options.files = one_file("y.yaml");
    assert_has(rounds(&options), "\"head, n=1\" differs in its steps");
    options.files = one_file("x.yaml");
    assert_equal(rounds(&options), "");
    assert_equal(runs_by_case(), "6 6 6");
}

TEST(a_late_variant_may_not_raise_the_limits_of_stored_runs)
{
    ExecutionOptions options = begin((struct World){.loss = 30});
    sh("cp \"$SOURCE/tests/experiments/faked_clients.yaml\" x.yaml");
    assert_equal(rounds(&options), "");
    options.resumes = TRUE;
    sh("sed 's/patched: {}/&, late: {vars: {clients: 200}}/' x.yaml >y.yaml");
    options.files = one_file("y.yaml");
    assert_has(rounds(&options), "would raise the limits of \"head\" to max_connections=220");
}

TEST(a_shard_runs_its_share_of_the_cases)
{
    ExecutionOptions options = begin((struct World){.loss = 30});
    options.revision = "r";
    options.shard = (Shard){.number = 2, .count = 2};
    assert_equal(rounds(&options), "");
    assert_equal(sql("SELECT DISTINCT json_extract(labels, '$.n') FROM runs"), "2");
}

TEST(a_bisection_steps_round_a_broken_commit_and_resumes)
{
    ExecutionOptions options = begin((struct World){.loss = 30, .broken = "8", .binary = "a"});
    Bisection found;
    assert_equal(bisect(options, COMMITS, &found), "");
    g_assert_cmpint(found.outcome, ==, BISECTION_FOUND);
    g_assert_cmpuint(found.after, ==, CULPRIT);
    assert_has(fake_driver_said(), "stepping round it");

    options = begin(
        (struct World){.loss = 30, .broken = "8", .binary = "a", .interrupted_at = world.runs - 1});
    assert_has(bisect(options, COMMITS, &found), "Go on with --resume");
    options.resumes = TRUE;
    assert_has(bisect(options, COMMITS - 1, &found), "other ends");
    world.binary = "b";
    assert_has(bisect(options, COMMITS, &found), "the build of \"0\" has changed");
    world.binary = "a";
    assert_equal(bisect(options, COMMITS, &found), "");
    g_assert_cmpuint(found.after, ==, CULPRIT);
    assert_equal(repeated_runs(), "0");
    g_assert_cmpint(world.broken_builds, ==, 1);
}

TEST(a_bisection_stops_at_an_end_with_no_figure)
{
    ExecutionOptions options = begin((struct World){.failure = RUN_FOLDER_NO_FIGURE});
    Bisection found;
    const char *message = bisect(options, COMMITS, &found);
    assert_has(message, "no figure");
    assert_lacks(message, "--resume");
    g_assert_cmpint(world.runs, ==, 1);

    options = begin((struct World){.loss = 30, .failure = RUN_FOLDER_NO_FIGURE, .failing = "8"});
    assert_equal(bisect(options, COMMITS, &found), "");
    assert_has(fake_driver_said(), "no figure");
    g_assert_cmpuint(found.after, ==, CULPRIT);
}

TEST(one_new_value_joins_the_stored_cases)
{
    ExecutionOptions options = begin((struct World){.loss = 30, .interrupted_at = 15});
    assert_equal(rounds(&options), "");
    options.resumes = TRUE;
    ExecutionOptions more = options;
    more.plan.given = given("{'set': {'n': '7'}}");
    assert_has(rounds(&more), "interrupted");
    more.plan.given = given("{'set': {'n': '8'}}");
    assert_equal(rounds(&more), "");
    assert_equal(runs_by_case(), "6 6 6 6");
    assert_equal(rounds(&options), "");
    assert_equal(runs_by_case(), "6 6 6 6");
    assert_equal(sql("SELECT count(*) FROM job"), "8");
    assert_equal(sql("SELECT count(*) FROM run JOIN job ON job.id = job_id "
                     "AND job.variant_id = run.variant_id AND job.label_set_id = run.label_set_id"),
                 "24");
}

TEST(other_layouts_get_a_round_each_and_only_once)
{
    ExecutionOptions options = begin((struct World){.loss = 30});
    assert_equal(rounds(&options), "");
    options.resumes = TRUE;
    options.plan.given = given("{'layouts': 5}");
    assert_equal(rounds(&options), "");
    assert_equal(rounds(&options), "");
    assert_equal(runs_by_case(), "16 16");
}
