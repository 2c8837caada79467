/* Builds that start from another's tree, and the changes that forbid it. */
#include "tests/support/support.h"

#define RUN "run x.yaml --git repo --build-cache cache --layouts 1 "

static void commit(const char *edit)
{
    sh("cd repo/src && %s && git add -A .. && git -c user.name=t -c user.email=t@example.org "
       "commit -qm a",
       edit);
}

/* The "server" prints the sum of numbers that reach it in four ways, and then its prefix. */
static void make_repository(void)
{
    sh("cp -R \"$SOURCE/tests/inputs/tracked_tree\" repo && chmod -R u+w repo && "
       "mkdir -p repo/src/include repo/src/backend/utils && git init -q -b master repo");
    put("repo/src/include/level.h", "#define LEVEL 1\n");
    put("repo/src/backend/utils/errcodes.txt", "100\n");
    put("repo/src/backend/user.c", "#include \"level.h\"\nint user(void) { return LEVEL; }\n");
    put("repo/src/backend/twin.c", "#include \"level.h\"\nint twin(void) { return 10 * LEVEL; }\n");
    put("repo/src/backend/generated.c", "#include \"made.h\"\nint made(void) { return MADE; }\n");
    put("repo/src/backend/path.c", "#include \"config.h\"\nconst char *path = PREFIX;\n");
    put("repo/src/backend/main.c",
        "#include <stdio.h>\n#include \"config.h\"\nint user(void), twin(void), made(void);\n"
        "extern const char *path;\nint main(void) {\n"
        "printf(\"%d %s\", user() + twin() + made() + EXTRA, path); }\n");
    commit("true");
    sh("git -C repo checkout -qb topic");
    put("x.yaml",
        "rounds: 1\nsteps:\n  - value: score\n    command: |\n"
        "      set -- $(\"$bindir/postgres\"); [ \"$2/bin\" -ef \"$bindir\" ] && echo $1\n"
        "      cksum <\"$bindir/postgres\" >sum-$variant\n");
    g_autofree char *here = g_get_current_dir();
    g_setenv("COMPILED", text_intern("%s/compiled", here), TRUE);
    tool(RUN "--db base.db");
}

/* Returns the files that the branch's builds compiled. */
static const char *run_branch(const char *options, const char *scores)
{
    sh("rm -f compiled pgverdict.db");
    tool(RUN "--branch topic %s", options);
    assert_equal(sql("SELECT variant, value FROM results WHERE metric = 'score' ORDER BY 1"),
                 scores);
    return sh("sort compiled | xargs");
}

TEST(a_header_has_its_users_compiled_and_gives_the_program_of_a_full_build)
{
    make_repository();
    commit("echo '#define LEVEL 2' >include/level.h && mkdir ../doc && echo a >../doc/new");
    assert_equal(run_branch("", "head|111 patched|122"), "path.c user.c\n");
    assert_equal(sh("cd cache/$(cd cache; dirname */changed) && cat changed tree/doc/new"),
                 "doc/new\nsrc/include/level.h\na\n");

    const char *rebuilt = get("sum-patched");
    tool("builds --build-cache cache --clear");
    sh("rm compiled && echo 'variants: {patched: {patches: [pgverdict-runs/.patches/*]}}' "
       ">>x.yaml");
    tool(RUN "--ref master");
    assert_has(get("compiled"), "main.c");
    assert_equal(get("sum-patched"), rebuilt);
}

TEST(each_step_starts_from_the_one_before_even_to_undo_it)
{
    make_repository();
    commit("echo '#define LEVEL 2' >include/level.h");
    commit("echo 200 >backend/utils/errcodes.txt");
    commit("echo '#define LEVEL 1' >include/level.h");
    assert_equal(run_branch("--each-patch", "head|111 patch-1|122 patch-2|222 patched|211"),
                 "generated.c path.c path.c path.c user.c user.c\n");
    assert_equal(sh("cat cache/*/changed | sort | uniq -c | xargs"),
                 "2 src/backend/utils/errcodes.txt 2 src/include/level.h\n");
}

TEST(a_new_file_in_a_list_of_objects_needs_no_full_build)
{
    make_repository();
    commit("echo 'int user(void) { return 7; }' >backend/new.c && "
           "sed 's/user[.]o/new.o/' backend/Makefile >m && mv m backend/Makefile");
    assert_equal(run_branch("", "head|111 patched|117"), "new.c path.c\n");
}

TEST(a_new_option_in_a_makefile_gets_a_full_build)
{
    make_repository();
    commit("sed s/EXTRA=0/EXTRA=1000/ backend/Makefile >m && mv m backend/Makefile");
    assert_has(run_branch("", "head|111 patched|1111"), "generated.c main.c");
}

TEST(so_does_a_new_header_that_hides_another)
{
    make_repository();
    commit("echo '#define LEVEL 3' >backend/level.h");
    assert_has(run_branch("", "head|111 patched|133"), "generated.c main.c");
}

TEST(a_removed_file_is_missed_as_in_a_full_build)
{
    make_repository();
    commit("git rm -q include/level.h");
    assert_has(tool_fails(3, RUN "--branch topic"), "level.h");
}

TEST(a_commit_starts_from_the_tree_of_a_near_one)
{
    make_repository();
    tool("watch x.yaml --git repo --build-cache cache --layouts 1");
    commit("echo '#define LEVEL 2' >include/level.h");
    sh("rm compiled");
    tool("watch x.yaml --git repo --build-cache cache --layouts 1");
    assert_equal(sh("sort compiled | xargs"), "path.c user.c\n");
    assert_equal(sql("SELECT value FROM results WHERE variant = 'tip' ORDER BY 1"), "111 122");
}
