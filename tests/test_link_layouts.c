/* Builds in several layouts, and builds from another's objects. */
#include "tests/support/support.h"

/* Its "server" prints its level and the order of its objects. Every compilation is logged. */
static void make_repository(void)
{
    sh("cp -R \"$SOURCE/tests/inputs/tiny_tree\" repo");
    for (const char *const *name = WORDS("a", "b", "c"); *name; name++)
        put(text_intern("repo/src/backend/%s.c", *name), text_intern("void %s(void) {}\n", *name));
    put("repo/src/backend/level.h", "#define LEVEL 100\n");
    put("repo/src/backend/main.c",
        "#include <stdio.h>\n#include \"level.h\"\nvoid a(void), b(void), c(void);\n"
        "int main(void) { printf(\"%d %ld %ld\\n\", LEVEL, (long)b - (long)a, (long)c - (long)a); "
        "}\n");
    sh("cd repo && git init -q && git add . && "
       "git -c user.name=t -c user.email=t@example.org commit -qm a");
    put("x.yaml",
        "rounds: 1\nmetrics: {score: {better: higher}}\nsteps:\n  - value: score\n"
        "    command: '\"$bindir/postgres\" >>seen; \"$bindir/postgres\" | cut -d\" \" -f1'\n");
    g_autofree char *here = g_get_current_dir();
    g_setenv("COMPILED", text_intern("%s/compiled", here), TRUE);
}

static void run_patched(const char *edit, const char *options)
{
    sh("cd repo && %s && git diff >../p.patch && git checkout -q .", edit);
    tool("run x.yaml --git repo --patch p.patch --build-cache cache %s", options);
}

static const char *scores(void)
{
    return sql("SELECT DISTINCT variant, value FROM results WHERE metric = 'score' ORDER BY 1");
}

TEST(a_patch_of_one_c_file_compiles_only_that)
{
    make_repository();
    run_patched("sed -i.old 's/LEVEL/LEVEL - 7/' src/backend/main.c", "");
    assert_equal(scores(), "head|100 patched|93");
    assert_equal(sh("sort compiled | uniq -c | tr -s ' \\n' ' '"), " 1 a.c 1 b.c 1 c.c 2 main.c ");
}

TEST(a_patch_of_a_header_gets_a_full_build)
{
    make_repository();
    run_patched("sed -i.old s/100/50/ src/backend/level.h", "");
    assert_equal(scores(), "head|100 patched|50");
    assert_equal(sh("grep -c '^a.c' compiled"), "2\n");
}

TEST(each_layout_is_linked_in_another_order_and_run)
{
    make_repository();
    run_patched("sed -i.old s/100/50/ src/backend/level.h", "--layouts 4");
    assert_equal(scores(), "head|100 patched|50");
    assert_equal(sql("SELECT count(*) FROM runs"), "8");
    assert_equal(sh("grep -c '^a.c' compiled"), "2\n");
    g_assert_cmpint(g_ascii_strtoll(sh("grep ^100 seen | sort -u | wc -l"), NULL, 10), >=, 3);
    tool("run x.yaml --resume --rounds 8 --build-cache cache");
    assert_has(tool("report -e x"), "Layout alone moves score by roughly 0.0%");
}

/* Commits whose score depends on the layout. Only the last may differ: by LUCK in the first, and by
 * LOSS in all. */
static const char *bisect(int luck, int loss)
{
    sh("rm -rf repo && git init -q repo && cd repo && n=0 && for level in '0 0' '0 0' '%d %d'; do "
       "echo $level >level; "
       "echo $((n += 1)) >n; git add . && git -c user.name=t -c user.email=t@example.org commit "
       "-qm c; done",
       luck, loss);
    put("x.yaml",
        "metrics: {score: {better: higher}}\nbuild:\n  command: |\n    read -r luck loss <level; "
        "mkdir -p \"$prefix/bin\"\n"
        "    echo $((1000 + layout * 3 - loss - (layout == 1) * luck)) >\"$prefix/bin/score\"\n"
        "steps: [{value: score, command: cat \"$bindir/score\"}]\n");
    return tool(
        "bisect x.yaml --git repo --good HEAD~2 --bad HEAD --layouts 5 --build-cache cache");
}

TEST(a_bisection_does_not_blame_the_luck_of_one_link)
{
    assert_has(bisect(80, 0), "the commit is not confirmed");
    assert_has(bisect(0, 80), "this is not the luck of one link");
}

TEST(layouts_need_something_to_link)
{
    put("x.yaml", "steps: [{value: score, command: echo 1}]\n");
    assert_has(tool_fails(2, "run x.yaml --layouts 3"), "built from source");
}
