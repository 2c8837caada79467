/* Searches of a tiny tree of tests, whose statements write the counters of a pretended coverage. */
#include "reports/export/scaffold.h"
#include "run/regress/plans.h"
#include "run/regress/search.h"
#include "tests/support/servers.h"
#include "tests/support/support.h"

#define SUITE "tree/" CORE_SUITE
#define CRASH "COPY (SELECT 1) TO PROGRAM 'kill -9 $PPID';\n"
#define IS_PATCHED "current_setting('port') = '4002'"

static const char *here(const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    return text_intern_string(path);
}

static void put_test(const char *name, const char *text)
{
    put(text_intern(SUITE "/sql/%s.sql", name), text);
}

/* hit(N) adds one to counter N. Without that file, as in a scaffold, it does nothing. */
static void make_tree(const char *schedule)
{
    sh("mkdir -p " SUITE "/sql " SUITE "/data && head -c 24 /dev/zero >counts");
    put(SUITE "/parallel_schedule", text_intern("test: first\n%s", schedule));
    put(SUITE "/data/t.data", "1\n2\n3\n");
    put_test("first",
             text_intern("\\getenv folder PG_ABS_SRCDIR\n\\set file :folder '/data/t.data'\n"
                         "CREATE TABLE t (a int PRIMARY KEY);\nCOPY t FROM :'file';\n"
                         "CREATE FUNCTION hit(n int) RETURNS int LANGUAGE sql STRICT AS $$\n"
                         "SELECT lo_from_bytea(7, set_byte(b, n * 8, get_byte(b, n * 8) + 1))\n"
                         "FROM pg_read_binary_file('%s', 0, 24, true) b;\n"
                         "SELECT lo_export(7, '%s') FROM pg_largeobject_metadata;\n"
                         "SELECT lo_unlink(oid) FROM pg_largeobject_metadata $$;\n",
                         here("counts"), here("counts")));
}

/* Runs the search for plans, or else for the three lines of the functions f, f and g. */
static RegressResult *search(gboolean is_for_plans, const char *changed_path, double seconds)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Workspace) workspace = workspace_new(NULL, ".", NULL, TRUE, &error);
    g_auto(Installation) installation = {0};
    g_assert_true(workspace &&
                  installation_inspect(installation_newest_bindir(), &installation, &error));
    TestedBuild builds[] = {{"head", workspace, installation, here("tree"), here("tree")},
                            {"patched", workspace, installation, here("tree"), here("tree")}};
    g_autoptr(GArray) lines = code_lines_read("src/a.c\tf\t1:0 2:0\nsrc/a.c\tg\t3:0");
    g_autoptr(GArray) probes = g_array_new(FALSE, FALSE, sizeof(Probe));
    for (guint i = 0; i < lines->len; i++)
        g_array_append_vals(probes, &(Probe){.line = i, .counter = i}, 1);
    Coverage coverage = {.path = "counts", .counters = 3, .lines = lines, .probes = probes};
    g_autoptr(GPtrArray) changed = text_array(WORDS(changed_path));
    Deadline deadline = deadline_new(NULL, seconds);
    RegressResult *result = regress_result_new();
    result->baseline = "head";
    result->candidate = "patched";
    result->tree = here("tree");
    if (is_for_plans)
        regress_compare_plans(builds, changed, &deadline, result, &error);
    else
        regress_search(&builds[1], &coverage, lines, changed, &deadline, result, &error);
    g_assert_no_error(error);
    return result;
}

static const char *at(const RegressResult *result, const char *key, const char *path)
{
    return json_at(labels_get(regress_result_write(result, NULL, key), key), path);
}

TEST(the_statements_that_are_found_make_an_experiment_that_runs)
{
    if (!has_version(15))
        return;
    make_tree("# own depends on helper\ntest: unneeded helper own\n");
    put_test("unneeded", "SELECT 1;\n");
    put_test("helper", "CREATE SCHEMA s;\nCREATE VIEW s.v AS TABLE t;\nSELECT hit(0);\n");
    put_test("own", "SELECT 1 / 0;\nBEGIN;\nSET LOCAL search_path = s, public;\n"
                    "CREATE TEMP TABLE copied (a int) ON COMMIT DROP;\n"
                    "COPY copied FROM stdin;\n1\n\\.\n"
                    "-- SELECT hit(0),\n"
                    "SELECT hit(0),\n\n  hit(1) FROM copied JOIN v USING (a);\nROLLBACK;\n"
                    "SELECT 1 / (hit(2) - 1);\n\\o results/written\nSELECT 1;\n");
    const char *before = sh("find tree | sort");
    g_autoptr(RegressResult) result = search(FALSE, CORE_SUITE "/expected/own.out", 100);
    assert_equal(sh("find tree | sort"), before);
    g_assert_cmpint(result->tests, ==, 4);
    g_assert_cmpint(result->tests_run, ==, 3);
    g_assert_cmpint(result->covered, ==, 3);
    g_assert_cmpuint(result->statements->len, ==, 2);
    const RegressStatement *best = result->statements->pdata[0];
    const RegressStatement *failing = result->statements->pdata[1];
    assert_equal(regress_place(best), CORE_SUITE "/sql/own.sql:9");
    assert_equal(best->functions, "f");
    assert_equal(regress_place(failing), CORE_SUITE "/sql/own.sql:13");
    g_assert_false(failing->stands_alone);

    const Labels *facts = regress_result_write(result, NULL, FACT_REGRESS_REACH);
    guint cases;
    g_assert_true(scaffold_write(facts, "start", &cases, NULL));
    g_assert_cmpuint(cases, ==, 1);
    sh("rm -r counts tree");
    tool("run start/" SCAFFOLD_FILE " --rounds 1");
    assert_equal(sql("SELECT count(*) FROM results WHERE metric = 'time'"), "2");
}

TEST(a_crash_is_a_finding_and_the_search_goes_on)
{
    if (!has_version(15))
        return;
    make_tree("test: ends crashes later\n");
    put_test("ends", "SELECT pg_terminate_backend(pg_backend_pid());\n");
    put_test("crashes", "SELECT 1;\n" CRASH "SELECT 2;\n");
    put_test("later", "SELECT hit(2);\n");
    g_autoptr(RegressResult) result = search(FALSE, CORE_SUITE "/sql/crashes.sql", 100);
    g_assert_cmpuint(result->crashes->len, ==, 1);
    assert_equal(regress_place(result->crashes->pdata[0]), CORE_SUITE "/sql/crashes.sql:2");
    assert_has(at(result, FACT_REGRESS_REACH, "crashes.0.complaint"), "signal 9");
    g_assert_cmpint(result->tests_run, ==, 4);
    g_assert_cmpint(result->covered, ==, 1);
}

TEST(a_search_ends_at_its_deadline_with_what_it_has)
{
    make_tree("test: waits\n");
    put_test("waits", "SELECT pg_sleep(9) FROM generate_series(1, 100) \\gexec\n"
                      "SELECT pg_sleep(9);\nSELECT pg_sleep(9);\n");
    g_autoptr(RegressResult) result = search(FALSE, "src/a.c", 4);
    g_assert_cmpint(result->tests_run, <, result->tests);
    g_assert_cmpuint(result->crashes->len, ==, 0);
}

TEST(only_a_plan_that_differs_every_time_has_changed)
{
    if (!has_version(15))
        return;
    make_tree("test: own many\n");
    put_test("many", "SELECT 'TABLE t' FROM generate_series(1, 24) \\gexec\n");
    sh("mkdir -m 777 marks");
    const char *mark = here("marks/seen");
    put_test(
        "own",
        text_intern("SET enable_bitmapscan = off;\nSELECT * FROM t WHERE a = pg_backend_pid();\n"
                    "SELECT " IS_PATCHED " AS patched, " IS_PATCHED
                    " AND pg_stat_file('%s', true) IS NULL AS lucky \\gset\n"
                    "\\if :patched\nCOPY t TO '%s';\nSET cpu_tuple_cost = 0.02;\n\\endif\n"
                    "SELECT count(*) FROM t;\n"
                    "SET enable_seqscan = :'lucky';\nSELECT a + 1 FROM t ORDER BY a::text;\n"
                    "SET client_min_messages = error;\n"
                    "SET enable_seqscan = :'patched';\nEXPLAIN SELECT a FROM t;\n",
                    mark, mark));
    g_autoptr(RegressResult) result = search(TRUE, "src/a.c", 100);
    g_assert_cmpint(result->compared, ==, 30);
    g_assert_cmpint(result->unsteady, ==, 1);
    g_assert_cmpint(result->changed, ==, 1);
    const RegressStatement *changed = result->statements->pdata[0];
    assert_equal(regress_place(changed), CORE_SUITE "/sql/own.sql:13");
    assert_equal(changed->plan_before, "Index Only Scan using t_pkey on t");
    assert_equal(changed->plan_after, "Seq Scan on t");
    g_assert_cmpint(result->planning.statements, ==, 25);
}
