/* What one run's data directory may hand on to the next. */
#include "run/postgres/leftovers.h"
#include "tests/support/support.h"

static const char *files(void)
{
    return sh("cd data; find . -mindepth 1 | LC_ALL=C sort | cut -c3- | xargs");
}

TEST(only_small_catalogs_and_wal_outlast_a_run)
{
    sh("mkdir -p data/base/5 data/pg_wal data/pg_xact outside; touch outside/1247; cd data; "
       "touch base/5/1259 base/5/1259_vm base/5/16384 pg_xact/0001 postmaster.pid "
       "pg_wal/000000010000000000000001; head -c 1048577 /dev/zero >base/5/2613; "
       "ln -s ../../outside base/7");
    leftovers_trim("data");
    assert_equal(
        files(),
        "base base/5 base/5/1259 base/5/1259_vm pg_wal pg_wal/000000010000000000000001 pg_xact\n");
    assert_equal(sh("ls outside"), "1247\n");
}

TEST(only_the_last_segments_of_wal_are_kept)
{
    sh("mkdir -p data/pg_wal; for n in $(seq 40); do touch data/pg_wal/$(printf %%024X $n); done");
    leftovers_trim("data");
    assert_equal(sh("ls data/pg_wal | sed -n '1p; $='"), "000000000000000000000019\n16\n");
}

TEST(a_segment_of_wal_is_kept_only_if_its_time_shows_no_write)
{
    sh("mkdir original; cd original; wal=00000001000000000000000; "
       "for n in 1 2 3; do echo one >$wal$n; done; touch -d 2020-01-01T00:00:00.5 ${wal}[12]; "
       "touch -d 2020-01-01T00:00:00 ${wal}3; cp -Rp . ../data; echo two >../data/${wal}2");
    g_assert_true(leftovers_match("data", "original", NULL));
    assert_equal(files(), "000000010000000000000001\n");
}

TEST(a_leftover_is_kept_only_if_it_is_the_original)
{
    sh("mkdir -p original/base/5; cd original/base/5; "
       "for name in same changed longer mode; do echo one >$name; done; cd ../../..; "
       "cp -Rp original data; cd data/base/5; echo two >changed; echo more >>longer; "
       "chmod 400 mode; touch -r same changed longer; touch new; mkdir ../6; touch ../6/1259");
    g_assert_true(leftovers_match("data", "original", NULL));
    assert_equal(files(), "base base/5 base/5/same\n");
}
