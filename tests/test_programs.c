/* The output of psql and of benchmark programs other than pgbench, and regular expressions. */
#include "tests/support/support.h"

static void assert_runs(const char *metric, const char *wanted)
{
    assert_equal(sql(text_intern("SELECT printf('%%g', value) FROM results WHERE metric = '%s' "
                                 "AND status = 'ok' ORDER BY value",
                                 metric)),
                 wanted);
}

static const char *cases(void)
{
    return sql("SELECT count(DISTINCT labels) FROM runs");
}

static const char *failures(void)
{
    return sql("SELECT count(*) FROM runs WHERE status = 'failed'");
}

TEST(psql_names_statements)
{
    import_text("db=# select 1\ndb-#  + 1;\nZeit: 1,500 ms\ndb=# select 1 + 1 ;\nTime: 2.000 ms\n"
                "db=# select 1/0;\nERROR:  division by zero\nTime: 3.000 ms\n",
                "");
    assert_runs("time", "1.5 2");
    assert_equal(cases(), "2");
    assert_equal(failures(), "1");
}

TEST(psql_does_not_pool_command_tags)
{
    assert_has(import_text("UPDATE 1\nTime: 1.000 ms\nUPDATE 1\nTime: 2.000 ms\nTime: 3.0", ""),
               "--ignore statement");
    assert_runs("time", "1 2");
    assert_equal(cases(), "2");
}

TEST(positions_pair_only_where_the_logs_agree)
{
    put("head.log", "INSERT 0 1\nTime: 90.000 ms\nDELETE 1\nTime: 20.000 ms\n");
    put("same.log", "INSERT 0 1\nTime: 91.000 ms\nDELETE 1\nTime: 21.000 ms\n");
    sh("printf 'SET\\nTime: 0.100 ms\\n' | cat - same.log >shifted.log");
    assert_has(tool("compare head.log same.log"), "#2");
    assert_has(tool_fails(2, "compare head.log shifted.log"),
               "head in head.log has 2, and shifted in shifted.log has 3");
    tool("compare head.log shifted.log --ignore statement");
    tool("import -e x head=head.log");
    tool("import -e x patched=shifted.log");
    assert_has(tool_fails(2, "compare -e x"), "do not line up");
}

TEST(a_statement_above_the_sides_is_not_the_first_sides_alone)
{
    import_text("select count(*) from t;\n\nmaster:\nTime: 1.000 ms\npatched:\nTime: 2.000 ms\n",
                "");
    assert_equal(cases(), "1");
}

TEST(psql_prompts_of_two_words)
{
    import_text(
        "[local] me@db:5432=# select 1;\nTime: 1.000 ms\nme@host db=> select 1;\nTime: 2.000 ms\n",
        "");
    assert_equal(sql("SELECT DISTINCT labels ->> 'statement' FROM runs"), "select 1");
}

TEST(psql_error_without_a_time)
{
    import_text("ERROR:  division by zero\nUPDATE 1\nTime: 1.000 ms\n", "");
    assert_runs("time", "1");
}

#define COUNTED " count\n-------\n    7\n(1 row)\n\nTime: 1.000 ms\n"

TEST(psql_pools_a_repeated_result)
{
    import_text("Timing is on.\n" COUNTED COUNTED COUNTED, "");
    assert_equal(cases(), "1");
}

#define PLAN(ms)                                                                                   \
    " QUERY PLAN\n------------\n [    +\n  {  +\n  \"Plan\": { +\n \"Node Type\": \"Result\", "    \
    "+\n }, +\n"                                                                                   \
    "  \"Planning Time\": 0.250, +\n  \"Execution Time\": " ms "  +\n  } +\n ]\n(1 row)\n\n"

TEST(explain_as_json)
{
    import_text(PLAN("4.500") PLAN("5.500"), "");
    assert_runs("execution_time", "4.5 5.5");
    assert_runs("planning_time", "0.25 0.25");
    assert_equal(cases(), "1");
}

#define TEXT_PLAN(table, ms)                                                                       \
    " Limit  (cost=0..1 rows=1) (actual time=0.." ms " rows=1 loops=1)\n"                          \
    "   ->  Seq Scan on " table                                                                    \
    "  (cost=0..1 rows=1)\n Planning Time: 0.100 ms\n Execution Time: " ms " ms\n"

TEST(explain_as_text)
{
    import_text(TEXT_PLAN("a", "1.500") TEXT_PLAN("a", "2.500") TEXT_PLAN("b", "3.500"), "");
    assert_runs("execution_time", "1.5 2.5 3.5");
    assert_equal(sql("SELECT labels ->> 'statement' FROM runs ORDER BY 1"), "#1 #1 #3");
}

TEST(sysbench_cut_short)
{
    import_text("Number of threads: 4\nThreads started!\n  transactions:  100 (10.50 per sec.)\n  "
                "avg:  1.25\n"
                "Number of threads: 4\nThreads started!\n[ 1s ] thds: 4 tps: 9.00 qps: 90.00\n",
                "");
    assert_runs("tps", "10.5");
    assert_runs("latency", "1.25");
    assert_equal(failures(), "1");
}

TEST(hammerdb_in_either_order)
{
    import_text("Vuser 1:TEST RESULT : System achieved 10 NOPM from 23 PostgreSQL TPM\n"
                "Vuser 1:TEST RESULT : System achieved 46 PostgreSQL TPM at 20 NOPM\n",
                "");
    assert_runs("nopm", "10 20");
    assert_runs("tpm", "23 46");
}

TEST(hammerdb_without_a_new_order_has_failed)
{
    import_text("Vuser 1:TEST RESULT : System achieved 0 NOPM from 23 PostgreSQL TPM\n"
                "Vuser 1:TEST RESULT : System achieved 20 NOPM from 46 PostgreSQL TPM\n",
                "");
    assert_runs("tpm", "46");
    assert_equal(failures(), "1");
}

TEST(hyperfine_exit_codes)
{
    import_text("{\"results\": [{\"command\": \"a\", \"mean\": 1, \"times\": [0.5, 1, 2], "
                "\"exit_codes\": [0, 1, null]}]}",
                "");
    assert_runs("time", "500");
    assert_equal(failures(), "2");
}

TEST(go_packages_and_units)
{
    assert_has(
        import_text(
            "pkg: a\nBenchmarkX-2 10 2000 ns/op 16 B/op\npkg: b\nBenchmarkX-2 10 3000 ns/op\n"
            "BenchmarkX-2 10 30",
            ""),
        "cut short");
    assert_runs("time", "0.002 0.003");
    assert_runs("B/op", "16");
    assert_equal(cases(), "2");
}

TEST(two_go_benchmarks_may_take_the_same_time)
{
    import_text("BenchmarkX-2 10 2000 ns/op 16 B/op\nBenchmarkY-2 10 2000 ns/op\n", "");
    assert_runs("time", "0.002 0.002");
}

TEST(google_benchmark_aggregates)
{
    import_text(
        "{\"benchmarks\": [{\"name\": \"a\", \"real_time\": 2, \"time_unit\": \"us\"},"
        "{\"name\": \"a_mean\", \"real_time\": 2}, {\"name\": \"b\", \"error_occurred\": true}]}",
        "");
    assert_runs("time", "0.002");
    assert_equal(failures(), "1");
}

TEST(time_in_every_form)
{
    import_text("real\t1m0,500s\nuser\t0m0,100s\nsys\t0m0,000s\nreal 1.50\nuser 0.10\nsys 0.00\n"
                "Command exited with non-zero status 1\n0.10user 0.00system 0:09.00elapsed 1%CPU\n"
                "0.10user 0.00system 1:00:00elapsed 1%CPU\nmake  0.10s user 0.00s system 4% cpu "
                "2.500 total\n",
                "");
    assert_runs("time", "1500 2500 60500 3.6e+06");
    assert_equal(failures(), "1");
}

TEST(perf_stat_in_german)
{
    import_text(" Performance counter stats for 'a':\n\n  1.234,50 msec task-clock  # 1 CPUs\n"
                "  12.345      cycles\n\n  1,250000000 seconds time elapsed\n",
                "");
    assert_runs("time", "1250");
    assert_runs("task-clock", "1234.5");
    assert_runs("cycles", "12345");
}

TEST(regex)
{
    import_text("n=1 took 2s at 5\nnoise\nn=2 took 30ms at 6\n",
                "--regex 'n=(?<n>\\d) took (?<time>\\S+) at (?<tps>\\d+)'");
    assert_runs("time", "30 2000");
    assert_runs("tps", "5 6");
    assert_equal(cases(), "2");
    assert_has(tool_fails(2, "compare input.txt --regex '(?<value>'"), "not a valid regular");
    assert_has(tool_fails(2, "compare input.txt --regex '(?<n>.)'"), "no group for the figure");
    assert_has(tool_fails(2, "compare input.txt --label-regex . --regex '(?<tps>5)'"),
               "no named group");
}

TEST(label_regex)
{
    const char *run = pgbench_summary("a.sql", 4, 100);
    import_text(text_intern("on head\nrows 1\n%srows 2\n%son new\n%s", run, run, run),
                "--label-regex '^rows (?<rows>\\S+)' --label-regex '^on (?<variant>\\S+)'");
    assert_equal(cases(), "2");
    assert_equal(sql("SELECT variant, count(*) FROM runs GROUP BY 1 ORDER BY 1"), "head|2 new|1");
}
