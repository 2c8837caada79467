/* Workloads on a real server. */
#include "model/crash.h"
#include "plan/workload_files.h"
#include "tests/support/support.h"

static const char *values_of(const char *expression)
{
    return sql(text_intern("SELECT DISTINCT %s FROM results WHERE metric = 'time' ORDER BY 1",
                           expression));
}

TEST(only_the_timed_part_is_timed_and_it_is_undone_each_time)
{
    sh("mkdir mine");
    put("mine/steady.sql", "\\set size 3\n"
                           "CREATE TABLE t (a int PRIMARY KEY);\n"
                           "SELECT 'it''s' AS word \\gset\n"
                           "\\timing on\n"
                           "SELECT format('INSERT INTO t VALUES (%s)', i)\n"
                           "FROM generate_series(1, :size) i WHERE :'word' = 'it''s' \\gexec\n"
                           "VACUUM t;\n"
                           "\\timing off\n"
                           "TRUNCATE t;\n");
    /* Each has a schema of its own, whatever became of the one before. */
    put("mine/broken.sql", "\\set size 1\nCREATE TABLE t (a int);\nBEGIN;\n\\timing on\n"
                           "SELECT 1 / 0;\n");
    put("mine/future.sql", "-- requires: 900\n\\set size 1\n\\timing on\nNOT SQL;\n");
    put("mine/logical.sql", "-- server: wal_level=logical\n\\set size 1\n\\timing on\n"
                            "SELECT 1 / (current_setting('wal_level') = 'logical')::int;\n");
    put("mine/later.yaml", "requires: 900\nnodes: {db: {}}\nsteps: [{sql: NOT SQL, time: t}]\n");
    tool("run mine --workloads mine --rounds 2 --set scale=2");

    assert_equal(values_of("labels ->> 'workload'"), "mine/logical mine/steady");
    const char *stored = tool("export -e mine --format json");
    assert_has(stored, "broken.sql:5: node \\\"db\\\": ERROR: division by zero");
    assert_has(stored, "\\\\set size 6\\n");
    assert_has(stored, "\"rows\": \"6\"");
    assert_lacks(tool("report -e mine"), "did not finish");

    tool("run mine --workloads mine --resume --only workload=mine/steady --add-rounds 1");
    assert_equal(sql("SELECT labels ->> 'workload', count(*) FROM results WHERE metric = 'time' "
                     "GROUP BY 1 ORDER BY 1"),
                 "mine/logical|4 mine/steady|6");
}

TEST(sides_that_give_other_rows_are_not_compared)
{
    put("memory.sql", "\\set size 1\n\\timing on\nSELECT current_setting('work_mem');\n");
    tool("run memory.sql --rounds 2 --setting patched:work_mem=5MB");
    assert_equal(json_at(tool("compare -e memory --format json"), "comparisons.0.verdict"),
                 "invalid");
}

TEST(a_crash_names_its_workload)
{
    put("crash.sql", "\\set size 1\n\\timing on\n"
                     "SELECT format('COPY (SELECT) TO PROGRAM ''kill -9 %s''', pg_backend_pid()) "
                     "\\gexec\n");
    assert_has(tool_fails(3, "run crash.sql --rounds 1"), "/crash");
    const char *stored = tool("export -e crash --format json");
    assert_has(stored, "\"" FACTS_CRASH "\"");
    assert_has(stored, "\"" FACTS_ENDED_IN "\"");
}

/* A workload that fails, or whose rows vary, could never give a verdict. */
TEST(every_script_of_the_library_runs_and_can_be_repeated)
{
    tool("run %s", copy_experiment("library"));
    assert_equal(sql("SELECT count(DISTINCT labels ->> 'workload') > 300 FROM results"), "1");
    sh("! grep -h -B 3 -e '\"error\":' -e '\"unsteady\":' pgverdict-runs/x/*/*/queries-db.json "
       ">&2");
}

TEST(every_experiment_of_the_library_gives_a_figure)
{
    g_autoptr(GPtrArray) files = workload_files_list(NULL, NULL), names = g_ptr_array_new();
    ARRAY_FOREACH(const WorkloadFile, file, files)
        if (file->is_experiment)
            g_ptr_array_add(names, (gpointer)file->name);
    g_autofree char *list = text_join(names, " ");
    tool("run %s -e x --rounds 1", list);
    g_assert_cmpuint(names->len, >, 5);
    assert_equal(sql("SELECT DISTINCT status FROM runs"), "ok");
}
