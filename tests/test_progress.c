/* What `run` shows while it works, on a terminal and in a log. */
#include "cli/progress.h"
#include "tests/support/support.h"

static void put_experiment(const char *command)
{
    put("x.yaml", text_intern("variants: {head: {}, patched: {}}\nrounds: 3\n"
                              "metrics: {score: {better: higher}}\n"
                              "steps: [{command: '%s', value: score}]\n",
                              command));
}

TEST(quiet_drops_progress_but_keeps_warnings_errors_and_the_result)
{
    put_experiment("echo $round");
    Outcome quiet = shell("pgverdict run x.yaml --quiet");
    g_assert_cmpint(quiet.status, ==, 0);
    assert_equal(quiet.err, "");
    assert_has(quiet.out, "score");
    assert_has(shell("pgverdict run x.yaml").err, "[6/6]");

    put_experiment("test $variant$round != head2; echo $round");
    const char *messages = tool_fails(3, "run x.yaml -q");
    assert_has(messages, "warning: head, round 2 failed");
    assert_has(messages, "error: 1 of 6 runs failed");
    assert_lacks(messages, "[6/6]");
}

TEST(quiet_keeps_a_note_that_bears_on_the_result)
{
    put("written", "");
    put_experiment("sh write.sh written; echo $round");
    put("write.sh", "echo $round$variant >$1\n");
    assert_has(shell("pgverdict run x.yaml --quiet").err, "It is free to change.");
}

TEST(every_command_that_runs_can_be_quiet)
{
    for (const char *const *command = WORDS("run", "review", "bisect"); *command; command++)
        assert_has(tool("%s --help", *command), "--quiet");
}

TEST(a_log_has_an_estimate_before_its_first_run_ends)
{
    put("x.yaml", "rounds: 200\nsteps: [{command: 'cp log seen; kill -INT $PPID'}]\n");
    shell("pgverdict run x.yaml 2>log");
    assert_has(get("seen"), "[1/200] default, round 1; at least 2 s left");
}

TEST(a_terminal_shows_that_a_step_is_alive)
{
    if (shell("script -qec true /dev/null").status != 0) {
        g_test_skip("needs util-linux's script");
        return;
    }
    put_experiment("sh wait.sh; echo $round");
    put("wait.sh", "until grep -q 'so far' screen; do sleep 0.1; done\n");
    sh("TERM=xterm script -qefc 'pgverdict run x.yaml' screen");
    assert_has(get("screen"), "round 1: command, 0:0");
    assert_has(get("screen"), "score");
}

TEST(a_log_hears_of_a_long_step_ever_more_seldom)
{
    g_autoptr(GString) times = g_string_new(NULL);
    for (int seconds = progress_next_in_log(0); seconds < 1000;
         seconds = progress_next_in_log(seconds + 1))
        g_string_append_printf(times, " %d", seconds);
    assert_equal(times->str, " 30 120 300 600 900");
}
