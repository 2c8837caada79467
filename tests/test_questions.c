#include "tests/support/support.h"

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
    g_auto(GStrv) parts = g_strsplit(sh("cat \"$SOURCE/docs/sql.md\""), "```sql\n", -1);
    g_assert_cmpuint(g_strv_length(parts), >, 3);
    for (char **part = parts + 1; *part; part++) {
        put("query.sql", text_intern_span(*part, strstr(*part, "```") - *part));
        g_assert_cmpint(
            g_ascii_strtoll(sh("pgverdict sql - --format csv <query.sql | wc -l"), NULL, 10), >, 1);
    }
}
