/* The sessions of sql steps, and what is recorded of the work that steps did. */
#include "tests/support/support.h"

#define SIDES "variants: {head: {vars: {s: 1}}, patched: {vars: {s: -1}}}\n"

static void put_experiment(const char *text)
{
    put("x.yaml", text_intern("name: x\nrounds: 1\nnodes: {db: {}}\n%s", text));
}

/* KEY among the facts of this KIND in the run of VARIANT, or "". */
static const char *fact(const char *variant, const char *kind, const char *key)
{
    return sql(text_intern(
        "SELECT json_extract(labels, '$.%s') FROM run_facts JOIN label_set s ON s.id = "
        "run_facts.label_set_id JOIN run ON run.id = run_id JOIN variant v ON v.id = variant_id "
        "WHERE kind = '%s' AND v.name = '%s'",
        key, kind, variant));
}

static gboolean differs(const char *kind, const char *key)
{
    g_assert_cmpstr(fact("head", kind, key), !=, "");
    return fact("head", kind, key) != fact("patched", kind, key);
}

TEST(a_file_stops_at_the_line_that_fails)
{
    put_experiment("steps: [{sql: {file: a.sql}, time: t}]\n");
    put("a.sql", "SELECT 1;\n\nSELECT 1 / 0;\n");
    assert_has(tool_fails(3, "run x.yaml"), "x.yaml:4: a.sql:3:");
}

TEST(a_file_inherits_settings_and_leaves_none)
{
    put_experiment(
        "steps:\n- sql: SET work_mem = 77\n- {sql: {file: a.sql}, value: within}\n"
        "- {sql: SELECT setting FROM pg_settings WHERE name = 'work_mem', value: after}");
    put("a.sql", "SELECT setting FROM pg_settings WHERE name = 'work_mem'; SET work_mem = 88;");
    tool("run x.yaml");
    assert_equal(stored("within"), "77");
    assert_equal(stored("after"), "77");
}

TEST(no_work_is_lost_in_an_open_transaction)
{
    put_experiment("setup: [{sql: {file: a.sql}}]\nsteps: [{sql: SELECT 1, time: t}]\n");
    put("a.sql", "BEGIN;\nCOMMIT;\nBEGIN;\nCREATE TABLE t ();\n");
    assert_has(tool_fails(3, "run x.yaml"), "a.sql:3: the file ends inside the transaction");
    put_experiment("setup: [{sql: BEGIN}]\nsteps: [{sql: SELECT 1, time: t}]\n");
    assert_has(tool_fails(3, "run x.yaml"), "the set-up ends inside a transaction");
}

TEST(random_is_the_same_on_both_sides_and_in_no_two_sessions)
{
    put("a.sql", "INSERT INTO t SELECT random()");
    put_experiment(SIDES "setup:\n- sql: CREATE TABLE t AS SELECT random() r\n"
                         "- {sql: {file: a.sql}, repeat: 2}\n"
                         "- repeat: 2\n  parallel:\n  - sql: INSERT INTO t SELECT random()\n"
                         "  - sql: INSERT INTO t SELECT random()\n"
                         "steps:\n- {sql: SELECT sum(r::numeric) FROM t, value: made}\n"
                         "- {sql: INSERT INTO t SELECT random() RETURNING r, value: drawn}\n"
                         "- {sql: SELECT count(DISTINCT r) FROM t, value: distinct}\n");
    tool("run x.yaml --rounds 2");
    assert_equal(stored("distinct"), "8 8 8 8");
    assert_equal(sql("SELECT count(DISTINCT value) FROM results WHERE metric = 'made'"), "1");
    assert_equal(sql("SELECT count(DISTINCT value), count(DISTINCT round || ' ' || value) "
                     "FROM results WHERE metric = 'drawn'"),
                 "2|2");
}

TEST(a_timed_step_has_its_result_recorded)
{
    put("a.sql", "SELECT $(s); SELECT 2;");
    put_experiment(SIDES "steps:\n"
                         "- sql: CREATE TEMP TABLE t AS SELECT generate_series(1, 9) i\n"
                         "- {sql: SELECT i FROM t ORDER BY $(s) * i, time: reversed}\n"
                         "- {sql: {file: a.sql}, time: file}\n"
                         "- {sql: SHOW port, time: setting}\n"
                         "- sql: BEGIN\n"
                         "- {sql: SELECT to_json(i) FROM t ORDER BY i, time: unsortable}\n"
                         "- {sql: DELETE FROM t WHERE i = $(s) + $(i), repeat: 2, time: write}\n"
                         "- {sql: SELECT $(s), time: figure, value: v}\n");
    tool("run x.yaml");
    g_assert_false(differs("result:reversed", "result"));
    g_assert_true(differs("result:reversed", "order"));
    g_assert_true(differs("result:file", "result"));
    g_assert_false(differs("result:unsortable", "result"));
    assert_equal(fact("head", "result:write", "rows"), "2");
    assert_equal(fact("patched", "result:write", "rows"), "0");
    assert_equal(fact("head", "result:setting", "rows"), "");
    assert_equal(fact("head", "result:figure", "rows"), "");
}

TEST(a_step_that_sorts_by_its_columns_runs_once)
{
    put_experiment("steps:\n- sql: SET log_statement = 'all'\n"
                   "- {sql: 'SELECT generate_series(1, 9) i ORDER BY i', time: sorted}\n"
                   "- {log: {count: generate_series}, value: executions}\n");
    tool("run x.yaml");
    assert_equal(stored("executions"), "1");
    g_assert_cmpstr(fact("default", "result:sorted", "order"), !=, "");
}

TEST(errors_behind_a_client_are_counted)
{
    put("a.sql", "SELECT 1 / (1 + :s);\nSELECT 1 / (1 + :s);\n");
    put_experiment(SIDES "steps:\n- {command: psql -v s=$s -f a.sql 2>/dev/null, time: silent}\n"
                         "- command: PGOPTIONS=--log_min_messages=panic psql -v s=$s -f a.sql\n");
    assert_has(tool("run x.yaml"), "went on after an ERROR: division by zero");
    assert_equal(fact("head", "errors", "count"), "");
    assert_equal(fact("patched", "errors", "count"), "4");
    assert_equal(fact("patched", "errors", "first"), "division by zero");
}

TEST(a_command_fails_at_any_line)
{
    put("x.yaml", "steps:\n- time: t\n  command: |\n    sh -c 'exit 7'\n    echo done\n");
    assert_has(tool_fails(3, "run x.yaml --rounds 1"), "status 7");
}

TEST(the_mail_breaks_no_string_or_comment)
{
    const char *words = "so many words  that no line of any mail could have room for all of them";
    put("a.sql", text_intern("SELECT 1 -- %s\n, length('%s');\n", words, words));
    put_experiment(text_intern(SIDES "steps:\n  - {sql: {file: a.sql}, time: t}\n  - sql: |\n"
                                     "      SELECT 2, E'it\\'s %s' AS two -- %s\n",
                               words, words));
    tool("run x.yaml");
    put("mail", shell("pgverdict report -e x").out);
    assert_equal(sh("grep -c '%s' mail", words), "4\n");
    assert_equal(sh("grep -c 'SELECT 2,$' mail"), "1\n");
}
