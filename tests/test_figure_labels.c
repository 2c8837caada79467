/* Figures with labels of their own: a suite's queries, from their file to the mail. */
#include "schedule/stopping.h"
#include "tests/support/support.h"

static void import_suite(void)
{
    sh("sh \"$SOURCE/tests/inputs/query_runs.sh\"");
    tool("import -e x@one --label size=1 --pattern '{variant}_{run}.json' head_* patched_*");
}

/* A member of the comparison of one query, as JSON. */
static const char *member(const char *query, const char *key)
{
    return json_at(tool("compare -e x --where query=%s --format json", query),
                   text_intern("comparisons.0.%s", key));
}

TEST(a_run_has_the_median_time_of_each_query)
{
    import_suite();
    assert_equal(sql("SELECT count(*) FROM runs WHERE status = 'ok'"), "6");
    assert_equal(sql("SELECT value FROM results WHERE variant = 'head' AND "
                     "labels ->> 'query' = 'same' AND labels ->> 'size' = '1' ORDER BY 1"),
                 "10.01 10.02 10.03");
    assert_equal(member("replanned", "candidate.n"), "3");
    assert_has(member("replanned", "verdict"), "regression");
    assert_has(tool("show -e x"), "failed with query=broken: division by zero");
    assert_has(tool("plan -e x"), "query=wrong");
    assert_has(tool("history -e x --where query=wrong --format csv"), "30.02");
    assert_has(tool("list --where query=wrong --where size=1"), "one");
    assert_has(tool("sql regressions --format csv"), "replanned");
    assert_has(tool("sql noise --format csv"), "time,11,33");
}

TEST(plans_and_results_are_changed_or_unknown)
{
    static const char *const wanted[][3] = {{"same", "false", "false"},
                                            {"replanned", "true", "false"},
                                            {"wrong", "false", "true"},
                                            {"unstable", "null", "null"},
                                            {"bare", "null", "null"}};
    import_suite();
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        assert_equal(member(wanted[i][0], "plan_changed"), wanted[i][1]);
        assert_equal(member(wanted[i][0], "result_changed"), wanted[i][2]);
    }
    assert_has(member("unstable", "warnings"), "The plan is unstable");
    assert_has(tool("compare -e x --where query=wrong --format csv"), ",false,true");
    assert_has(tool("compare -e x --only-changes --format markdown"), "| wrong");
}

TEST(different_queries_have_no_changed_result)
{
    import_suite();
    const char *json = tool("compare -e x --by query --baseline same --format json");
    assert_has(json, "query=wrong");
    assert_lacks(json, "\"result_changed\": true");
    assert_lacks(json, "lack of a label");
}

TEST(a_changed_result_comes_before_any_speed)
{
    import_suite();
    for (const char *const *command = WORDS("compare", "report"); *command; command++) {
        const char *text = tool("%s -e x", *command), *result = strstr(text, "invalid");
        assert_has(text, "with query wrong is invalid: patched returns a different result from "
                         "head (6 rows instead of 7)");
        g_assert_true(result && result < strstr(text, "slower") &&
                      result < strstr(text, "regression"));
    }
    assert_has(tool_fails(2, "compare -e x --where query=wrong --fail-on regression"),
               "--ignore result");
    assert_has(tool("compare -e x --where query=wrong --fail-on regression --ignore result"),
               "different result");
}

TEST(the_mail_shows_both_plans_as_text)
{
    import_suite();
    const char *mail = tool("report -e x");
    assert_has(mail, "Index Scan");
    g_assert_nonnull(strstr(mail, "\n    Seq Scan\n    ```\n    <script>\n"));
    tool("report -e x -o out");
    const char *page = sh("cat out/*.html");
    assert_has(page, "&lt;script&gt;");
    assert_lacks(page, "<script>");
}

TEST(a_failed_query_is_a_gap)
{
    import_suite();
    assert_has(tool("report -e x"), "query=broken, run 1, failed: division by zero");
    tool("compare -e x --fail-on regression --where query=same");
    assert_has(
        tool_fails(2, "compare -e x --fail-on regression --where query=same --where query=broken"),
        "failed for patched (division by zero)");

    /* The runs that got through must not speak for one that did not. */
    put("late.json", "{\"pgverdict_queries\": 1, "
                     "\"queries\": [{\"query\": \"same\", \"error\": \"timeout\"}]}");
    tool("import -e x --variant patched --label size=1 late.json");
    assert_has(tool_fails(2, "compare -e x --fail-on regression --where query=same"), "timeout");
}

TEST(a_failed_run_has_lost_the_query_that_is_asked_for)
{
    import_suite();
    put("failed.csv", "variant,size,status,value\nhead,2,failed,\npatched,2,failed,\n");
    tool("import -e x@one failed.csv");
    assert_has(tool_fails(2, "compare -e x --fail-on regression --where query=same"), "size=2");
    tool("compare -e x --fail-on regression --where query=same --where size=1");

    tool("import -e x@two --date 2999-01-01 failed.csv");
    assert_has(tool_fails(2, "history -e x --fail-on regression --where query=same"), "two");
}

TEST(every_way_out_and_in_keeps_the_queries)
{
    import_suite();
    const char *before = tool("compare -e x --format json");
    tool("export -e x --format csv >all.csv");
    tool("export -e x --format json >all.json");
    tool("report -e x -o out");
    for (const char *const *path = WORDS("all.csv", "all.json", "out/*.tar.*", "pgverdict.db");
         *path; path++) {
        sh("rm -f copy.db");
        tool("import -e x --db copy.db %s", *path);
        tool("import -e x --db copy.db %s", *path);
        assert_equal(tool("compare -e x --db copy.db --format json"), before);
        assert_has(tool("report -e x --db copy.db"), "Seq Scan");
    }
}

TEST(a_listing_is_not_cut_down_to_one_query_a_run)
{
    import_suite();
    tool("show -e x --format csv >shown.csv");
    assert_has(tool_fails(2, "import -e x --db copy.db shown.csv"), "other labels than on line 2");
}

static void add_query(Results *results, Run *run, const char *name, double value)
{
    Part part = {
        .metric = results_metric(
            results,
            (Metric){.name = "time", .unit = "ms", .better = BETTER_LOWER, .primary = TRUE}),
        .node = text_intern_string(""),
        .labels = labels_with(NULL, "query", name),
        .facts = labels_with(NULL, PART_ERROR, isnan(value) ? "timeout" : NULL)};
    Figure figure = {.metric = part.metric,
                     .node = part.node,
                     .value = value,
                     .part = results_part(results, run, part)};
    if (!isnan(value))
        results_add_figure(results, run, figure);
}

/* After four rounds of a steady query, and of one that takes patched these TIMES; NaN fails. */
static gboolean is_decided(const double *times)
{
    g_autoptr(Results) results = results_new();
    Revision *revision = results_add_revision(results, "x", "one", NULL);
    Variant *head = results_variant(results, revision, "head"),
            *patched = results_variant(results, revision, "patched");
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    Experiment plan = {.variants = revision->variants, .compare = none};
    Tally *tally = tally_new(&plan, revision, 1, DEFAULT_CRITERIA);
    for (int i = 0; i < 8; i++) {
        Run *run = results_add_run(results, i % 2 ? patched : head, NULL, (Origin){0});
        add_query(results, run, "steady", 100 + 0.001 * i);
        add_query(results, run, "other", i % 2 ? times[i / 2] : 10);
        tally_add(tally, run);
    }
    gboolean decided = tally_is_decided(tally, NULL);
    tally_free(tally);
    return decided;
}

TEST(stopping_waits_for_a_noisy_query_but_not_for_a_failing_one)
{
    g_assert_true(is_decided((double[]){10, 10.001, 10.002, 10}));
    g_assert_false(is_decided((double[]){5, 20, 7, 15}));
    g_assert_false(is_decided((double[]){5, 20, NAN, 15}));
    g_assert_true(is_decided((double[]){NAN, NAN, NAN, NAN}));
    g_assert_true(is_decided((double[]){10, NAN, NAN, NAN}));
}

TEST(removing_a_revision_leaves_the_queries_of_another)
{
    import_suite();
    tool("import -e x@two --pattern '{variant}_{run}.json' head_* patched_*");
    tool("remove -e x@one --yes");
    assert_equal(member("replanned", "plan_changed"), "true");
    tool("remove -e x --yes");
    assert_equal(sql("SELECT count(*) FROM label_set"), "0");
}

TEST(a_faulty_file_is_refused)
{
    static const char *const faults[][2] = {
        {"", "no \"queries\""},
        {"{\"milliseconds\": [1]}", "no name"},
        {"{\"query\": \"q\", \"milliseconds\": [\"1\"]}", "needs an \"error\""},
        {"{\"query\": \"q\", \"error\": \"e\"}, {\"query\": \"q\", \"milliseconds\": [1]}",
         "twice"}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        put("q.json", text_intern("{\"pgverdict_queries\": 1, \"queries\": [%s]}", faults[i][0]));
        assert_has(tool_fails(2, "import -e x q.json"), faults[i][1]);
    }
    assert_has(tool_fails(2, "import -e x --label query=a q.json"), "both the run and its figures");
}
