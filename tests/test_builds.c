#include "tests/support/repository.h"
#include "tests/support/support.h"

static const char *scores(void)
{
    return sql("SELECT DISTINCT variant || '=' || CAST(value AS INTEGER) FROM results WHERE metric "
               "= 'score' AND "
               "revision = (SELECT max(revision) FROM results) ORDER BY 1");
}

static size_t builds(void)
{
    return strlen(get("built"));
}

/* v1-0001 takes the level from 100 to 90, and v1-0002 adds a bonus of 5. */
static const char *make_series(const char *more)
{
    repository_create(more);
    const char *base = repository_commit(100);
    repository_commit(90);
    sh("cd repo && echo 5 >bonus && git commit -qam Bonus && git format-patch -v1 --cover-letter "
       "-o .. %s && git reset -q --hard %s",
       base, base);
    return base;
}

TEST(a_series_is_built_and_named_in_the_report)
{
    const char *base = make_series("");
    const char *before = sh("find repo -type f -exec cksum {} + | sort");
    tool("run score.yaml --git repo --patch v1-*.patch --rounds 2");
    assert_equal(scores(), "head=100 patched=95");
    assert_equal(sh("find repo -type f -exec cksum {} + | sort"), before);
    const char *report = tool("report -e score");
    assert_has(report, text_intern("%.10s", base));
    const char *patch = get("v1-0002-Bonus.patch");
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, patch, -1);
    assert_has(report, text_intern("v1-0002-Bonus.patch (SHA-256 %.8s", digest));
    assert_lacks(report, "cover");
}

TEST(a_rerun_builds_nothing_and_any_change_builds_again)
{
    make_series("");
    const char *command = "run score.yaml --git repo --patch v1-0001-*.patch --rounds 1";
    tool("%s --dry-run", command);
    g_assert_false(g_file_test("builds", G_FILE_TEST_EXISTS));
    tool("%s --revision a", command);
    tool("%s --revision b", command);
    g_assert_cmpuint(builds(), ==, 2);
    sh("sed 's/^+90/+80/' v1-0001-*.patch >new && mv new v1-0001-*.patch");
    tool("%s --revision c", command);
    assert_equal(scores(), "head=100 patched=80");
    g_assert_cmpuint(builds(), ==, 3);
    sh("CFLAGS=-O3 pgverdict %s --revision d", command);
    g_assert_cmpuint(builds(), ==, 5);

    assert_equal(json_at(tool("builds --format json"), "builds.*.state"),
                 "built built built built built");
    sh("mkdir builds/mine");
    tool("builds --clear");
    assert_equal(json_at(tool("builds --format json"), "builds.*.state"), "");
    g_assert_true(g_file_test("builds/mine", G_FILE_TEST_IS_DIR));
}

TEST(variants_stack_their_patches)
{
    make_series("variants:\n  head: {git: repo}\n  one: {on_top_of: head, patches: [v1-0001*]}\n"
                "  two: {on_top_of: one, patches: [v1-0002*]}\n");
    tool("run score.yaml --rounds 1");
    assert_equal(scores(), "head=100 one=90 two=95");
}

TEST(the_command_line_stacks_and_leaves_out_unused_places)
{
    make_series("variants: {head: {}, patched: {}, optimised: {}}\n");
    tool("run score.yaml --rounds 1 --revision a --git repo --patch v1-0001* --patch "
         "'optimised=v1-0002*'");
    assert_equal(scores(), "head=100 optimised=95 patched=90");
    tool("run score.yaml --rounds 1 --revision b --git repo --patch v1-0001*");
    assert_equal(scores(), "head=100 patched=90");
}

TEST(plain_diffs_of_every_usual_form_apply)
{
    make_series("");
    put("unified", "--- level.orig\n+++ level\n@@ -1 +1 @@\n-100\n+70\n");
    put("context",
        "*** a/level\n--- b/level\n***************\n*** 1 ****\n! 100\n--- 1 ----\n! 60\n");
    put("crlf", "--- a/level\r\n+++ b/level\r\n@@ -1 +1 @@\r\n-100\r\n+50\r\n");
    tool("run score.yaml --rounds 1 --git repo --patch u=unified --patch c=context --patch w=crlf");
    assert_equal(scores(), "c=60 head=100 u=70 w=50");
}

TEST(a_bad_patch_or_build_stops_everything)
{
    make_series("");
    put("stale.diff", "--- a/level\n+++ b/level\n@@ -1 +1 @@\n-7\n+8\n");
    const char *message = tool_fails(3, "run score.yaml --git repo --patch stale.diff");
    assert_has(message, "stale.diff does not apply");
    assert_has(message, "level:1");
    g_assert_false(g_file_test("built", G_FILE_TEST_EXISTS));

    put("zero.diff", "--- a/level\n+++ b/level\n@@ -1 +1 @@\n-100\n+0\n");
    message = tool_fails(3, "run score.yaml --git repo --patch zero.diff");
    assert_has(message, "level:1: error: it is zero");
    assert_has(message, "build.log");
    g_assert_false(g_file_test("pgverdict.db", G_FILE_TEST_EXISTS));

    put("empty.diff", "Hi, the patch is attached.\n");
    assert_has(tool_fails(3, "run score.yaml --git repo --patch empty.diff"), "does not apply");
    assert_has(tool_fails(2, "run score.yaml --git repo --patch 'v9-*'"), "there is no patch");
    assert_has(tool_fails(2, "run score.yaml --git repo --ref nowhere"), "names no commit");
    assert_has(tool_fails(2, "run score.yaml --patch zero.diff"), "no repository");
}

TEST(a_resumed_revision_keeps_its_commit)
{
    make_series("");
    tool("run score.yaml --git repo --patch v1-0002* --rounds 1");
    repository_commit(500);
    tool("run score.yaml --resume --rounds 2");
    assert_equal(scores(), "head=100 patched=105");
    assert_equal(sql("SELECT count(*) FROM runs"), "4");
    sh("sed 's/^+5/+6/' v1-0002* >new && mv new v1-0002*");
    assert_has(tool_fails(2, "run score.yaml --resume --rounds 3"), "has changed");
}

TEST(configure_gets_the_same_optimised_flags_for_every_variant)
{
    make_series("");
    put("repo/configure", "#!/bin/sh\nshift; echo \"$*\" >>\"$BUILT\"\n");
    put("repo/Makefile", "all:\ninstall:\n");
    sh("chmod +x repo/configure");
    repository_commit(100);
    put("plain.yaml", "build: {options: [--with-lz4]}\nsteps: [{command: echo 1, value: one}]\n");
    tool("run plain.yaml --git repo --patch v1-0001* --rounds 1");
    assert_equal(sh("uniq -c built | awk '{print $1}'"), "2\n");
    assert_has(get("built"), "CFLAGS=-O2 --with-lz4");
    assert_lacks(get("built"), "cassert");
}

TEST(an_empty_patch_is_not_measured_as_harmless)
{
    make_series("");
    put("nothing.diff", "");
    assert_has(tool_fails(2, "run score.yaml --git repo --patch nothing.diff"), "is empty");
    put("cut.diff",
        "diff --git a/level b/level\nindex 29d6383..fa8f08c 100644\n--- a/level\n+++ b/level\n");
    assert_has(tool_fails(3, "run score.yaml --git repo --patch cut.diff"), "does not apply");
}

TEST(a_variants_name_holds_for_all_the_files_after_it)
{
    make_series("");
    tool("run score.yaml --rounds 1 --git repo --patch both=$(echo v1-0001*) v1-0002* --patch "
         "one=$(echo v1-0001*)");
    assert_equal(scores(), "both=95 head=100 one=90");
}

TEST(any_kind_of_checkout_is_built_or_explained)
{
    make_series("");
    repository_commit(70);
    sh("mkdir repo/sub && ln -s repo/sub link && git -C repo worktree add -qd '../a tree' && "
       "git -C repo config uploadpack.allowFilter true && git clone -q --depth 1 "
       "\"file://$PWD/repo\" shallow && git clone -q --filter=blob:none \"file://$PWD/repo\" "
       "partial");
    assert_has(tool_fails(2, "run score.yaml --git shallow --ref HEAD~"), "--unshallow");
    assert_has(tool_fails(3, "run score.yaml --git partial --ref HEAD~"), "partial clone");
    for (const char *const *name = WORDS("link", "a tree", "shallow"); *name; name++) {
        tool("builds --clear");
        tool("run score.yaml --rounds 1 --git '%s'", *name);
        assert_equal(scores(), "default=70");
    }
}

TEST(meson_builds_an_optimised_program)
{
    if (shell("meson --version && ninja --version").status != 0) {
        g_test_skip("meson is not installed");
        return;
    }
    repository_create("");
    put("repo/meson.build", "project('x', 'c')\nexecutable('score', 'x.c', install: true)\n");
    put("repo/meson_options.txt",
        "option('icu', type: 'feature')\noption('readline', type: 'feature')\n"
        "option('zlib', type: 'feature')\noption('cassert', type: 'boolean')\n");
    put("repo/x.c", "#include <stdio.h>\nint main(void) { printf(\"%d\", __OPTIMIZE__ * N); }\n");
    repository_commit(100);
    put("x.yaml", "build: {cflags: -DN=7}\nsteps: [{command: $bindir/score, value: score}]\n");
    tool("run x.yaml --git repo --rounds 1");
    assert_equal(scores(), "default=7");
}

TEST(a_bundle_says_how_to_repeat_a_revision_from_git)
{
    make_series("variants: {head: {}, patched: {}, optimised: {}}\n");
    tool("run score.yaml --git repo --patch v1-0002* --rounds 1 --revision a");
    tool("export -e score -o bundle.tar.gz");
    sh("mkdir there && tar xf bundle.tar.gz -C there --strip-components 1 && mv v1-* there && "
       "mv repo there/REPO && cd there && pgverdict import . && PGVERDICT_BUILD_CACHE=$PWD/own && "
       "eval \"$(sed -n '/pgverdict run/,/^$/p' README) --machine second\"");
    sh("cd there && mkdir bin && echo 7 >bin/score && pgverdict run experiment.yaml --resume "
       "--machine third --variant head=bin --variant patched=bin");
    assert_equal(tool("sql --db there/pgverdict.db --format csv \"SELECT sum(value) AS sum FROM "
                      "results WHERE metric = 'score'\""),
                 "sum\n424\n");
}

TEST(a_compressed_patch_is_the_patch_that_it_holds)
{
    make_series("");
    tool("run score.yaml --git repo --patch v1-*.patch --rounds 1 --revision a");
    sh("gzip v1-*.patch");
    tool("run score.yaml --git repo --patch v1-*.patch.gz --rounds 1 --revision b");
    assert_equal(scores(), "head=100 patched=95");
    g_assert_cmpuint(builds(), ==, 2);

    sh("head -c 100 v1-0001-*.gz >cut.patch.gz; tar czf series.tgz v1-*");
    assert_has(tool_fails(2, "run score.yaml --git repo --patch cut.patch.gz"), "cut short");
    assert_has(tool_fails(2, "run score.yaml --git repo --patch series.tgz"), "Unpack it");
}

static void build_with_default_hash(const char *of_repository, const char *of_user)
{
    g_setenv("GIT_DEFAULT_HASH", of_repository, TRUE);
    make_series("");
    g_unsetenv("GIT_DEFAULT_HASH");
    sh("GIT_DEFAULT_HASH=%s pgverdict run score.yaml --git repo --patch v1-*.patch --rounds 1",
       of_user);
    assert_equal(scores(), "head=100 patched=95");
}

TEST(a_sha1_repository_builds_where_sha256_is_the_default)
{
    build_with_default_hash("sha1", "sha256");
}

TEST(a_sha256_repository_builds_where_sha1_is_the_default)
{
    build_with_default_hash("sha256", "sha1");
}

TEST(an_edited_script_outside_the_tree_makes_a_new_build)
{
    repository_create("");
    repository_commit(100);
    sh("sed -i \"s|sh build|sh $PWD/mine.sh >>$PWD/log|\" score.yaml");
    for (int run = 0; run < 3; run++) {
        put("mine.sh", text_intern("echo %d >bonus; echo built; sh build\n", MIN(run, 1)));
        tool("run score.yaml --git repo --rounds 1");
    }
    assert_equal(sql("SELECT value FROM results ORDER BY 1"), "100 101 101");
    assert_equal(get("log"), "built\nbuilt\n");
}
