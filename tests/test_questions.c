#include "tests/support/support.h"

#include <sqlite3.h>

static void import_two_experiments(void)
{
    put("a.csv",
        "revision,date,commit,machine,clients,variant,metric,value\n"
        "v1,2025-01-01,abc1234def,big,4,head,tps,99\nv1,2025-01-01,abc1234def,big,4,head,tps,101\n"
        "v1,2025-01-01,fff0000aaa,big,4,new,tps,79\nv1,2025-01-01,fff0000aaa,big,4,new,tps,81\n"
        "v2,2025-02-01,0123456789,small,8,head,tps,50\nv2,2025-02-01,9999999999,small,8,new,tps,"
        "45\n");
    put("b.csv", "variant,time (ms)\nhead,10\nnew,9\n");
    tool("import -e a a.csv");
    tool("import -e b b.csv");
}

static const char *csv(const char *arguments)
{
    return tool("%s --format csv", arguments);
}

TEST(aggregates_agree_with_arithmetic)
{
    import_two_experiments();
    assert_has(csv("sql 'WITH t(x) AS (VALUES (1), (2), (NULL), (4), (8)) SELECT median(x), "
                   "percentile(x, 25), "
                   "round(geomean(x), 4), round(stddev(x), 4) FROM t'"),
               "1.75,2.8284,3.0957");
    assert_has(tool_fails(2, "sql 'SELECT median(variant) FROM results'"), "takes numbers");
    assert_has(tool_fails(2, "sql 'SELECT percentile(value, 101) FROM results'"), "from 0 to 100");
}

TEST(named_queries_answer_the_usual_questions)
{
    import_two_experiments();
    assert_has(csv("sql regressions"), "-10,a,v2,new,head");
    assert_lacks(csv("sql regressions"), ",b,");
    assert_has(csv("sql regressions --set revision=v1"), "-20,a,v1");
    assert_has(csv("sql commit --set commit=0123"), "a,v2,head,0123456789");
    assert_has(csv("sql noise"), "big,tps,2,4,1.59");
    assert_has(csv("sql machine-time"), "big,a,4,0");
    assert_has(tool("sql --list"), "machine-time");
    assert_has(tool_fails(2, "sql commit"), "--set commit=VALUE");
    assert_has(tool_fails(2, "sql regresions"), "regressions");
}

TEST(named_queries_go_by_the_primary_metrics_of_the_experiment)
{
    put("x.yaml", "variants: {head: {vars: {n: 9}}, patched: {vars: {n: 5}}}\nprimary: kept\n"
                  "metrics: {kept: {better: higher}, other: {better: higher}}\nsteps:\n"
                  "  - {value: kept, command: echo $n$round}\n"
                  "  - {value: other, command: echo $n$round}\n");
    tool("run x.yaml");
    for (const char *const *query = WORDS("sql regressions", "sql noise"); *query; query++) {
        assert_has(csv(*query), "kept");
        assert_lacks(csv(*query), "other");
    }
}

TEST(list_filters)
{
    import_two_experiments();
    const char *const *filters =
        WORDS("--where clients=8", "--commit 0123", "--machine small", "a --since 2025-02-01",
              "a --since 2025-01-02 --until 2025-02-01");
    for (; *filters; filters++)
        assert_equal(json_at(tool("list %s --format json", *filters), "revisions.*.revision"),
                     "v2");
}

TEST(remove_needs_a_confirmation_and_takes_only_what_is_named)
{
    import_two_experiments();
    assert_has(tool("remove -e a@v1 --dry-run"), "4 runs");
    assert_has(tool_fails(2, "remove -e a@v1"), "--yes");
    assert_equal(sql("SELECT count(*) FROM results"), "8");
    tool("remove -e a@v1 --yes");
    assert_equal(sql("SELECT count(*) FROM results"), "4");
    tool("remove -e a --yes");
    assert_equal(sql("SELECT DISTINCT experiment FROM results"), "b");
    assert_equal(sql("SELECT count(*) FROM machine"), "0");
}

TEST(every_query_in_the_manual_gives_rows)
{
    tool("import -e sweep \"$SOURCE/sample-data/mails/distributed-writes.csv\"");
    put("run.log",
        text_intern("progress: 5.0 s, 90.0 tps, lat 1.000 ms stddev 0.100, 0 failed\n"
                    "progress: 10.0 s, 110.0 tps, lat 1.000 ms stddev 0.100, 0 failed\n%s",
                    pgbench_summary("q.sql", 4, 100)));
    tool("import -e logs run.log");
    g_auto(GStrv) parts =
        g_strsplit(sh("cat \"$SOURCE/docs/reference/database.md\""), "```sql\n", -1);
    g_assert_cmpuint(g_strv_length(parts), >, 3);
    for (char **part = parts + 1; *part; part++) {
        put("query.sql", text_intern_span(*part, strstr(*part, "```") - *part));
        g_assert_cmpint(
            g_ascii_strtoll(sh("pgverdict sql - --format csv <query.sql | wc -l"), NULL, 10), >, 1);
    }
}

TEST(medians_need_no_function_of_ours)
{
    import_text("variant,status,metric,value\nodd,ok,tps,1\nodd,ok,tps,9\nodd,ok,tps,2\n"
                "odd,failed,tps,99\neven,ok,tps,1\neven,ok,tps,2\neven,ok,tps,4\neven,ok,tps,50\n",
                "");
    const char *query = "SELECT variant, runs, median FROM medians ORDER BY 1";
    assert_equal(sql(query), "even|4|3 odd|3|2");
}

TEST(medians_have_the_counts_of_counted_runs_and_nothing_else_of_them)
{
    import_text("variant,run,metric,value\nhead,1,instructions,700\nhead,1,tps,5\n", "");
    sql("UPDATE run SET instrument = 'valgrind'");
    assert_equal(sql("SELECT metric, median, instrument FROM medians"),
                 "instructions|700|valgrind");
    sql("UPDATE run SET instrument = 'perf'");
    assert_equal(sql("SELECT count(*) FROM medians"), "0");
}

TEST(a_round_that_was_run_again_counts_once_in_a_median)
{
    import_text("variant,metric,value\nhead,tps,10\nhead,tps,30\n", "");
    sql("UPDATE run SET round = 1, session = 's' || id, sequence = id");
    assert_equal(sql("SELECT runs, median FROM medians"), "1|30");
}

/* Seven nights of one commit after another, of which the last has less work_mem and is slower. */
static void import_nights_with_settings(void)
{
    g_autoptr(GString) text = g_string_new("revision,date,commit,metric,value\n");
    for (int i = 1; i <= 7; i++)
        g_string_append_printf(text, "n%d,2025-01-0%d,c00000%d,tps,%d\n", i, i, i,
                               i < 7 ? 1000 + i % 3 : 500);
    import_text(text->str, "");
    sql("INSERT INTO label_set VALUES (101, '{\"work_mem\":\"4MB\"}'), "
        "(102, '{\"work_mem\":\"2MB\"}')");
    sql("INSERT INTO run_facts SELECT id, '', iif(id < 7, 'defaults', 'settings'), "
        "iif(id < 7, 101, 102) FROM run");
}

TEST(settings_can_be_asked_for)
{
    import_nights_with_settings();
    assert_equal(sql("SELECT * FROM settings WHERE revision > 'n5' ORDER BY 2"),
                 "x|n6|default||work_mem|4MB x|n7|default||work_mem|2MB");
    const char *path = "revisions.*.revision";
    assert_equal(json_at(tool("list --setting work_mem=2mb --format json"), path), "n7");
    assert_equal(json_at(tool("list --setting work_mem --format json"), path), "n7");
    assert_equal(
        json_at(tool("list --setting work_mem=4MB --until 2025-01-02 --format json"), path),
        "n1 n2");
    assert_equal(json_at(tool("list --setting jit=on --format json"), path), "");
}

TEST(a_changed_setting_is_not_blamed_on_a_commit)
{
    import_nights_with_settings();
    const char *text = tool("history -e x");
    assert_has(text,
               "The settings changed here, so no commit is to blame: work_mem is 2MB, not 4MB");
    assert_lacks(text, "c000006..c000007");
    assert_equal(json_at(tool("history -e x --format json"), "series.0.newest.cause"), "settings");
}

TEST(verdicts_and_steps_are_tables_that_join_the_views)
{
    import_two_experiments();
    assert_has(
        csv("sql \"SELECT baseline, v.variant, verdict, change, runs FROM verdicts AS v JOIN "
            "medians USING (experiment, revision, variant, labels) WHERE revision = 'v1'\""),
        text_intern("head,new,%s,-20,2",
                    json_at(tool("compare -e a@v1 --format json"), "comparisons.0.verdict")));
    put("r.csv", "revision,run,tps\n9.6,1,100\n9.6,2,100.1\n10,1,50\n10,2,50.05\n");
    tool("import -e r r.csv");
    assert_has(csv("sql 'SELECT experiment, revision, kind, verdict, round(change) FROM steps'"),
               "r,10,step,regression,-50");
    assert_has(csv("sql 'SELECT count(*) AS n FROM Steps'"), "n\n1");
    assert_has(tool_fails(2, "sql 'DELETE FROM steps'"), "only reads");
    assert_equal(sql("SELECT count(*) FROM sqlite_master WHERE name = 'steps'"), "0");
}

TEST(list_has_a_line_for_each_experiment)
{
    import_two_experiments();
    assert_has(tool("list"), "a 2 v2 2025-02-01 head, new 6 0");
    assert_lacks(tool("list"), "v1");
    assert_has(tool("list a"), "v1");
    assert_has(tool("list --revisions"), "v1");
    assert_equal(json_at(tool("list --experiments --format json"), "experiments.*.runs"), "6 2");
}

TEST(the_whole_database_can_be_exported)
{
    import_two_experiments();
    put("c.csv", "variant,metric,better,value\nhead,score,higher,1\n");
    put("d.csv", "variant,metric,better,value\nhead,score,lower,2\n");
    tool("import -e c c.csv");
    tool("import -e d d.csv");
    const char *query = "sql 'SELECT * FROM medians ORDER BY 1, 2, 4' --format csv";
    for (const char *const *name = WORDS("all.csv", "all.json", "all.tar.gz"); *name; name++) {
        tool("export --all -o %s", *name);
        tool("import --db %s.db %s", *name, *name);
        assert_equal(tool("%s --db %s.db", query, *name), tool("%s", query));
    }
    assert_has(tool_fails(2, "export --all -e a"), "takes no -e");
}

TEST(an_experiment_can_be_renamed)
{
    import_two_experiments();
    assert_has(tool_fails(2, "rename a b"), "already an experiment");
    assert_has(tool_fails(2, "rename none c"), "no experiment is called");
    assert_has(tool_fails(2, "rename a c@v1"), "without @");
    tool("rename a c");
    assert_equal(sql("SELECT experiment, count(*) FROM runs GROUP BY 1"), "b|2 c|6");
}

TEST(a_writer_that_waits_for_a_reader_says_so)
{
    import_two_experiments();
    sqlite3 *reader;
    g_assert_cmpint(sqlite3_open("pgverdict.db", &reader), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_exec(reader, "BEGIN; SELECT * FROM run", NULL, NULL, NULL), ==,
                    SQLITE_OK);
    sh("(pgverdict rename a c; touch done) >out 2>err </dev/null & "
       "until [ -s err ]; do sleep 0.1; done");
    sqlite3_close(reader);
    sh("until [ -e done ]; do sleep 0.1; done");
    assert_has(get("err"), "another program to finish reading \"pgverdict.db\"");
    assert_has(get("out"), "Renamed");
}

TEST(the_history_of_github_action_benchmark_is_read)
{
    sh("cp \"$SOURCE/tests/fuzz/seeds/github-action-benchmark\" data.js");
    tool("import -e x data.js");
    assert_equal(sql("SELECT revision, date, commit_id, runs, median FROM medians "
                     "WHERE metric = 'time' ORDER BY date"),
                 "aaaaaaaaaaa|2025-01-01T00:00:00Z|aaaaaaaaaaaa1111|1|0.002 "
                 "bbbbbbbbbbb|2025-01-02T00:00:00Z|bbbbbbbbbbbb2222|2|0.004");
    assert_equal(sql("SELECT value, better, line FROM results WHERE metric != 'time' ORDER BY 1"),
                 "40|lower|19 97|higher|17 900|higher|15");
    sh("sed '1s/.*/{/' data.js >data.json; sed 's/\"id\": \"a/\"di\": \"a/' data.js >bad.js");
    tool("import -e y data.json");
    assert_equal(sql("SELECT DISTINCT variant, count(*) FROM runs GROUP BY experiment"),
                 "default|6");
    assert_has(tool_fails(2, "import -e z bad.js"), "bad.js:6");
}

static void put_action_history(int first, int last)
{
    g_autoptr(GString) text = g_string_new("window.BENCHMARK_DATA = {\"entries\": {\"s\": [");
    for (int i = first; i <= last; i++)
        g_string_append_printf(text,
                               "%s{\"commit\": {\"id\": \"c%d\"}, \"date\": 17000%d0000000, "
                               "\"benches\": [{\"name\": \"b\", \"value\": %d}]}\n",
                               i > first ? "," : "", i / 2, i, i);
    put("data.js", text_intern("%s]}}", text->str));
}

TEST(a_rewritten_history_of_the_action_adds_its_new_jobs_and_loses_no_old_one)
{
    put_action_history(2, 4);
    tool("import -e x data.js");
    put_action_history(3, 6);
    assert_equal(shell("pgverdict import -e x data.js").err, "");
    assert_equal(sql("SELECT value FROM results ORDER BY 1"), "2 3 4 5 6");
}

TEST(a_changed_setting_is_named_under_against)
{
    import_nights_with_settings();
    for (const char *const *command = WORDS("compare", "report"); *command; command++) {
        assert_has(tool("%s -e x --against x@n6", *command), "in n7:default, work_mem is 2MB");
        assert_lacks(tool("%s -e x@n6 --against x@n5", *command), "no commit is to blame");
    }
}

TEST(a_report_and_a_plot_can_be_against_another_revision)
{
    import_two_experiments();
    const char *options = "-e a@v2 --against a@2025-01-15 --ignore machine,clients";
    assert_has(tool("plot %s", options), "-50.0%");
    assert_has(tool("report %s", options), "not interleaved");
    tool("report %s -o out", options);
    tool("import --db copy.db out/*.tar.gz");
    assert_equal(json_at(tool("list --db copy.db --format json"), "revisions.*.revision"), "v1 v2");
    assert_has(tool_fails(2, "report -e a -e b --against a@v1"), "one -e");
    assert_has(tool_fails(2, "plot -e a --variant new"), "needs --against");
}

TEST(rows_have_versions_in_their_own_order)
{
    import_text("version,variant,value\n17.1,a,1\n17.1,b,2\n17.10,a,5\n17.10,b,6\n17.9,a,3\n"
                "17.9,b,4\n",
                "--metric tps");
    assert_has(tool("compare -e x --sort version --format csv | cut -d, -f1"), "17.1 17.9 17.10");
}
