#include "tests/support/repository.h"
#include "tests/support/support.h"

TEST(shards_run_as_jobs_and_are_merged)
{
    copy_experiment("pool");
    const char *json = tool("run pool.yaml --slurm --shards 2 --set mark=\"it's\" "
                            "--sbatch=--partition=bench --format json");
    assert_equal(json_at(json, "comparisons.*.labels.n"), "1 2 3");
    assert_equal(sql("SELECT count(*) FROM runs WHERE status = 'ok'"), "12");
    assert_has(get("calls"), "3 bench it's");
    assert_has(sh("ls pgverdict-runs/pool/*/"), "shard-2.db");
}

TEST(only_a_lost_shard_is_submitted_again)
{
    copy_experiment("pool");
    put("do-2", "if [ $round = 2 ] && mkdir lost-once; then "
                "scancel --signal=KILL --full ${SLURM_ARRAY_JOB_ID}_2; exec sleep 60; fi\n");
    const char *message = tool_fails(3, "run pool.yaml --slurm --rounds 2");
    assert_has(message, "shard 2 was lost");
    assert_has(message, "1 of 3 shards");
    assert_equal(sql("SELECT count(*) FROM runs WHERE status = 'ok'"), "10");
    sh("rm calls");
    assert_has(sh("pgverdict run pool.yaml --slurm --rounds 2 --resume 2>&1"),
               "Submitted 1 shard ");
    assert_equal(get("calls"), "2 bench\n2 bench\n");
    assert_equal(sql("SELECT count(*) FROM runs WHERE status = 'ok'"), "12");
    tool("run pool.yaml --slurm --rounds 3 --resume");
    assert_equal(sql("SELECT count(*) FROM runs WHERE status = 'ok'"), "18");
}

TEST(a_job_has_its_folder_and_all_the_memory)
{
    copy_experiment("spied");
    sh("mkdir other && install spied.sh other/sbatch");
    sh("PATH=$PWD/other:$PATH pgverdict run spied.yaml --slurm --sbatch=--chdir=$PWD/other");
    assert_has(get("options"), "--mem=0");
    assert_has(tool_fails(2, "run spied.yaml --slurm --sbatch=-Mother"), "SLURM_CLUSTERS");
    tool("run spied.yaml --slurm --sbatch=--mem-per-cpu=1");
}

TEST(an_interrupt_cancels_the_jobs)
{
    copy_experiment("pool");
    put("do-2", "kill -INT $(cat submitter); exec sleep 600\n");
    Outcome outcome =
        shell("echo $$ >submitter; SCANCEL_PARTITION=other exec pgverdict run pool.yaml --slurm");
    g_assert_cmpint(outcome.status, ==, 3);
    assert_has(outcome.err, "Cancelling job");
    assert_equal(sh("squeue --noheader"), "");
    assert_equal(sql("SELECT count(*) FROM runs WHERE status = 'ok'"), "4");
}

TEST(jobs_use_the_builds_of_the_submitter)
{
    repository_create("");
    repository_commit(100);
    put("p.diff", "--- a/level\n+++ b/level\n@@ -1 +1 @@\n-100\n+70\n");
    tool("run score.yaml --git repo --patch p.diff --slurm");
    assert_equal(sql("SELECT DISTINCT CAST(value AS INTEGER) FROM results WHERE metric = 'score' "
                     "ORDER BY 1"),
                 "70 100");
    assert_equal(get("built"), "\n\n");
}

TEST(a_refusal_by_slurm_is_shown)
{
    copy_experiment("pool");
    assert_has(tool_fails(3, "run pool.yaml --slurm --sbatch=--partition=nowhere"), "partition");
}
