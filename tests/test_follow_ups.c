/* Revisions that are extended, through the program itself. test_execution.c has the schedule. */
#include "tests/support/support.h"

static void run_and_extend(void)
{
    tool("run %s --revision r", copy_experiment("followed"));
    sh("sed 's/patched: {}/&, late: {}/' followed.yaml >later.yaml");
    tool("run later.yaml --resume --control --set size=1,2");
}

TEST(each_variant_is_compared_in_its_own_rounds)
{
    run_and_extend();
    const char *json = tool("compare -e x --where size=1 --format json");
    for (int i = 0; i < 3; i++) {
        assert_equal(json_at(json, text_intern("comparisons.%d.baseline.n", i)), "3");
        assert_equal(json_at(json, text_intern("comparisons.%d.baseline.median", i)),
                     json_at(json, text_intern("comparisons.%d.candidate.median", i)));
    }
}

TEST(an_extended_revision_imports_as_one_and_resumes)
{
    run_and_extend();
    tool("export -e x -o x.tar.gz");
    for (const char *const *source = WORDS("pgverdict-runs", "x.tar.gz", "pgverdict.db"); *source;
         source++) {
        sh("rm -f again.db");
        tool("import %s --db again.db", *source);
        assert_has(tool("run later.yaml --db again.db --resume --dry-run"), "x@r adds 0 runs");
    }
}

TEST(a_dry_run_shows_what_would_be_added)
{
    run_and_extend();
    const char *text = tool("run later.yaml --resume --only size=1 --add-rounds 2 --dry-run");
    assert_has(text, "adds 8 runs");
    assert_has(text, "patched, size=1: rounds 7-8");
    assert_has(tool("run later.yaml --resume --dry-run"), "adds 0 runs");
    assert_has(tool_fails(2, "run later.yaml --add-rounds 2"), "need --resume");
}
