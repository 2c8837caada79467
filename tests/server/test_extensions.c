/* PGXS modules, built for an installation that is only read. */
#include "tests/support/support.h"

static void write_source(const char *number)
{
    sh("sed s/NUMBER/%s/ answer/answer.c.in >answer/answer.c", number);
}

static const char *answers(void)
{
    return sql("SELECT revision, CAST(value AS INTEGER) FROM results WHERE metric = 'answer' "
               "ORDER BY 1");
}

TEST(a_module_is_built_apart_and_is_part_of_the_identity)
{
    const char *file = copy_experiment("extension");
    assert_has(tool_fails(2, "run %s --dry-run", file), "extension.yaml:4: there is no Makefile");
    sh("cp -R \"$SOURCE/tests/server/answer\" . && chmod -R u+w answer");
    write_source("42");
    Outcome plan = shell("pgverdict run %s --dry-run", file);
    if (strstr(plan.err, "cannot have extensions")) {
        g_test_skip("the server's headers are not installed");
        return;
    }
    assert_has(plan.out, "is built into a copy");
    sh("echo stale >answer/answer.o");
    const char *before = sh("cksum answer/*");
    Outcome first = shell("pgverdict run %s --revision a", file);
    if (strstr(first.err, "a copy of this installation does not use its own")) {
        g_test_skip("the installation cannot be moved");
        return;
    }
    assert_has(first.err, "answer 42");
    assert_equal(sh("cksum answer/*"), before);
    assert_has(tool("report -e x"), "with the extension answer (SHA-256");
    tool("run %s --resume", file);
    assert_equal(json_at(tool("builds --format json"), "builds.*.state"), "built");

    write_source("43");
    assert_has(tool_fails(2, "run %s --resume", file), "has changed");
    tool("run %s --revision b", file);
    assert_equal(answers(), "a|42 a|42 b|43 b|43");
    write_source("unknown");
    assert_has(tool_fails(3, "run %s", file), "could not build the extensions for variant");

    sh("sed /^build/d %s >plain.yaml", file);
    assert_has(tool_fails(3, "run plain.yaml"), "answer");
}
