/* What each release wrote, in tests/fixtures, must open whole in this program. */
#include "base/array.h"
#include "base/file.h"
#include "tests/support/support.h"

enum { FIRST_WITH_PLANS = 3 }; /* the format that has jobs, builds and instruments */

/* Calls CHECK in a copy of each release whose database has a format from OLDEST to NEWEST. */
static void for_formats(int oldest, int newest, void (*check)(void))
{
    const char *fixtures = text_intern("%s/tests/fixtures", g_getenv("SOURCE"));
    g_autoptr(GPtrArray) names = file_list(fixtures, NULL);
    guint releases = 0;
    ARRAY_FOREACH(const char, name, names) {
        if (!g_ascii_isdigit(*name))
            continue;
        sh("rm -rf ./*; cp -R '%s/%s/.' .", fixtures, name);
        gint64 format = g_ascii_strtoll(sql("PRAGMA user_version"), NULL, 10);
        if (format >= oldest && format <= newest) {
            check();
            releases++;
        }
    }
    if (releases == 0 && oldest >= FIRST_WITH_PLANS)
        g_test_skip("no release of this format is recorded");
    else
        g_assert_cmpuint(releases, >, 0);
}

static void for_each_release(void (*check)(void))
{
    for_formats(1, G_MAXINT, check);
}

static gboolean is_recorded(const char *file)
{
    return g_file_test(file, G_FILE_TEST_EXISTS);
}

/* Only the views and columns that the release had, since a later one may add more. */
static void assert_views_hold(const char *database, const char *experiment)
{
    sh("grep -q '^%s,' results.csv && grep -q '^%s,' runs.csv", experiment, experiment);
    for (const char *const *view = WORDS("results", "runs", "series", "settings", "medians"); *view;
         view++)
        if (is_recorded(text_intern("%s.csv", *view)))
            assert_equal(sh("pgverdict sql \"SELECT $(head -n 1 %s.csv) FROM %s\" --db %s "
                            "--format csv >now.csv; grep '^%s,' now.csv | sort",
                            *view, *view, database, experiment),
                         sh("grep '^%s,' %s.csv | sort", experiment, *view));
}

/* Every experiment that the release ran, as opposed to imported. */
static void assert_runs_hold(const char *database)
{
    g_autoptr(GPtrArray) experiments = file_list("pgverdict-runs", NULL);
    g_assert_cmpuint(experiments->len, >, 0);
    ARRAY_FOREACH(const char, experiment, experiments)
        if (*experiment != '.')
            assert_views_hold(database, experiment);
}

static void check_database(void)
{
    sh("grep -q '^inserts,' series.csv");
    assert_runs_hold("pgverdict.db");
    put("more.csv", "variant,tps\nhead,1\n");
    tool("import -e more more.csv");
    assert_runs_hold("pgverdict.db");
    assert_views_hold("pgverdict.db", "logs");
    assert_has(tool("report -e inserts"), "Both variants are one build.");
    assert_has(tool("report -e logs"), "a backup was running");
    assert_has(tool("show -e logs --source logs/base_1.log"), "tps = ");
}

TEST(databases_open_whole)
{
    for_each_release(check_database);
}

static void check_run_folder(void)
{
    tool("import --db new.db pgverdict-runs");
    assert_runs_hold("new.db");
    assert_has(tool("import pgverdict-runs"), "Added 0 runs");
}

TEST(run_folders_open_whole)
{
    for_each_release(check_run_folder);
}

static void check_bundle(void)
{
    tool("import --db new.db bundle.tar.gz");
    assert_views_hold("new.db", "inserts");
    assert_has(tool("import bundle.tar.gz"), "Added 0 runs");
}

TEST(bundles_open_whole)
{
    for_each_release(check_bundle);
}

static void check_interface(void)
{
    sh("sh \"$SOURCE/tests/fixtures/interface.sh\" >names.txt");
    if (is_recorded("script.sh"))
        sh("sh script.sh >>names.txt");
    sh("sort -u names.txt >now.txt");
    assert_equal(sh("sort -u interface.txt >then.txt; test -s then.txt; comm -23 then.txt now.txt"),
                 "");
}

TEST(no_option_key_or_column_has_gone)
{
    for_each_release(check_interface);
}

static void check_plan(void)
{
    for (const char *const *source = WORDS("pgverdict.db", "pgverdict-runs", "bundle.tar.gz");
         *source; source++) {
        sh("rm -f new.db; pgverdict import --db new.db %s", *source);
        assert_equal(sh("pgverdict sql --db new.db --format csv \"SELECT count(*) FROM file JOIN "
                        "revision ON revision.id = revision_id JOIN experiment ON experiment.id = "
                        "experiment_id WHERE is_experiment AND experiment.name = 'inserts'\" | "
                        "tail -n 1"),
                     "1\n");
        assert_has(tool_fails(2, "run experiment.yaml --revision v1 --resume --db new.db"),
                   "an earlier release measured its runs another way");
    }
    assert_has(tool_fails(2, "run experiment.yaml --revision v1 --resume"), "leave out --resume");
    tool("export -e inserts -o again.tar.gz");
    assert_equal(sh("tar -xzOf again.tar.gz nocfbot-inserts/experiment.yaml"),
                 get("experiment.yaml"));
    assert_lacks(sh("tar -xzOf again.tar.gz nocfbot-inserts/README"), "experiment.yaml --resume");
}

TEST(a_revision_keeps_its_files_but_does_not_resume)
{
    for_formats(1, FIRST_WITH_PLANS - 1, check_plan);
}

static void check_resuming(void)
{
    const char *rounds = "SELECT labels ->> 'size', count(*) FROM runs WHERE status = 'ok' AND "
                         "experiment = 'scores' GROUP BY 1 ORDER BY 1";
    for (int is_imported = 0; is_imported < 2; is_imported++) {
        if (is_imported)
            sh("rm -r pgverdict.db* pgverdict-runs; pgverdict import recorded-runs");
        else
            sh("cp -R pgverdict-runs recorded-runs");
        tool("run scores.yaml --resume --machine example");
        assert_equal(sql(rounds), "1|4 3|6");
        tool("run scores.yaml --resume --machine example --add-rounds 1");
        assert_equal(sql(rounds), "1|6 3|8");
        /* This compares each job with the stored one, and needs no server like the first. */
        tool("run experiment.yaml --resume --dry-run --machine elsewhere");
    }
}

TEST(a_revision_with_a_plan_resumes)
{
    for_formats(FIRST_WITH_PLANS, G_MAXINT, check_resuming);
}

static void assert_as_reviewed(const char *json, const char *path)
{
    g_assert_cmpstr(json_at(json, path), !=, "");
    assert_equal(json_at(json, path), json_at(get("review.json"), path));
}

static void check_review(void)
{
    tool("import --db folders.db pgverdict-runs");
    tool("import --db bundle.db review.tar.gz");
    assert_views_hold("bundle.db", "review");
    for (const char *const *database = WORDS("pgverdict.db", "folders.db", "bundle.db"); *database;
         database++) {
        const char *json = tool("compare -e review --format json --db %s", *database);
        for (const char *const *path =
                 WORDS("comparisons.*.reached", "comparisons.*.candidate.median",
                       "changed_lines.*.function", "changed_lines.*.executions.*.count");
             *path; path++)
            assert_as_reviewed(json, *path);
        /* A search of the regression tests is no run, and so has no folder. */
        if (!text_equal(*database, "folders.db"))
            assert_as_reviewed(json, "regression_tests.reach.tests_run");
        const char *mail = tool("report -e review --db %s", *database);
        assert_has(mail, "text_reverse");
        assert_has(mail, "SELECT count(reverse(i::text))");
    }
}

TEST(a_review_keeps_its_reach_its_counts_and_its_workloads)
{
    for_formats(FIRST_WITH_PLANS, G_MAXINT, check_review);
}

static void check_accepted_step(void)
{
    assert_views_hold("pgverdict.db", "nightly");
    assert_has(tool("history -e nightly --fail-on-steps"), "checksums are on");
}

TEST(a_step_stays_accepted)
{
    for_formats(FIRST_WITH_PLANS, G_MAXINT, check_accepted_step);
}

static void assert_profiles_hold(const char *database)
{
    assert_views_hold(database, "profiled");
    assert_equal(sh("pgverdict sql --db %s --format csv \"SELECT instrument, exclusion IS NULL, "
                    "count(*) FROM run WHERE instrument IS NOT NULL GROUP BY 1, 2\" | tail -n +2",
                    database),
                 "perf,1,2\n");
}

TEST(the_profiles_of_1_1_0_become_runs_under_an_instrument)
{
    sh("cp -R \"$SOURCE/tests/fixtures/1.1.0/.\" .");
    assert_profiles_hold("pgverdict.db");
    const char *profile = tool("profile -e profiled");
    tool("export -e profiled -o new.tar.gz");
    tool("export -e profiled -o new.json");
    assert_equal(sh("grep -c '\"exclusion\": \"profiled\"' new.json"), "2\n");
    /* The same document as 1.1.0 wrote it. */
    sh("sed 's/\"instrument\"/\"unknown\"/' new.json >old.json; ! cmp -s old.json new.json");
    for (const char *const *source = WORDS("pgverdict-runs", "old.json", "new.json", "new.tar.gz");
         *source; source++) {
        sh("rm -f new.db; pgverdict import --db new.db %s", *source);
        assert_profiles_hold("new.db");
        assert_equal(tool("profile -e profiled --db new.db"), profile);
    }
}

TEST(an_earlier_revision_keeps_its_options_when_it_is_written_to)
{
    sh("cp \"$SOURCE/tests/fixtures/1.1.0/pgverdict.db\" .; chmod u+w pgverdict.db");
    sql("UPDATE revision SET facts = json_set(facts, '$.patch_options', '=/a.patch')");
    tool("describe -e inserts --title Again");
    const char *json = tool("export -e inserts --format json");
    assert_equal(json_at(json, "revisions.0.options.set.seconds"), "2");
    assert_has(json, "/a.patch");
    assert_lacks(strstr(json, "/a.patch") + 1, "/a.patch");
}
