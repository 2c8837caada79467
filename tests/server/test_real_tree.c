/* Builds and patches PostgreSQL itself, from the git repository in $PGVERDICT_TEST_TREE. */
#include "tests/support/support.h"

/* -O0 compiles sooner than the usual -O2, and nothing here depends on the difference. */
#define FROM_TREE "--git \"$PGVERDICT_TEST_TREE\" --build-option=CFLAGS=-O0"

/* Adds to p.patch what the sed command EDIT does to a file of the tree. */
static void add_to_patch(const char *path, const char *edit)
{
    sh("git -C \"$PGVERDICT_TEST_TREE\" show HEAD:%s >old && sed '%s' old >new && "
       "! diff -u --label a/%s --label b/%s old new >>p.patch",
       path, edit, path, path);
}

static const char *values_of(const char *metric)
{
    return sql(text_intern("SELECT DISTINCT variant, CAST(value AS INTEGER) FROM results "
                           "WHERE metric = '%s' ORDER BY 1",
                           metric));
}

/* It is part of the test below, whose build of the baseline takes minutes. */
static void review_finds_a_planted_loss(void)
{
    sh("rm p.patch && mkdir mine");
    add_to_patch("src/backend/utils/adt/varlena.c",
                 "/^text_reverse(/,/^{/s/^{/{ for (volatile int i = 0; i < 2000; i++) {}/");
    add_to_patch("src/backend/utils/adt/varlena.c", "/^to_hex64(/,/^{/s/^{/{ errno = 0;/");
    put("mine/reverse.sql", "\\set size 1000\n\\timing on\n"
                            "SELECT count(reverse(i::text)) FROM generate_series(1, :size) i;");
    put("mine/other.sql", "\\set size 1000\n\\timing on\nSELECT :size;");
    const char *options = FROM_TREE " --workloads mine --only mine";
    const char *answer = tool("review p.patch %s --budget 30s", options);
    assert_has(answer, "the instructions, above all in text_reverse");
    assert_has(answer, "1 workload of the library executes 1 of the 2 changed lines");
    assert_has(answer, "Nothing reached the changes in to_hex64");
    assert_lacks(answer, "mine/other");
    assert_has(answer, "at size 4000");
    assert_has(tool("report -e review"), "SELECT count(reverse(i::text))");

    /* All is stored, so there is nothing to go on with. */
    const char *runs = sql("SELECT count(*) FROM runs");
    tool("review --resume");
    assert_equal(sql("SELECT count(*) FROM runs"), runs);
}

TEST(postgresql_is_patched_and_runs_in_a_new_layout_each_round)
{
    if (text_is_empty(g_getenv("PGVERDICT_TEST_TREE"))) {
        g_test_skip("PGVERDICT_TEST_TREE names no repository of PostgreSQL");
        return;
    }
    sh("cp -R \"$SOURCE/tests/server/answer\" . && chmod -R u+w answer && "
       "sed s/NUMBER/42/ answer/answer.c.in >answer/answer.c");
    add_to_patch("src/backend/utils/adt/float.c", "s/FLOAT8(M_PI)/FLOAT8(3)/");
    /* This one reaches the server through an archive. */
    add_to_patch("src/common/hashfn.c", "s/3923095/1/");
    tool("run %s " FROM_TREE " --patch p.patch --seed 1", copy_experiment("real_tree"));

    assert_equal(values_of("pi"), "head|314 patched|300");
    assert_equal(sql("SELECT count(DISTINCT value) FROM results WHERE metric = 'hash'"), "2");
    assert_equal(values_of("answer"), "head|42 patched|42");
    assert_equal(values_of("in_layout"), "head|1 patched|1");
    /* On both sides, each function had at least three addresses in its four rounds. */
    assert_equal(
        sh("sort -u seen | cut -d ' ' -f 1,2 | uniq -c | awk '$1 >= 3 {n++} END {print n}'"),
        "10\n");
    /* The patch was built from the baseline's objects. */
    assert_equal(sh("grep -l 'nbtsearch[.]c' builds/*/build.log | wc -l | tr -d ' '"), "1\n");

    /* pgbench calls count() only as it starts, and the set-up has called md5() too. */
    sh("rm p.patch");
    add_to_patch("src/backend/utils/adt/int8.c", "/^int8inc(/,/^{/s/^{/{ errno = 0;/");
    add_to_patch("src/common/md5_common.c", "/^pg_md5_hash(/,/^{/s/^{/{ errno = 0;/");
    put("q_hash.sql", "SELECT md5(i::text) FROM generate_series(1, 7) i");
    put("q_plain.sql", "SELECT 1");
    tool("run %s " FROM_TREE " --patch p.patch", copy_experiment("real_reach"));
    const char *json = tool("compare -e reach --metric time --format json");
    assert_equal(json_at(json, "comparisons.0.reached"), "true");
    assert_equal(json_at(json, "comparisons.1.reached"), "false");
    assert_equal(json_at(json, "changed_lines.0.function"), "int8inc");
    assert_equal(json_at(json, "changed_lines.0.executions"), "[]");
    assert_equal(json_at(json, "changed_lines.1.executions.0.count"), "7");

    review_finds_a_planted_loss();
}
