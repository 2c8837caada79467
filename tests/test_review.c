/* What a review decides before anything runs, how it chooses, and what its mail says. */
#include "analysis/workload_choice.h"
#include "model/reach.h"
#include "model/suite.h"
#include "plan/plan.h"
#include "plan/server_setup.h"
#include "tests/support/support.h"

#define SERVER_FILE "repo/src/backend/tcop/postgres.c"

static void create_repository(void)
{
    sh("mkdir -p repo/src/backend/tcop repo/doc && git -C repo init -q -b master");
    put(SERVER_FILE, "/* A remark. */\nconst char *text = \"/* no remark */\";\n");
    put("repo/doc/a.sgml", "Words.\n");
    sh("git -C repo add . && git -C repo -c user.name=A -c user.email=a@example.org commit -qm A");
}

static void make_patch(const char *edit, const char *file)
{
    sh("sed '%s' %s >edited && cp edited %s && git -C repo diff >p.patch && "
       "git -C repo checkout -q .",
       edit, file, file);
}

TEST(a_patch_without_code_is_answered_without_a_build)
{
    create_repository();
    make_patch("s/Words/Others/", "repo/doc/a.sgml");
    assert_has(tool("review p.patch --git repo --build-cache cache"), "changes no code");
    make_patch("s/A remark/Another/", SERVER_FILE);
    assert_equal(json_at(sh("cd repo && pgverdict review ../p.patch --format json"), "comparisons"),
                 "[]");
    assert_equal(sh("ls"), "edited\np.patch\nrepo\n");

    /* This tree cannot be built, which shows that it was tried. */
    make_patch("s/no remark/text/", SERVER_FILE);
    Outcome outcome = shell("pgverdict review p.patch --git repo --build-cache cache");
    g_assert_cmpint(outcome.status, !=, 0);
    assert_lacks(outcome.out, "changes no code");
}

TEST(each_patch_of_a_branch_is_reviewed_even_if_the_whole_changes_nothing)
{
    create_repository();
    sh("git -C repo checkout -qb topic");
    for (const char *const *edit = WORDS("s/no remark/other/", "s/other/no remark/"); *edit; edit++)
        sh("sed '%s' " SERVER_FILE " >edited && cp edited " SERVER_FILE " && "
           "git -C repo -c user.name=A -c user.email=a@example.org commit -qam B",
           *edit);
    const char *review = "review --git repo --branch topic --build-cache cache";
    assert_has(tool("%s", review), "changes no code");
    assert_has(tool_fails(3, "%s --each-patch", review), "Building head");
}

TEST(a_server_that_cannot_start_gets_an_answer_without_private_text)
{
    sh("mkdir repo && echo '#!/bin/sh' >repo/configure && chmod +x repo/configure");
    put("repo/GNUmakefile", "all:\ninstall:\n\tinstall -D program $(prefix)/bin/postgres\n"
                            "\tinstall program $(prefix)/bin/pgbench\n"
                            "\tinstall -m 644 program $(prefix)/bin/initdb\n");
    put("repo/program", "#!/bin/sh\necho 'postgres (PostgreSQL) 18.0'\n");
    create_repository();
    make_patch("s/18.0/18.1/", "repo/program");
    g_autofree char *home = g_get_current_dir();
    g_setenv("HOME", home, TRUE);
    Outcome answer = shell(
        "pgverdict review p.patch --git repo --build-cache cache --only basics --format markdown");
    g_assert_cmpint(answer.status, ==, 3);
    assert_has(answer.err, text_intern("could not run \"%s/cache/", home));
    const char *mail = tool("report -e review");
    for (const char *const *text = WORDS(answer.out, mail); *text; text++) {
        assert_has(*text, "left nothing to compare");
        assert_has(*text, "~/cache/");
        assert_lacks(*text, home);
    }
}

TEST(bad_input_gets_its_cause_before_a_build)
{
    create_repository();
    make_patch("s/text/other/", SERVER_FILE);
    const char *usual = "review p.patch --build-cache cache";
    assert_has(tool_fails(2, "review --git repo"), "review needs a patch");
    assert_has(tool_fails(2, "%s", usual), "Name a clone of PostgreSQL with --git");
    assert_has(tool_fails(2, "%s missing.patch --git repo", usual), "missing.patch");
    assert_has(tool_fails(2, "%s --git repo --only planer", usual), "Did you mean \"planner\"?");
    assert_has(tool_fails(2, "%s --git repo --scaffold repo", usual), "repo");
    sh("mkdir mine && echo 'SELECT 1' >mine/a.sql");
    assert_has(tool_fails(2, "%s --git repo --workloads mine", usual), "a.sql:1: the workload");
    sh("git -C repo rm -qr src && git -C repo -c user.name=A -c user.email=a@example.org "
       "commit -qm B");
    assert_has(tool_fails(2, "%s --git repo", usual), "does not hold PostgreSQL's source");
    g_assert_false(g_file_test("cache", G_FILE_TEST_EXISTS));
}

/* WORDS are triples: a scope, its lines of f() as in "1:500 2:3", and its seconds. */
static void add_trace(Results *results, const char *workload, const char *const *words)
{
    const Labels *reach = NULL, *seconds = NULL;
    for (; *words; words += 3) {
        reach = labels_with(reach, words[0], text_intern("a.c\tf\t%s", words[1]));
        seconds = labels_with(seconds, words[0], words[2]);
    }
    Revision *revision = array_at(results->revisions, 0);
    revision = revision ? revision : results_add_revision(results, "x", "1", "2027-01-01");
    Run *run = results_add_run(results, results_variant(results, revision, "patched"),
                               labels_with(NULL, LABEL_WORKLOAD, workload), (Origin){0});
    results_set_facts(results, run, "", FACTS_REACH, reach);
    results_set_facts(results, run, "", FACTS_REACH_SECONDS, seconds);
}

static const char *chosen(const Results *results, int room)
{
    g_autoptr(GPtrArray) names = workload_choice_rank(results->runs, room);
    g_autofree char *list = text_join(names, " ");
    return text_intern_string(list);
}

TEST(each_line_gets_its_best_workload_before_any_gets_many)
{
    g_autoptr(Results) results = results_new();
    add_trace(results, NULL,
              WORDS("timed", "1:99999 2:99999", "1",         /* which is no workload */
                    "workload a/slow", "1:20000", "1",       /* the most, but thinly */
                    "workload a/dense", "1:10000", "0.01",   /* */
                    "workload a/nearly", "1:9000", "0.01",   /* */
                    "workload a/rare", "1:5 2:1000", "0.01", /* the only one of line 2 */
                    "workload a/none", "", "0.01"));
    assert_equal(chosen(results, 10), "a/dense a/rare a/nearly a/slow");
    assert_equal(chosen(results, 2), "a/dense a/rare");

    /* An experiment is dear, so it is chosen for what no script does, if there is room. */
    add_trace(results, "b/recovery", WORDS("timed", "3:1000", "1"));
    assert_equal(chosen(results, 3 + EXPERIMENT_COST), "a/dense a/rare a/nearly b/recovery");
    assert_equal(chosen(results, 3), "a/dense a/rare a/nearly");
}

TEST(a_switch_gets_a_variant_like_the_patched_one)
{
    g_autoptr(json_t) given =
        json_pack("{ss s{s[s]} s{ss} s{ss}}", "git", "/repo", "patch", "", "/p.patch", "switches",
                  "enable_x", "on", "setting", "patched:work_mem", "1MB");
    g_autoptr(GPtrArray) files = text_array(WORDS("basics"));
    g_autoptr(Plan) plan = plan_load(files, &(PlanOptions){.given = given}, NULL);
    const PlanVariant *patched = plan->common->variants->pdata[1],
                      *twin = plan->common->variants->pdata[2];
    assert_equal(twin->name, "patched-enable_x-on");
    assert_equal(twin->patches->pdata[0], "/p.patch");
    assert_equal(labels_text(server_setup_given_settings(plan->common, twin)),
                 "enable_x=on, work_mem=1MB");
    assert_equal(labels_text(server_setup_given_settings(plan->common, patched)), "work_mem=1MB");
}
