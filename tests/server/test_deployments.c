/* The servers of two variants, up at once. */
#include "run/deployer.h"
#include "run/measurement.h"
#include "tests/support/support.h"

#include <glib/gstdio.h>

enum { SIDES = 2 };

typedef struct {
    Plan *plan;
    Programs *programs;
    Workspace *workspace;
    Deployer *deployer;
    Results *results;
    RunFolderWriter *writer;
    Job *jobs[SIDES];
} Bench;

/* With the set-ups of both variants made. */
static Bench bench_new(const char *experiment, const Labels *set)
{
    GError *error = NULL;
    Bench bench = {.results = results_new()};
    g_autoptr(GPtrArray) files = text_array(WORDS(copy_experiment(experiment)));
    g_autoptr(json_t) given = json_pack("{so}", "set", labels_to_json(set));
    bench.plan = plan_load(files, &(PlanOptions){.given = given}, &error);
    g_assert_no_error(error);
    Build builds[SIDES] = {0};
    ARRAY_FOREACH(const PlanVariant, variant, bench.plan->common->variants)
        builds[variant_index].bindir = variant->bindir;
    bench.programs = programs_find(bench.plan, builds, NULL, &error);
    g_assert_no_error(error);
    bench.workspace = workspace_new(NULL, ".", NULL, TRUE, &error);
    g_assert_no_error(error);
    bench.deployer = deployer_new(bench.programs, bench.workspace);
    const Revision *revision = results_add_revision(bench.results, "x", "v1", "2026-01-01");
    bench.writer = run_folder_new("run", revision, "one", NULL, &error);
    g_assert_no_error(error);
    for (int side = 0; side < SIDES; side++) {
        const Job *job = bench.plan->jobs->pdata[side];
        JobBinding binding = {.round = 1, .addresses = deployment_addresses(job, bench.workspace)};
        bench.jobs[side] = job_bind(job, binding, &error);
        g_assert_no_error(error);
        deployer_prepare(bench.deployer, bench.jobs[side],
                         programs_of(bench.programs, job->variant), bench.writer, &error);
        g_assert_no_error(error);
    }
    return bench;
}

static void bench_clear(Bench *bench)
{
    for (int side = 0; side < SIDES; side++)
        job_free(bench->jobs[side]);
    run_folder_free(bench->writer);
    results_free(bench->results);
    deployer_free(bench->deployer);
    workspace_free(bench->workspace);
    programs_free(bench->programs);
    plan_free(bench->plan);
}

static Opening try_to_open(const Bench *bench, int side)
{
    Opening opening = {.job = bench->jobs[side],
                       .installation = programs_of(bench->programs, bench->jobs[side]->variant),
                       .writer = bench->writer};
    g_autoptr(GPtrArray) openings = g_ptr_array_new();
    g_ptr_array_add(openings, &opening);
    deployer_open(bench->deployer, openings);
    return opening;
}

static Deployment *open_side(const Bench *bench, int side)
{
    GError *error = NULL;
    Opening opening = try_to_open(bench, side);
    g_assert_no_error(opening.failure);
    Deployment *deployment = opening.deployment;
    Deadline deadline = deadline_new(NULL, 60);
    deployment_await_ready(deployment, &deadline, &error);
    g_assert_no_error(error);
    return deployment;
}

/* Runs the steps once more, and checks what NODE's table then adds up to. */
static void assert_total_after_steps(const Bench *bench, Deployment *deployment, const char *node,
                                     const char *total)
{
    GError *error = NULL;
    Measurement measurement = {
        .deployment = deployment, .writer = bench->writer, .is_measured = TRUE};
    measurement.steps = deployment->job->steps;
    measurement_run(&measurement, &error);
    g_assert_no_error(error);
    g_autoptr(Connections) connections = connections_new();
    Target target = {.server = deployment_server(deployment, text_intern_string(node))};
    Deadline deadline = deadline_new(NULL, 60);
    g_autoptr(PGresult) row =
        connections_query(connections, target, "SELECT sum(n) FROM t", NULL, &deadline, &error);
    g_assert_no_error(error);
    assert_equal(PQgetvalue(row, 0, 0), total);
}

TEST(each_subscriber_follows_its_own_publisher)
{
    Bench bench = bench_new("side_by_side", NULL);
    Deployment *one = open_side(&bench, 0), *ten = open_side(&bench, 1);
    assert_total_after_steps(&bench, one, "sub", "1");
    assert_total_after_steps(&bench, ten, "sub", "10");
    assert_total_after_steps(&bench, one, "sub", "2");

    g_assert_true(g_hash_table_contains(bench.deployer->open_variants, bench.jobs[0]->variant));
    deployment_close(one, bench.writer);
    assert_total_after_steps(&bench, ten, "sub", "20");
    one = open_side(&bench, 0);
    assert_total_after_steps(&bench, one, "sub", "1");
    deployment_close(one, bench.writer);
    deployment_close(ten, bench.writer);
    bench_clear(&bench);
}

TEST(a_run_finds_nothing_of_the_one_before)
{
    Bench bench = bench_new("side_by_side", NULL);
    Deadline deadline = deadline_new(NULL, 60);
    for (int run = 0; run < 3; run++) {
        GError *error = NULL;
        Deployment *deployment = open_side(&bench, 0);
        Target template = {.server = deployment->servers->pdata[0], .database = "template1"};
        Connections *connections = connections_new();
        /* Each would fail if its work were still there. */
        for (const char *const *statement =
                 WORDS("CREATE TABLE t ()", "CREATE ROLE r", "CREATE DATABASE d", "CHECKPOINT");
             *statement; statement++)
            connections_execute(connections, template, *statement, &deadline, &error);
        g_assert_no_error(error);
        connections_free(connections);
        sh("mkdir '%s/../backup'", template.server->data);
        deployment_close(deployment, bench.writer);
    }
    bench_clear(&bench);
}

TEST(two_cannot_have_one_tablespace_location)
{
    g_autofree char *here = g_get_current_dir();
    g_assert_cmpint(g_chmod(here, 0755), ==, 0);
    Bench bench = bench_new("one_location", labels_with(NULL, "here", here));
    Deployment *one = open_side(&bench, 0);
    Opening refused = try_to_open(&bench, 1);
    g_autoptr(GError) error = refused.failure;
    g_assert_null(refused.deployment);
    assert_has(error->message, "/shared\" is in use by another server");

    /* The refusal took nothing from the first, and left nothing in the second's way. */
    assert_total_after_steps(&bench, one, "db", "2");
    deployment_close(one, bench.writer);
    Deployment *other = open_side(&bench, 1);
    assert_total_after_steps(&bench, other, "db", "2");
    deployment_close(other, bench.writer);
    bench_clear(&bench);
}
