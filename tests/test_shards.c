#include "tests/support/repository.h"
#include "tests/support/support.h"

static void write_experiment(void)
{
    put("x.yaml",
        "variants: {head: {}, patched: {}}\ncases: {n: [1, 2, 3]}\nvars: {k: 1}\nrounds: 2\n"
        "steps: [{command: echo $n$round$k, value: score}]\n");
}

TEST(shards_merge_in_any_order_and_any_number_of_times)
{
    write_experiment();
    for (int i = 1; i <= 4; i++)
        tool("run x.yaml --revision r --shard %d/4 --machine m%d --db %d.db", i, i, i);
    tool("import 1.db 2.db 3.db 4.db");
    tool("import --db other.db 4.db 3.db 1.db 2.db 3.db");
    tool("import --db other.db 1.db");
    const char *query = "sql 'SELECT * FROM results ORDER BY run_id, metric'";
    assert_equal(tool("%s", query), tool("%s --db other.db", query));
    assert_equal(sql("SELECT machine || count(*) FROM runs GROUP BY labels"), "m14 m24 m34");
}

TEST(shards_of_different_experiments_do_not_merge)
{
    write_experiment();
    tool("run x.yaml --revision r --shard 1/2");
    tool("run x.yaml --revision r --shard 2/2 --set k=2 --db 2.db");
    assert_has(tool_fails(2, "import 2.db"), "other variables");
}

TEST(a_shard_that_moves_repeats_no_finished_case)
{
    write_experiment();
    tool("run x.yaml --revision r --shard 1/3 --machine a");
    tool("run x.yaml --revision r --shard 1/2 --machine b --resume");
    assert_equal(sql("SELECT machine || json_extract(labels, '$.n') FROM runs GROUP BY 1"),
                 "a1 b3");
}

TEST(bad_shard_options_are_explained)
{
    write_experiment();
    assert_has(tool_fails(2, "run x.yaml --shard 1/2"), "needs a --revision");
    assert_has(tool_fails(2, "run x.yaml --shard 0/2 --revision r"), "from 1 to N");
    assert_has(tool_fails(2, "run x.yaml --shards 2"), "need --slurm");
}

TEST(shards_with_other_build_flags_do_not_merge)
{
    write_experiment();
    tool("run x.yaml --revision r --shard 1/2");
    sh("echo 'build: {options: [--enable-cassert]}' >>x.yaml");
    tool("run x.yaml --revision r --shard 2/2 --db 2.db");
    assert_has(tool_fails(2, "import 2.db"), "another experiment file");
}

TEST(running_does_not_undo_a_description)
{
    put("x.yaml", "title: From the file\nvariants: {head: {}, patched: {}}\nrounds: 2\nsteps:\n"
                  "  - command: pgverdict describe -e x --title Mine >&2; echo $round\n"
                  "    value: score\n");
    tool("run x.yaml");
    assert_has(tool("report -e x"), "Mine");
    tool("run x.yaml --resume");
    assert_has(tool("report -e x"), "Mine");
}

TEST(a_missing_shard_is_pointed_out)
{
    write_experiment();
    tool("run x.yaml --revision r --shard 1/2");
    assert_has(tool("compare -e x"), "only 2 of the 3 cases");
    assert_has(tool("compare -e x --format json"), "only 2 of the 3 cases");
    assert_has(tool("report -e x"), "only 2 of the 3 cases");
    tool("run x.yaml --revision r --shard 2/2 --db 2.db");
    tool("import 2.db");
    assert_lacks(tool("compare -e x --where n=1"), "of the 3 cases");
}

TEST(the_run_folders_of_shards_merge)
{
    write_experiment();
    for (int i = 1; i <= 3; i++)
        tool("run x.yaml --revision r --shard %d/3 --db %d.db", i, i);
    tool("import 1-runs 2-runs");
    tool("import 3-runs");
    assert_equal(sql("SELECT revision, count(*) FROM runs GROUP BY 1"), "r|12");

    /* This goes on with the cases of all three, under the id of one. */
    tool("run x.yaml --resume --rounds 3");
    sh("rm pgverdict.db; pgverdict import 1-runs 2-runs 3-runs pgverdict-runs");
    assert_equal(sql("SELECT revision, count(*) FROM runs GROUP BY 1"), "r|18");
}

static void check_namesakes(const char *first, const char *second)
{
    const char *query = "SELECT revision, run_id FROM runs ORDER BY 2";
    sh("rm -rf pgverdict.db pgverdict-runs");
    tool("run x.yaml --revision r %s", first);
    tool("remove -e x@r --yes");
    tool("run x.yaml --revision r %s", second);
    const char *wanted = sql(query);
    assert_has(shell("pgverdict import pgverdict-runs").err, "\"pgverdict-runs/x/r\" is left out");
    assert_equal(sql(query), wanted);
    sh("rm pgverdict.db; pgverdict import pgverdict-runs");
    assert_equal(sql(query), wanted);
    assert_has(tool_fails(2, "import pgverdict-runs/x/r"), "another execution");
    tool("import pgverdict-runs/x/r -e x@old");
    assert_equal(sql("SELECT DISTINCT revision FROM runs ORDER BY 1"), "old r");
}

TEST(a_removed_revision_is_not_pooled_with_its_namesake)
{
    write_experiment();
    check_namesakes("", "");
    check_namesakes("--seed 1", "--seed 1");
    check_namesakes("--shard 1/2", "--shard 1/2");
    check_namesakes("--shard 2/2", "");
    check_namesakes("--set k=2", "");
}

TEST(run_folders_keep_exclusions)
{
    write_experiment();
    tool("run x.yaml");
    const char *id = sql("SELECT min(run_id) FROM runs"),
               *query = "SELECT run_id FROM runs WHERE status = 'excluded'";
    tool("exclude -e x %s --reason 'a \"backup\" ran'", id);
    tool("import pgverdict-runs");
    assert_equal(sql(query), id);
    sh("rm pgverdict.db; pgverdict import pgverdict-runs");
    assert_equal(sql(query), id);
    assert_has(tool("report -e x"), "a \"backup\" ran");

    tool("exclude -e x %s --undo", id);
    tool("import pgverdict-runs");
    assert_equal(sql(query), "");
}

TEST(the_parts_of_a_resumed_bisection_stay_together)
{
    repository_create("");
    repository_commit(100);
    repository_commit(90);
    const char *command = "bisect score.yaml --git repo --good HEAD~ --bad HEAD",
               *query = "SELECT run_id FROM runs ORDER BY 1";
    put("stop-2", "");
    tool_fails(3, "%s", command);
    sh("rm stop-2");
    tool("%s --resume", command);
    const char *wanted = sql(query);
    sh("rm pgverdict.db; pgverdict import pgverdict-runs");
    assert_equal(sql(query), wanted);
}
