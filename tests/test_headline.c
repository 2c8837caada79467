/* `primary`, and the mistakes in a set-up that are found before any server starts. */
#include "tests/support/headline.h"
#include "tests/support/support.h"

static const char *judged(const char *command)
{
    return primary_metrics(tool("%s --format json", command));
}

TEST(verdicts_gates_and_stopping_follow_primary)
{
    const char *file = copy_experiment("two_figures");
    assert_has(tool("run %s --dry-run", file), "Judged by: speed.");
    assert_equal(judged("run two_figures.yaml --revision a --fail-on regression"), "speed");
    assert_equal(sql("SELECT max(round) < 6 FROM results"), "1");
    assert_equal(judged("compare pgverdict-runs"), "speed");

    tool_fails(1, "run %s --revision b --set judged=size --fail-on regression", file);
    assert_equal(judged("compare -e x@a"), "speed");
    assert_equal(judged("compare -e x@b"), "size");
    tool("import --db other.db pgverdict-runs");
    assert_equal(judged("compare --db other.db -e x@b"), "size");
    assert_equal(judged("run two_figures.yaml --revision c --set judged="), "speed same size");
}

TEST(mistakes_have_their_line)
{
    static const char *const mistakes[][2] = {
        {"nodes: {db: {}}\nprimary: [latency_p98]", "x.yaml:3: no step records \"latency_p98\""},
        {"nodes: {db: {initdb: [--waldir=/w]}}", "x.yaml:2: initdb cannot be given --waldir"},
        {"nodes: {db: {initdb: [checksums]}}", "x.yaml:2: initdb takes options"},
        {"nodes: {db: {env: {A=B: c}}}", "x.yaml:2: \"A=B\" is not a variable"},
        {"nodes: {db: {conninfo: x, env: {A: b}}}", "x.yaml:2: node \"db\" is already running"},
        {"nodes: {db: {}, copy: {standby_of: db, initdb: -k}}", "x.yaml:2: a standby is a copy"},
        {"variants: {a: {env: {A: b}}}", "x.yaml:2: env is for a variant's servers"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        put("x.yaml", text_intern("steps: [{pgbench: {seconds: 1}}]\n%s\n", mistakes[i][0]));
        assert_has(tool_fails(2, "run x.yaml --dry-run"), mistakes[i][1]);
    }
    put("x.yaml", "nodes: {db: {}}\nsteps: [{pgbench: {seconds: 1, measure: false}}]\n");
    assert_has(tool_fails(2, "run x.yaml --dry-run"), "x.yaml:2: no step measures anything");
}

TEST(a_mistaken_setting_is_refused)
{
    const char *command = "run read-write --dry-run --setting";
    assert_has(tool_fails(2, "%s pached:jit=off", command), "\"patched\"");
    assert_has(tool_fails(2, "%s control:jit=off --control", command), "not a variant that has");
    assert_has(tool_fails(2, "%s port=1", command), "port is for pgverdict to set");
    assert_has(tool_fails(2, "%s jit", command), "--setting takes");
}
