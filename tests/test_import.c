#include "tests/support/support.h"

static void put_runs(const char *path, int first, int last)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int tps = first; tps <= last; tps++)
        g_string_append(text, pgbench_summary("q.sql", 1, tps));
    put(path, text->str);
}

TEST(again_adds_nothing_and_growth_adds_the_rest)
{
    put_runs("a.log", 100, 101);
    tool("import -e x a.log");
    const char *ids = sql("SELECT run_id FROM results WHERE metric = 'tps' ORDER BY line");
    assert_has(tool("import -e x ./a.log \"$PWD/a.log\""), "Added 0 runs");
    put_runs("a.log", 100, 102);
    assert_has(tool("import -e x a.log"), "Added 1 run to");
    assert_equal(stored("tps"), "100 101 102");
    assert_has(sql("SELECT run_id FROM results WHERE metric = 'tps' ORDER BY line"), ids);
    assert_equal(tool("show -e x --source a.log"), get("a.log"));
    assert_equal(sql("SELECT count(*) FROM content"), "1");
}

TEST(a_run_in_progress_is_finished_by_the_next_import)
{
    put_runs("whole", 100, 101);
    sh("head -n 16 whole >a.log; pgverdict import -e x a.log; cp whole a.log; pgverdict import -e "
       "x a.log");
    assert_equal(sql("SELECT status, count(DISTINCT labels), count(*) FROM runs GROUP BY 1"),
                 "ok|1|2");
}

TEST(a_rewritten_file_needs_a_decision)
{
    put("a.txt", "1\n2\n");
    tool("import -e x a.txt");
    put("a.txt", "5\n2\n");
    assert_has(tool_fails(2, "import -e x a.txt"), "--replace");
    tool("import -e x a.txt --append");
    tool("import -e x a.txt");
    assert_equal(sql("SELECT value FROM results ORDER BY 1"), "1 2 5");
    put("a.txt", "7\n");
    tool("import -e x a.txt --replace");
    assert_equal(stored("value"), "7");
    put("a.txt", "8\n");
    tool("import -e x a.txt --variant other");
}

TEST(copies_count_once_but_equal_figures_in_other_files_count)
{
    put_runs("a.log", 100, 100);
    sh("cp a.log b.log; pgverdict import -e x a.log b.log; pgverdict import -e x b.log; pgverdict "
       "import -e x - <a.log");
    assert_equal(stored("tps"), "100");
    sh("printf '1\\n2\\n' >c; printf '3\\n2\\n' >d; pgverdict import -e y c; pgverdict import -e y "
       "d");
    assert_equal(stored("value"), "1 2 3 2");
}

TEST(commits_and_dates_start_revisions)
{
    sh("for n in 1 2 3 4; do echo $n >$n; done;"
       "pgverdict import -e x 1 --variant head --commit aaa --date 2025-01-01;"
       "pgverdict import -e x 2 --variant patched --commit bbb;"
       "pgverdict import -e x 3 --variant head --commit ccc --date 2025-01-01;"
       "pgverdict import -e x 4 --variant head --date 2024-06-01;"
       "pgverdict import -e x 1 --variant head --commit aaa");
    assert_equal(sql("SELECT revision, value FROM results ORDER BY 2"),
                 "2025-01-01|1 2025-01-01|2 2025-01-01.2|3 2024-06-01|4");
    assert_has(tool_fails(2, "import -e x@2025-01-01 4 --variant head --commit zzz"),
               "another revision");
    assert_equal(json_at(tool("list --format json"), "revisions.*.runs"), "1 2 1");
}

TEST(a_pattern_joins_the_nodes_of_a_run)
{
    put_runs("r/15/head_pub_1.log", 100, 100);
    put("r/notes.txt", "hello\n");
    const char *import = "import -e x r --pattern '{pairs}/{variant}_{node}_{run}.log'";
    assert_has(tool_fails(0, "%s", import), "r/notes.txt");
    put_runs("r/15/head_sub_1.log", 200, 200);
    assert_has(tool("%s --dry-run", import),
               "r/15/head_sub_1.log pgbench head sub tps 1 0 1 pairs=15");
    assert_equal(stored("tps"), "100");
    tool("%s", import);
    assert_equal(
        sql("SELECT labels, count(DISTINCT run_id), count(*) FROM results WHERE metric = 'tps'"),
        "{\"pairs\":\"15\"}|1|2");

    put_runs("r/15/no_patch_pub_1.log", 100, 100);
    assert_has(tool_fails(2, "%s", import), "{variant} could be \"no\" or \"no_patch\"");
    tool("import -e x r --pattern '{pairs}/{variant}_{node:pub|sub}_{run}.log'");
}

TEST(bad_input_leaves_the_database_as_it_was)
{
    import_text("1\n", "");
    put("more/good.txt", "2\n");
    put("more/worse.csv", "value\noops\n");
    const char *before = sh("cksum pgverdict.db");
    assert_has(tool_fails(2, "import -e x more"), "more/worse.csv:2:");
    assert_has(tool_fails(2, "import -e x absent"), "No such file");
    assert_equal(sh("cksum pgverdict.db"), before);
}

TEST(newer_and_foreign_databases_are_refused_untouched)
{
    import_text("1\n", "");
    sql("PRAGMA user_version = 999");
    const char *before = sh("cksum pgverdict.db");
    assert_has(tool_fails(2, "import -e y input.txt"), "newer pgverdict");
    assert_equal(sh("cksum pgverdict.db"), before);

    sh("rm pgverdict.db");
    sql("CREATE TABLE theirs (a)");
    before = sh("cksum pgverdict.db");
    assert_has(tool_fails(2, "import -e y input.txt"), "not a pgverdict database");
    assert_equal(sh("cksum pgverdict.db"), before);
    assert_has(tool_fails(2, "list --db input.txt"), "input.txt");
}

TEST(sql_only_reads)
{
    import_text("1.5\n", "--label k=v");
    assert_equal(tool("sql \"SELECT e.key, results.value AS v FROM results, json_each(labels) e\" "
                      "--format csv"),
                 "key,v\nk,1.5\n");
    for (const char *const *query =
             WORDS("DELETE FROM run", "ATTACH 'made' AS m", "VACUUM INTO 'made'",
                   "PRAGMA query_only = 0", "SELECT 1; DROP TABLE run", "SELEKT");
         *query; query++)
        tool_fails(2, "sql \"%s\"", *query);
    g_assert_false(g_file_test("made", G_FILE_TEST_EXISTS));
    assert_equal(sql("PRAGMA foreign_key_check"), "");
}

TEST(a_snapshot_of_a_growing_log_counts_once)
{
    put("a.log", text_intern("%s", pgbench_summary("q.sql", 1, 100.123456)));
    put("b.log", text_intern("%s%s", get("a.log"), pgbench_summary("q.sql", 1, 101.123456)));
    tool("import -e x a.log b.log");
    sh("pgverdict import -e y b.log; pgverdict import -e y a.log");
    assert_equal(sql("SELECT experiment, count(*) FROM runs GROUP BY 1"), "x|2 y|2");
}

TEST(an_option_that_changes_nothing_adds_nothing)
{
    import_text("variant,size,value\nhead,1,5\nhead,1,5\n", "");
    tool("import -e x input.txt --variant head --label size=1");
    assert_equal(stored("value"), "5 5");
    tool("import -e x input.txt --label other=1");
    assert_equal(stored("value"), "5 5 5 5");
}

TEST(the_nodes_of_a_run_may_come_one_at_a_time)
{
    const char *import = "import -e x --pattern '{variant}_{node}_{run}.log'";
    put_runs("head_pub_1.log", 100, 100);
    put("head_sub_1.log", text_intern("%sRun was aborted\n", pgbench_summary("q.sql", 1, 200)));
    sh("pgverdict %s *pub*; pgverdict %s *sub*", import, import);
    assert_equal(sql("SELECT status FROM runs"), "failed");

    put_runs("head_sub_1.log", 300, 300);
    assert_has(tool_fails(2, "%s *.log --append", import), "has its figures already");
    tool("%s *.log --replace", import);
    assert_equal(stored("tps"), "100 300");
    assert_has(tool_fails(2, "import -e x - --replace <head_pub_1.log"), "standard input");
}

static const char *run_count(void)
{
    return sql("SELECT count(*) FROM runs");
}

TEST(a_log_that_joins_its_neighbours_adds_no_runs)
{
    for (const char *const *form = WORDS("Time: 1%d.500 ms\n", "real\t0m1%d.020s\n", "10%d\n");
         *form; form++) {
        sh("rm -rf head pgverdict.db; mkdir head; for i in 1 2 3; do printf '%s' $i "
           ">head/run$i.log; done; "
           "cat head/run3.log head/run[12].log >head/all.log",
           *form);
        assert_has(tool("import -e x head 2>&1"), "head/all.log repeats runs of head/run3.log");
        assert_equal(run_count(), "3");
    }
}

TEST(a_joined_log_is_no_side_and_keeps_runs_of_its_own)
{
    put("head_1.log", pgbench_summary("select only", 8, 1000.123456));
    put("patched_1.log", pgbench_summary("select only", 8, 1100.654321));
    put("more", pgbench_summary("select only", 8, 1200.135791));
    sh("cat head_1.log patched_1.log >all.log");
    assert_equal(json_at(tool("compare *.log --format json"), "comparisons.0.candidate.variant"),
                 "patched");
    assert_lacks(tool("compare *.log"), "all has");
    sh("cat more >>all.log");
    tool("import -e x *.log");
    assert_equal(run_count(), "3");
    sh("cat patched_1.log more head_1.log >later");
    tool("import -e x later");
    assert_equal(run_count(), "3");
}

TEST(runs_that_are_equal_by_chance_all_count)
{
    sh("echo 5 >a; echo 6 >b; printf '5\\n6\\n7\\n' >c; printf '5\\n5\\n' >d");
    tool("import -e x a b c d");
    assert_equal(run_count(), "7");
}

static const char *sections_by_value(void)
{
    return sql("SELECT ifnull(json_extract(labels, '$.section'), '-') FROM results "
               "WHERE metric = 'tps' ORDER BY value");
}

TEST(files_under_different_headings_stay_apart_under_a_run_pattern)
{
    const char *caches[] = {"Cold", "Cold", "Warm"};
    for (int i = 0; i < 3; i++) {
        put(text_intern("head_a_%d.log", i + 1),
            text_intern("## %s cache\n## Run %d\n%s", caches[i], i + 1,
                        pgbench_summary("a.sql", 1, 100 + i)));
        put(text_intern("head_b_%d.log", i + 1), pgbench_summary("a.sql", 1, 200 + i));
    }
    tool("import -e x --pattern '{variant}_{node}_{run}.log' head_*.log");
    assert_equal(sections_by_value(),
                 "Cold cache Cold cache Warm cache Cold cache Cold cache Warm cache");
    sh("rm pgverdict.db");
    tool("import -e x --pattern '{variant}_{node}_{run}.log' head_*_[12].log");
    assert_equal(sections_by_value(), "- - - -");
}

TEST(files_of_several_tables_stay_apart_under_different_headings)
{
    for (int i = 1; i <= 2; i++)
        put(text_intern("%d.txt", i),
            text_intern("work_mem=%dMB\n\nmaster:\nrun tps\n1 %d01\n2 %d02\n\n"
                        "patched:\nrun tps\n1 %d03\n2 %d04\n",
                        i, i, i, i, i));
    tool("import -e x 1.txt 2.txt");
    assert_equal(sections_by_value(), "work_mem=1MB work_mem=1MB work_mem=1MB work_mem=1MB "
                                      "work_mem=2MB work_mem=2MB work_mem=2MB work_mem=2MB");
}

TEST(files_under_different_headings_stay_apart_when_imported_one_at_a_time)
{
    int tps = 100;
    for (const char *const *side = WORDS("head", "fix"); *side; side++)
        for (const char *const *cache = WORDS("Cold", "Warm"); *cache; cache++) {
            const char *name = text_intern("%s-%s.log", *side, *cache);
            put(name, text_intern("## %s cache\n%s", *cache, pgbench_summary("a.sql", 1, tps++)));
            tool("import -e x --variant %s %s", *side, name);
        }
    assert_equal(sections_by_value(), "Cold cache Warm cache Cold cache Warm cache");
    assert_has(tool("import -e x --variant head head-Cold.log"), "Added 0 runs");
}
