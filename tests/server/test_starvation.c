/* The times of SQL, while another program has the server's processor. */
#include "tests/support/support.h"

#define BUSY_SQL "SELECT count(*) FROM (SELECT generate_series(1, 1000000)) s;\n"

static gboolean can_starve(void)
{
    if (shell("taskset -c 0 true && test -e /proc/self/schedstat").status == 0)
        return TRUE;
    g_test_skip("this needs Linux, and its first processor");
    return FALSE;
}

/* The loop goes on beside STEP until the run's end kills it. Returns the file of results. */
static const char *run_beside_a_loop(const char *step)
{
    put("x.yaml",
        text_intern("rounds: 1\nnodes: {db: {cpus: '0'}}\nsteps:\n"
                    "  - command: taskset -c 0 sh -c 'while :; do :; done' >/dev/null 2>&1 &\n"
                    "  - %s\n",
                    step));
    tool("run x.yaml");
    return sh("cat pgverdict-runs/x/*/*/queries-db.json");
}

static void assert_wait_is_left_out(const char *results)
{
    double starved = json_number_at(results, "queries.0.starved_milliseconds.0");
    g_assert_cmpfloat(starved, >, 0);
    assert_near(g_ascii_strtod(stored("time"), NULL),
                json_number_at(results, "queries.0.milliseconds.0") - starved, 1e-6);
    assert_has(sql("SELECT note FROM run"), "kept the server waiting for a processor");
}

TEST(a_query_s_wait_for_a_processor_is_no_part_of_its_time)
{
    if (!can_starve())
        return;
    put("q.sql", BUSY_SQL);
    assert_wait_is_left_out(run_beside_a_loop("queries: {files: q.sql, warmup: 0, repeat: 1}"));
}

TEST(nor_is_a_workload_s)
{
    if (!can_starve())
        return;
    put("w.sql", "\\set size 1\n\\timing on\n" BUSY_SQL);
    assert_wait_is_left_out(run_beside_a_loop("workloads: {files: w.sql, warmup: 0, repeat: 1}"));
}

TEST(nor_is_that_of_an_sql_step)
{
    if (!can_starve())
        return;
    put("q.sql", BUSY_SQL);
    run_beside_a_loop("{sql: {file: q.sql}, time: file}\n"
                      "  - {sql: 'DO $$BEGIN FOR i IN 1..3000000 LOOP END LOOP; END$$', repeat: 2, "
                      "time: text}\n"
                      "  - queries: {files: q.sql, warmup: 0, repeat: 1}");
    sh("test -s pgverdict-runs/x/*/*/starved-5.json");
    const char *kept = sh("cat pgverdict-runs/x/*/*/starved-6.json");
    double starved = json_number_at(kept, "starved_milliseconds");
    g_assert_cmpfloat(starved, >, 0);
    assert_near(g_ascii_strtod(stored("text"), NULL),
                json_number_at(kept, "milliseconds") - starved, 1e-4);
}

TEST(the_load_of_a_parallel_branch_is_meant)
{
    if (!can_starve())
        return;
    put("q.sql", BUSY_SQL);
    assert_lacks(run_beside_a_loop("parallel: [{queries: {files: q.sql, warmup: 0, repeat: 1}}, "
                                   "{sql: SELECT 1}]"),
                 "starved");
}
