/* Watching a branch of the tiny repository, whose program prints its level. */
#include "tests/support/repository.h"
#include "tests/support/support.h"

#define WATCH "watch score.yaml --git repo --ref HEAD --build-cache cache "

static const char *commits[16];

/* Commits these LEVELS, which end with -1, as `commits`. */
static void move_branch(const int *levels)
{
    for (int i = 0; levels[i] >= 0; i++)
        commits[i] = repository_commit(levels[i]);
}

/* The score is the level times the machine's speed. A file stop-WORD stops the call there. */
static void write_experiment(const char *more)
{
    put("score.yaml",
        text_intern("name: score\nbuild: {command: sh build}\nmetrics: {score: {better: higher}}\n"
                    "steps:\n  - value: score\n    command: |\n"
                    "      echo >>calls; test ! -e stop-$(wc -l <calls) || kill -KILL $PPID\n"
                    "      echo $(($(cat \"$bindir/score\") * $(cat speed)))\n%s",
                    more));
}

static const char *start_watch(int level)
{
    repository_create("");
    write_experiment("");
    put("speed", "10\n");
    const char *first = repository_commit(level);
    assert_has(tool(WATCH "--fail-on regression"), "The watch starts at");
    return first;
}

static void stop_at_run(int further)
{
    sh("touch stop-$(($(wc -l <calls) + %d))", further);
}

static const char *count_runs(void)
{
    return sql("SELECT count(*) FROM runs");
}

TEST(a_loss_is_traced_though_the_machine_has_become_faster)
{
    const char *first = start_watch(100);
    move_branch((int[]){100, 100, 92, 92, 92, -1});
    put("speed", "12\n");
    Outcome night = shell("pgverdict " WATCH "--fail-on regression --format json");
    g_assert_cmpint(night.status, ==, 1);
    assert_equal(json_at(night.out, "first_bad"), commits[2]);
    assert_equal(json_at(night.out, "previous"), first);
    assert_equal(json_at(night.out, "culprits.0.subject"), "Level 92");
    assert_near(json_number_at(night.out, "comparisons.0.change"), -8, 1e-6);
    assert_has(tool("compare -e score"), text_intern("Commit %.12s, \"Level 92\"", commits[2]));
    assert_has(tool("sql 'SELECT first_bad, subject FROM steps' --format csv"),
               text_intern("%s,Level 92", commits[2]));
    assert_has(tool("history -e score"), text_intern("Bisected to %.11s", commits[2]));
    tool("site -o out");
    sh("grep -rq 'Level 100' out && grep -q 'Level 92' out/*.xml");
    tool_fails(1, "history -e score --fail-on regression");
    tool("accept -e score --note known");
    tool("history -e score --fail-on regression --fail-on-steps");

    sh("rm pgverdict.db; pgverdict import pgverdict-runs");
    assert_has(tool("compare -e score"), text_intern("Commit %.12s, \"Level 92\"", commits[2]));
    tool("history -e score --fail-on regression --fail-on-steps");
    assert_equal(json_at(tool(WATCH "--format json"), "outcome"), "up-to-date");
}

TEST(the_series_has_the_ratios_and_nothing_of_the_machine)
{
    start_watch(100);
    const int levels[] = {100, 50, 50}, speeds[] = {20, 5, 40};
    for (int i = 0; i < 3; i++) {
        repository_commit(levels[i]);
        put("speed", text_intern("%d\n", speeds[i]));
        tool(WATCH "--machine runner-%d", i);
    }
    const char *json = tool("history -e score --format json");
    assert_equal(json_at(json, "series.*.variant"), "tip");
    for (int i = 0; i < 4; i++)
        assert_near(json_number_at(json, text_intern("series.0.points.%d.median", i)),
                    i < 2 ? 2000 : 1000, 1e-9);
    assert_equal(json_at(json, "series.0.changes.*.cause"), "code");
    assert_near(json_number_at(json, "series.0.net_change"), -50, 1e-9);
    assert_equal(json_at(json, "series.0.newest.verdict"), "no-regression");
}

TEST(losses_within_the_margin_add_up_to_a_drift)
{
    start_watch(1000);
    for (int night = 1; night <= 6; night++) {
        repository_commit(1000 - 10 * night);
        tool(WATCH "--fail-on regression");
    }
    const char *json = tool("history -e score --format json");
    assert_equal(json_at(json, "series.0.changes.*.kind"), "drift");
    assert_near(json_number_at(json, "series.0.changes.0.change"), -6, 1e-6);
}

TEST(a_removed_night_is_a_gap_and_no_step)
{
    start_watch(100);
    const char *names[3];
    for (int i = 0; i < 3; i++) {
        repository_commit(i ? 50 : 100);
        names[i] = json_at(tool(WATCH "--format json"), "revision");
    }
    tool("remove -e score@%s --yes", names[1]);
    const char *json = tool("history -e score --format json");
    assert_equal(json_at(json, "series.0.changes.*.kind"), "");
    assert_near(json_number_at(json, "series.0.points.3.median"), 500, 1e-9);
}

TEST(with_nothing_new_it_does_nothing)
{
    start_watch(100);
    repository_commit(90);
    tool_fails(1, WATCH "--fail-on regression");
    const char *runs = count_runs(), *builds = get("built");
    Outcome quiet = shell("pgverdict " WATCH "--fail-on regression --quiet");
    g_assert_cmpint(quiet.status, ==, 0);
    assert_equal(text_intern("%s%s", quiet.out, quiet.err), "");
    assert_equal(json_at(tool(WATCH "--format json"), "outcome"), "up-to-date");
    assert_equal(count_runs(), runs);
    assert_equal(get("built"), builds);
}

TEST(a_run_of_the_same_experiment_does_not_disturb_it)
{
    const char *first = start_watch(100);
    repository_commit(90);
    tool("run score.yaml --git repo --build-cache cache");
    assert_equal(json_at(tool(WATCH "--format json"), "previous"), first);
}

TEST(a_tip_that_does_not_build_is_passed_over_and_not_tried_again)
{
    const char *first = start_watch(100);
    repository_commit(0);
    assert_has(tool_fails(2, WATCH "--fail-on regression"), "passing over");
    const char *builds = get("built");
    assert_equal(json_at(tool(WATCH "--format json"), "outcome"), "up-to-date");
    assert_equal(get("built"), builds);

    move_branch((int[]){100, 80, 80, 0, -1});
    const char *json = tool(WATCH "--format json");
    assert_equal(json_at(json, "previous"), first);
    assert_equal(json_at(json, "tip"), commits[2]);
    assert_equal(json_at(json, "first_bad"), commits[1]);
    builds = get("built");
    assert_equal(json_at(tool(WATCH "--format json"), "outcome"), "up-to-date");
    assert_equal(get("built"), builds);
}

TEST(a_tip_whose_runs_fail_is_no_base_for_the_next_night)
{
    const char *first = start_watch(100);
    put("repo/bonus", "1/0\n");
    sh("echo 'mkdir -p \"$prefix/bin\"' >repo/build");
    repository_commit(100);
    tool_fails(3, WATCH);
    sh("git -C repo checkout -q %s build bonus", first);
    repository_commit(70);
    const char *json = tool(WATCH "--format json");
    assert_equal(json_at(json, "previous"), first);
    assert_equal(json_at(json, "first_bad"), "null");
    assert_equal(json_at(json, "culprits.0.commits"), "2");
    assert_has(tool("compare -e score"), "The 2 commits of");
}

TEST(a_killed_call_goes_on_at_the_next_and_repeats_no_run)
{
    start_watch(100);
    move_branch((int[]){100, 100, 100, 90, 90, -1});
    sh("cp pgverdict.db whole.db && pgverdict " WATCH "--db whole.db");
    const int stops[] = {4, 10, 20};
    for (size_t i = 0; i < G_N_ELEMENTS(stops); i++) {
        stop_at_run(stops[i]);
        g_assert_cmpint(shell("pgverdict " WATCH).status, ==, 128 + 9);
    }
    assert_equal(json_at(tool(WATCH "--format json"), "first_bad"), commits[3]);
    assert_equal(sql("SELECT count(DISTINCT revision) FROM runs"), "3");
    const char *runs = count_runs();
    sh("mv whole.db pgverdict.db");
    assert_equal(count_runs(), runs);
}

TEST(after_a_quiet_night_that_was_killed_it_goes_on_to_the_tip)
{
    start_watch(100);
    const char *middle = repository_commit(100);
    stop_at_run(3);
    shell("pgverdict " WATCH);
    const char *tip = repository_commit(60), *json = tool(WATCH "--format json");
    assert_equal(json_at(json, "previous"), middle);
    assert_equal(json_at(json, "first_bad"), tip);
}

TEST(a_killed_night_that_fails_the_gate_is_not_passed_over)
{
    start_watch(100);
    const char *middle = repository_commit(100);
    stop_at_run(3);
    shell("pgverdict " WATCH);
    repository_commit(100);
    Outcome night = shell("pgverdict " WATCH "--fail-on no-regression --format json");
    g_assert_cmpint(night.status, ==, 1);
    assert_equal(json_at(night.out, "tip"), middle);
}

TEST(a_report_that_was_lost_comes_at_the_next_call)
{
    start_watch(100);
    const char *tip = repository_commit(90);
    g_assert_cmpint(shell("pgverdict " WATCH "1<score.yaml").status, ==, 3);
    const char *runs = count_runs();
    assert_equal(json_at(tool(WATCH "--format json"), "first_bad"), tip);
    assert_equal(count_runs(), runs);
    assert_equal(json_at(tool(WATCH "--format json"), "outcome"), "up-to-date");
}

TEST(a_last_commit_whose_runs_all_fail_is_left_behind)
{
    start_watch(100);
    const char *middle = repository_commit(90);
    write_experiment("  - command: grep -qv 100 \"$bindir/score\"\ncases: {n: [1, 2, 3, 4, 5]}\n");
    const char *messages = tool_fails(3, WATCH);
    assert_has(messages, "case after case");
    assert_has(messages, text_intern("the next night starts from %.12s", middle));
    repository_commit(90);
    assert_equal(json_at(tool(WATCH "--format json"), "previous"), middle);
}

TEST(the_commits_after_a_last_one_that_only_fails_are_still_judged)
{
    start_watch(100);
    move_branch((int[]){100, 100, 90, 90, 0, 70, 70, -1});
    write_experiment("  - command: grep -qv 100 \"$bindir/score\"\n");
    tool_fails(3, WATCH);
    const char *json = tool(WATCH "--format json --bisections 0");
    assert_equal(json_at(json, "previous"), commits[2]);
    assert_equal(json_at(json, "comparisons.0.verdict"), "regression");
}

TEST(a_night_dated_in_the_future_does_not_stay_the_newest)
{
    start_watch(100);
    sh("sqlite3 pgverdict.db \"UPDATE revision SET date = '2099-01-01T00:00:00Z'\"");
    g_setenv("GIT_COMMITTER_DATE", "2098-01-01T00:00:00Z", TRUE);
    repository_commit(100);
    g_unsetenv("GIT_COMMITTER_DATE");
    assert_has(tool_fails(2, WATCH), "Set the clock");

    const char *tip = repository_commit(100);
    assert_has(tool(WATCH "2>&1"), "was dated in the future");
    assert_equal(json_at(tool("compare -e score --format json"), "comparisons.0.verdict"),
                 "no-regression");
    const char *json = tool(WATCH "--format json");
    assert_equal(json_at(json, "outcome"), "up-to-date");
    assert_equal(json_at(json, "previous"), tip);
}

TEST(a_last_commit_that_the_experiment_refuses_is_left_behind)
{
    start_watch(100);
    put("repo/program", "#!/bin/sh\necho 'postgres (PostgreSQL) 18.0'\n");
    put("repo/build", text_intern("%sfor name in postgres initdb pg_ctl psql; do\n"
                                  "install program \"$prefix/bin/$name\"; done\n",
                                  get("repo/build")));
    repository_commit(100);
    write_experiment("nodes: {db: {}}\n");
    assert_has(shell("pgverdict " WATCH).err, "cannot run the experiment, so the watch starts");
}

TEST(a_first_commit_that_does_not_build_starts_nothing)
{
    repository_create("");
    repository_commit(0);
    assert_has(tool_fails(3, WATCH), "it is zero");
    repository_commit(100);
    assert_has(tool(WATCH), "The watch starts at");
}

TEST(a_killed_night_of_another_experiment_file_is_measured_again)
{
    const char *first = start_watch(100);
    repository_commit(90);
    stop_at_run(6);
    shell("pgverdict " WATCH);
    write_experiment("  - command: exit 0\n");
    Outcome night = shell("pgverdict " WATCH "--format json");
    assert_has(night.err, "is left unfinished");
    assert_equal(json_at(night.out, "previous"), first);
    assert_equal(json_at(tool("history -e score --format json"), "series.0.changes.*.kind"),
                 "step");
}

TEST(two_calls_never_run_at_once)
{
    repository_create("");
    repository_commit(100);
    write_experiment("  - command: test -e status || pgverdict " WATCH
                     "2>err || echo $? >status\n");
    put("speed", "1\n");
    tool(WATCH);
    assert_equal(get("status"), "2\n");
    assert_has(get("err"), "is being watched by another pgverdict");
}

TEST(a_change_that_does_not_show_again_raises_no_alarm)
{
    start_watch(100);
    repository_commit(100);
    put("score.yaml", "name: score\nbuild: {command: sh build}\n"
                      "metrics: {score: {better: higher}}\nsteps:\n  - value: score\n"
                      "    command: |\n      echo >>calls\n"
                      "      test -e first || echo $bindir >first\n"
                      "      if [ $(wc -l <calls) -le 9 ] && [ $bindir = $(cat first) ]\n"
                      "      then echo 80; else echo 100; fi\n");
    const char *json = tool(WATCH "--fail-on regression,improvement --format json");
    assert_has(json_at(json, "comparisons.0.findings.*.code"), "not-repeated");
    assert_equal(json_at(json, "first_bad"), "null");
    assert_equal(json_at(tool("history -e score --format json"), "series.0.changes.*.kind"), "");
}

TEST(each_case_has_its_own_culprit_and_the_loss_comes_first)
{
    repository_create("");
    put("score.yaml",
        "name: score\nbuild: {command: 'install -D level \"$prefix/bin/level\"'}\n"
        "metrics: {score: {better: higher}}\ncases: {digit: [1, 2, 3]}\ncompare: digit\n"
        "steps: [{value: score, command: 'cut -c $digit \"$bindir/level\"'}]\n");
    repository_commit(555);
    tool(WATCH);
    move_branch((int[]){555, 955, 955, 944, 944, -1});
    const char *json = tool(WATCH "--format json");
    assert_equal(json_at(json, "first_bad"), commits[3]);
    assert_equal(json_at(json, "culprits.*.first_bad"),
                 text_intern("%s %s %s", commits[3], commits[3], commits[1]));
    move_branch((int[]){811, 811, -1});
    assert_has(tool(WATCH "--bisections 1"), "2 more changes were not bisected");
}

TEST(another_branch_needs_another_experiment_but_a_rewritten_one_goes_on)
{
    start_watch(100);
    sh("git -C repo branch old");
    const char *dropped = repository_commit(100);
    tool(WATCH);
    sh("git -C repo reset -q --hard old");
    repository_commit(90);
    sh("git -C repo branch other");
    assert_has(tool_fails(2, "watch score.yaml --git repo --ref other --build-cache cache"),
               "with -e");
    Outcome night = shell("pgverdict " WATCH "--format json");
    assert_has(night.err, "no ancestor");
    assert_equal(json_at(night.out, "previous"), dropped);
    assert_equal(json_at(night.out, "comparisons.0.verdict"), "regression");
}

TEST(the_cache_stays_within_its_size_and_keeps_the_tip)
{
    start_watch(100);
    sh("echo 'head -c 1000000 /dev/urandom >\"$prefix/ballast\"' >>repo/build; touch cache/mine");
    move_branch((int[]){100, 100, 100, 90, 90, 90, 90, -1});
    tool(WATCH "--build-cache-size 2.5MB");
    assert_equal(sh("ls cache/*/install/ballast cache/mine | wc -l | xargs"), "3\n");
    assert_has(tool("builds --build-cache cache"), commits[6]);
    assert_has(tool_fails(2, WATCH "--build-cache-size 10"), "such as 500MB");
}

TEST(a_renamed_experiment_is_found_by_its_watch_and_its_folders)
{
    const char *first = start_watch(100);
    repository_commit(100);
    stop_at_run(3);
    shell("pgverdict " WATCH);
    tool("rename score master");
    const char *json = tool(WATCH "-e master --format json");
    assert_equal(json_at(json, "previous"), first);
    assert_has(tool("import pgverdict-runs"), "Added 0 runs to master@");
    assert_equal(sql("SELECT experiment, count(DISTINCT revision) FROM runs GROUP BY 1"),
                 "master|2");
    assert_has(tool("import pgverdict-runs/score -e copy"), " runs to copy@");
}

TEST(a_dry_run_stores_nothing)
{
    start_watch(100);
    repository_commit(90);
    const char *runs = count_runs(), *builds = get("built");
    assert_has(tool(WATCH "--dry-run"), "previous");
    assert_equal(count_runs(), runs);
    assert_equal(get("built"), builds);
}

/* The name is posted, and a hash of the case would confirm a guess at its private labels. */
TEST(the_name_of_a_bisection_does_not_follow_from_its_case)
{
    start_watch(100);
    for (int level = 90; level >= 80; level -= 10) {
        move_branch((int[]){level, level, -1});
        tool(WATCH);
    }
    assert_equal(sql("SELECT count(DISTINCT substr(revision, -6)) FROM runs "
                     "WHERE experiment = 'score-bisect'"),
                 "2");
}
