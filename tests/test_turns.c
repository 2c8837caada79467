/* What turns need no server for: their logs, what is refused, and resuming. */
#include "tests/support/support.h"

static const char *turn(int number, int processed, double latency)
{
    return text_intern("pgverdict: turn %d of 2\npgbench (18.0)\ntransaction type: x.sql\n"
                       "scaling factor: 1\nnumber of clients: 1\nduration: 1 s\n"
                       "number of transactions actually processed: %d\n"
                       "latency average = %.3f ms\nlatency stddev = 0.000 ms\n"
                       "tps = %d.000000 (without initial connection time)\n",
                       number, processed, latency, processed);
}

TEST(a_log_of_turns_is_one_run)
{
    import_text(text_intern("%s%s", turn(1, 100, 10), turn(2, 400, 2.5)), "");
    assert_equal(stored("tps"), "250");
    assert_equal(stored("latency"), "4");
    assert_near(g_ascii_strtod(stored("latency_stddev"), NULL), 3, 1e-9);
    assert_equal(sql("SELECT seconds, value FROM series WHERE metric = 'tps'"), "1|100 2|400");
}

TEST(turns_that_are_quoted_in_a_mail_are_still_one_run)
{
    put("turns.log", text_intern("%s%s", turn(1, 100, 10), turn(2, 400, 2.5)));
    import_text(sh("sed 's/^/> /' turns.log"), "");
    assert_equal(stored("tps"), "250");
}

TEST(a_log_that_lacks_a_turn_does_not_count)
{
    for (int number = 1; number <= 2; number++) {
        import_text(turn(number, 100, 10), "");
        assert_equal(sql("SELECT status FROM runs"), "failed");
    }
}

static void write_experiment(const char *rest)
{
    put("x.yaml", text_intern("variants: {head: {}, patched: {}}\nturns: 1\nrounds: 2\n%s", rest));
}

TEST(what_would_be_unfair_is_refused_before_the_start)
{
    const char *const refusals[][2] = {
        {"nodes: {db: {}}\nsteps: [{pgbench: {transactions: 5}}]", "not seconds"},
        {"nodes: {db: {}}\nsteps: [{parallel: [{pgbench: {seconds: 5}}, {sql: VACUUM}]}]",
         "lone pgbench"},
        {"nodes: {db: {conninfo: host=/nowhere}}\nsteps: [{pgbench: {seconds: 5}}]",
         "already running"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        write_experiment(refusals[i][0]);
        const char *message = tool_fails(2, "run x.yaml --dry-run");
        assert_has(message, refusals[i][1]);
        assert_has(message, "x.yaml:");
        assert_has(message, "--turns 0");
    }
}

TEST(too_much_data_for_the_memory_is_said_first)
{
    write_experiment(
        "nodes: {db: {}}\nsetup: [{init: {scale: 2000000}}]\nsteps: [{pgbench: {seconds: 5}}]");
    assert_has(shell("pgverdict run x.yaml --dry-run").err, "of memory at once");
    assert_lacks(shell("pgverdict run x.yaml --dry-run --turns 0").err, "of memory at once");
}

TEST(all_the_runs_of_a_round_are_stored_after_a_kill)
{
    write_experiment("steps: [{value: score, command: echo $round}]");
    tool("run x.yaml --rounds 1");
    sh("cp pgverdict.db before.db");
    tool("run x.yaml --resume --rounds 2");
    sh("mv before.db pgverdict.db");
    tool("run x.yaml --resume --rounds 2");
    sh("rm pgverdict.db && pgverdict import pgverdict-runs");
    assert_equal(sql("SELECT count(*) FROM runs"), "4");
}

TEST(a_revision_keeps_its_turns)
{
    write_experiment("steps: [{value: score, command: echo $round}]");
    tool("run x.yaml --turns 0");
    assert_lacks(shell("pgverdict run x.yaml --resume --rounds 3").err, "in turns");
    assert_has(tool_fails(2, "run x.yaml --resume --turns 2"), "changed");
}
