#include "tests/support/bisections.h"
#include "tests/support/repository.h"
#include "tests/support/support.h"

static const char *commits[16];

/* Returns the command that bisects commits of these LEVELS, which end with -1. */
static const char *make_history(const int *levels)
{
    repository_create("");
    int count = 0;
    for (; levels[count] >= 0; count++)
        commits[count] = repository_commit(levels[count]);
    return text_intern("bisect score.yaml --git repo --good %s --bad %s", commits[0],
                       commits[count - 1]);
}

TEST(it_is_right_99_times_in_100)
{
    g_assert_cmpfloat(bisections_score((Histories){0.08, 0.03}, 1000).right, >=, 0.99);
    g_assert_cmpfloat(bisections_score((Histories){0.08, 0.03, .drift = 0.03}, 500).right, >=,
                      0.99);
}

TEST(it_seldom_blames_a_commit_when_there_is_no_culprit)
{
    g_assert_cmpfloat(bisections_score((Histories){0, 0.03}, 500).wrong, <, 0.01);
    g_assert_cmpfloat(bisections_score((Histories){0.08, 0.03, .is_gradual = TRUE}, 300).wrong, <,
                      0.05);
}

TEST(it_steps_round_commits_that_do_not_build)
{
    const char *command = make_history((int[]){100, 100, 100, 0, 0, 100, 90, 90, -1});
    const char *json = tool("%s --format json", command);
    assert_equal(json_at(json, "first_bad"), commits[6]);
    assert_near(json_number_at(json, "step.change"), -10, 1e-6);
    assert_has(tool("%s", command), "Against its parent, score changes by -10.0%");
    assert_equal(sql("SELECT DISTINCT experiment FROM results"), "score-bisect");
}

TEST(a_much_longer_time_is_slower)
{
    const char *command = make_history((int[]){10, 10, 2000, -1});
    put("score.yaml", "name: score\nbuild: {command: sh build}\n"
                      "metrics: {wait: {unit: ms, better: lower}}\n"
                      "steps: [{value: wait, command: cat $bindir/score}]\n");
    assert_has(tool("%s", command), "wait changes by 200x slower (200x to 200x slower, ");
}

TEST(it_says_when_the_step_is_not_the_same_work)
{
    const char *command = make_history((int[]){100, 100, 90, -1});
    assert_equal(json_at(tool("%s --format json", command), "invalid"), "null");
    put("score.yaml",
        "name: score\nbuild: {command: sh build}\nmetrics: {score: {better: higher}}\n"
        "steps:\n  - value: score\n    command: |\n"
        "      grep -q 100 $bindir/score || test $((round % 3)) != 0\n"
        "      cat $bindir/score\n");
    assert_has(tool("%s --revision crashing", command),
               text_intern("invalid as a change of speed: %.12s failed in", commits[2]));
}

TEST(it_gives_candidates_and_never_a_guess)
{
    const char *json = tool("%s --format json", make_history((int[]){100, 100, 0, 0, 90, 90, -1}));
    assert_equal(json_at(json, "first_bad"), "null");
    assert_equal(json_at(json, "candidates.*"),
                 text_intern("%s %s %s", commits[2], commits[3], commits[4]));
}

TEST(ends_must_differ_build_and_be_in_order)
{
    assert_has(tool_fails(2, "%s", make_history((int[]){100, 0, 90, 100, -1})),
               "cannot be told apart");
    assert_has(tool_fails(3, "bisect score.yaml --git repo --good %s --bad HEAD", commits[1]),
               "it is zero");
    assert_has(tool_fails(2, "bisect score.yaml --git repo --good HEAD --bad %s", commits[0]),
               "not an ancestor");
    assert_has(tool_fails(2, "bisect read-write --git repo --good %s --bad HEAD", commits[0]),
               "--set clients=1");
}

TEST(a_resumed_bisection_repeats_no_run)
{
    const char *command = make_history((int[]){100, 100, 100, 100, 100, 90, 90, 90, -1});
    tool("%s --db whole.db", command);
    put("stop-8", "");
    assert_has(tool_fails(3, "%s", command), "--resume");
    sh("rm stop-8");
    assert_equal(json_at(tool("%s --resume --format json", command), "first_bad"), commits[5]);
    const char *count = "sql 'SELECT count(*) FROM runs'";
    assert_equal(tool("%s", count), tool("%s --db whole.db", count));
    assert_has(
        tool_fails(2, "bisect score.yaml --git repo --good %s --bad HEAD --resume", commits[1]),
        "other ends");
}

TEST(branches_and_merges_come_with_the_ends_to_try)
{
    make_history((int[]){100, 100, -1});
    sh("git -C repo checkout -q -b side %s", commits[0]);
    const char *tip = repository_commit(90);
    const char *command = text_intern("bisect score.yaml --git repo --good %s", commits[1]);
    assert_has(tool_fails(2, "%s --bad side", command), text_intern("part at %.12s", commits[0]));
    assert_has(tool_fails(2, "%s --bad %s", command, commits[1]), "both ends are");
    sh("cd repo && git checkout -q - && git merge -q --no-edit side");
    assert_has(tool("%s --bad HEAD", command),
               text_intern("--good %.12s --bad %.12s", commits[0], tip));
}

TEST(a_bisection_is_not_resumed_with_other_builds)
{
    repository_create("");
    sh("cat >>repo/build <<'END'\n"
       "printf '#!/bin/sh\\necho \"postgres (PostgreSQL) 18.0\" # %%s\\n' \"$CFLAGS\" "
       ">\"$prefix/bin/postgres\"\nchmod +x \"$prefix/bin/postgres\"\nEND\n");
    repository_commit(100);
    repository_commit(90);
    const char *command = "bisect score.yaml --git repo --good HEAD~ --bad HEAD";
    tool("%s", command);
    tool("%s --resume", command);
    assert_has(shell("CFLAGS=-O0 pgverdict %s --resume", command).err, "has changed since");
}

TEST(a_bundle_says_how_to_repeat_a_bisection)
{
    const char *command = make_history((int[]){100, 90, -1});
    sh("echo 'cases: {k: [1, 2]}' >>score.yaml");
    tool("%s --set k=1", command);
    tool("export -e score-bisect -o bundle.tar.gz");
    sh("mkdir there && tar xf bundle.tar.gz -C there --strip-components 1 && mv repo there/REPO");
    assert_has(get("there/README"), "--set k=1");
    assert_has(sh("cd there && eval \"$(sed -n '/pgverdict bisect/,/^$/p' README)\""), commits[1]);
}

TEST(its_markdown_is_cleared_as_a_mail_is)
{
    make_history((int[]){100, 90, -1});
    const char *command = "bisect score.yaml --git repo --good HEAD^ --bad HEAD";
    sh("git -C repo commit -q --amend -m 'Log in as MadeUp1234'");
    put("score.yaml", text_intern("%svars: {password: MadeUp1234}\n", get("score.yaml")));
    assert_has(tool("%s", command), "Log in as MadeUp1234");
    assert_has(tool("%s --format markdown", command), "Log in as hidden");
}
