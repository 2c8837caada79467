/* What the searches of the regression tests do without a server. */
#include "base/array.h"
#include "model/regress.h"
#include "reports/document/plain.h"
#include "reports/export/scaffold.h"
#include "reports/sections/regress.h"
#include "run/regress/reply.h"
#include "run/regress/suites.h"
#include "tests/support/support.h"

static const char *names_of(const GPtrArray *tests)
{
    g_autoptr(GString) names = g_string_new(NULL);
    ARRAY_FOREACH(const Test, test, tests)
        g_string_append_printf(names, "%s ", test->name);
    return text_intern_string(names->str);
}

TEST(own_tests_come_first_and_each_after_what_it_needs)
{
    sh("mkdir -p " CORE_SUITE "/sql contrib/m/sql && cd " CORE_SUITE "/sql && "
       "touch start.sql dull.sql a.sql b.sql create_index.sql own.sql uuid.sql && "
       "echo 'SELECT Uuid();' >mentions.sql && cd - && touch contrib/m/sql/x.sql "
       "contrib/m/sql/y.sql");
    put(CORE_SUITE "/parallel_schedule",
        "test: start\n# b depends on a\ntest: dull mentions uuid a b missing\n"
        "test: create_index\n# own depends on b, missing\ntest: own\n");
    put("contrib/m/Makefile", "REGRESS = x \\\n\ty $(MORE)\n"
                              "REGRESS_OPTS = --temp-config $(top_srcdir)/contrib/m/m.conf\n");
    g_autoptr(GPtrArray) changed =
        text_array(WORDS("contrib/m/m.c", "contrib/none/n.c", CORE_SUITE "/sql/own.sql"));
    g_autoptr(GPtrArray) clues = text_array(WORDS("uuid"));
    g_autoptr(GPtrArray) suites = suites_find(".", changed, clues);
    g_assert_cmpuint(suites->len, ==, 2);
    const Suite *module = suites->pdata[0], *core = suites->pdata[1];
    assert_equal(names_of(module->tests), "x y ");
    assert_equal(module->config, "contrib/m/m.conf");
    assert_equal(names_of(core->tests), "start a b create_index own uuid mentions dull ");
}

TEST(a_reply_has_the_plan_and_the_time_of_its_own_line_only)
{
    g_auto(Reply) reply =
        reply_read("psql:sql/a.sql:7: LOG:  PLANNER STATISTICS\nDETAIL:  ! system usage stats:\n"
                   "!\t0.000001 s user, 0.000002 s system, 0.000250 s elapsed\n"
                   "!\t[0.1 s user, 0.2 s system total]\n"
                   "psql:sql/a.sql:7: INFO:  duration: 0.1 ms  plan:\nQuery Text: SELECT a\n"
                   "  FROM t\nSort  (cost=1.00..2.00 rows=1 width=4)\n  Sort Key: a\n"
                   "  ->  Seq Scan on pg_toast_16385  (cost=0.00..1.00 rows=1 width=4)\n"
                   "        Filter: (a > 1)\npsql:sql/a.sql:8: ERROR:  of a later line\n");
    g_assert_cmpint(reply.last_line, ==, 7);
    g_assert_true(reply.has_sequel && !reply.has_failed);
    assert_near(reply.planning_seconds, 0.00025, 1e-9);
    g_autofree char *shape = reply_plan_shape(reply.plan);
    assert_equal(shape, "Sort\n  Sort Key: a\n  ->  Seq Scan on pg_toast_\n        Filter:");
}

static const Labels *example_facts(const char *file)
{
    g_autoptr(RegressResult) result = regress_result_new();
    *result = (RegressResult){.baseline = "head",
                              .candidate = "patched",
                              .tree = "tree",
                              .tests = 240,
                              .tests_run = 31,
                              .statements = result->statements,
                              .crashes = result->crashes,
                              .wanted = 12,
                              .covered = 9,
                              .compared = 5000,
                              .changed = 4,
                              .unsteady = 2,
                              .unconfirmed = 3,
                              .planning = {4000, 25, 1.25, -0.5, 3}};
    regress_add(result->statements, (RegressStatement){.file = file,
                                                       .line = 2,
                                                       .sql = "SELECT f(a) FROM t;",
                                                       .lines = 9,
                                                       .functions = "f\ng",
                                                       .stands_alone = TRUE,
                                                       .plan_before = "Seq Scan on t",
                                                       .plan_after = "Result"});
    const Labels *facts = regress_result_write(result, NULL, FACT_REGRESS_REACH);
    regress_add(result->statements, (RegressStatement){.file = file, .line = 10});
    regress_add(result->statements, (RegressStatement){.file = file, .line = 9});
    regress_add(result->crashes, (RegressStatement){.file = file,
                                                    .line = 5,
                                                    .sql = "SELECT g();",
                                                    .variant = "patched",
                                                    .complaint = "TRAP: x"});
    return regress_result_write(result, facts, FACT_REGRESS_PLANS);
}

static const char *mail_of(const Labels *facts)
{
    g_autoptr(Document) document = document_new(NULL);
    regress_add_crashes(document, facts, BLOCK_BULLET);
    regress_add_plans(document, facts, BLOCK_BULLET);
    regress_add_reach(document, facts, BLOCK_BULLET);
    regress_add_details(document, facts);
    g_autoptr(GString) text = g_string_new(NULL);
    plain_write(text, document, (PlainStyle){.width = MAIL_WIDTH});
    return text_intern_string(text->str);
}

TEST(the_mail_and_the_json_say_what_was_stored)
{
    const Labels *facts = example_facts("src/sql/a.sql");
    assert_golden("regress.txt", mail_of(facts));
    g_autoptr(json_t) json = regress_json(facts);
    g_autoptr(GString) text = g_string_new(NULL);
    json_append(text, json);
    assert_golden("regress.json", text->str);
    assert_equal(mail_of(labels_with(NULL, FACT_REGRESS_PLANS, "[1")), "");
}

TEST(a_scaffold_overwrites_nothing_and_copies_only_tests)
{
    sh("mkdir -p tree/src/sql mine && echo 'SELECT 1;' >tree/src/sql/a.sql && echo x "
       ">mine/a-2.sql");
    guint cases;
    g_autoptr(GError) occupied = NULL, outside = NULL, gone = NULL;
    g_assert_false(scaffold_write(example_facts("src/sql/a.sql"), "mine", &cases, &occupied));
    assert_has(occupied->message, "is not an empty folder");
    assert_equal(sh("cat mine/*"), "x\n");
    g_assert_false(scaffold_write(example_facts("../tree/src/sql/a.sql"), "new", &cases, &outside));
    assert_has(outside->message, "is no regression test");
    g_assert_false(scaffold_write(example_facts("src/sql/b.sql"), "new", &cases, &gone));
    assert_has(gone->message, "has left the cache");
    g_assert_false(g_file_test("new", G_FILE_TEST_EXISTS));
}
