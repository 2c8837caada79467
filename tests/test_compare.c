#include "stats/shift.h"
#include "tests/support/support.h"

#define SWEEP "$SOURCE/sample-data/mails/distributed-writes.csv"
#define MATRIX "$SOURCE/sample-data/mails/conflict-logging.csv"

static void put_side(const char *format, const char *script, int clients, double tps)
{
    for (int run = 1; run <= 3; run++)
        put(text_intern(format, run), pgbench_summary(script, clients, tps + run));
}

static const char *field(const char *arguments, const char *path)
{
    return json_at(tool("compare %s --format json", arguments),
                   text_intern("comparisons.*.%s", path));
}

TEST(the_terminal_table)
{
    assert_golden("compare.txt", tool("compare " SWEEP));
}

TEST(files_and_database_agree)
{
    tool("import -e s " SWEEP);
    assert_equal(tool("compare -e s --format csv"), tool("compare " SWEEP " --format csv"));
}

TEST(variants_are_named_after_files_or_folders)
{
    put_side("flat/head_%d.log", "q.sql", 1, 1000);
    put_side("flat/fix-run%d.log", "q.sql", 1, 900);
    put_side("deep/v46/%d.log", "q.sql", 1, 1000);
    put_side("deep/v47/%d.log", "q.sql", 1, 900);
    assert_has(tool("compare flat"), "head: flat/head_1.log, flat/head_2.log and flat/head_3.log");
    assert_equal(field("flat/* --metric tps", "baseline.variant"), "head");
    for (const char *const *paths = WORDS("deep", "deep/*", "deep/*/*"); *paths; paths++)
        assert_equal(field(text_intern("%s --metric tps", *paths), "candidate.variant"), "v47");
    assert_equal(field("a=deep/v47 b=deep/v46 --metric tps", "verdict"), "improvement");
    assert_equal(field("deep --baseline v47 --metric tps", "verdict"), "improvement");
    g_assert_false(g_file_test("pgverdict.db", G_FILE_TEST_EXISTS));
}

TEST(folders_of_cases_are_not_pooled)
{
    put_side("1/head_%d.log", "q.sql", 1, 1000);
    put_side("1/fix_%d.log", "q.sql", 1, 900);
    put_side("5/head_%d.log", "q.sql", 1, 500);
    put_side("5/fix_%d.log", "q.sql", 1, 600);
    assert_equal(field(". --metric tps", "verdict"), "regression improvement");
    assert_equal(field("1 5 --metric tps", "verdict"), "regression improvement");
    assert_equal(field("1/head* 5/fix* --metric tps", "verdict"), "regression");
}

TEST(sides_that_differ_are_not_compared)
{
    put_side("head_%d.log", "q.sql", 8, 1000);
    put_side("fix_%d.log", "q.sql", 16, 900);
    const char *message = tool_fails(2, "compare *.log");
    assert_has(message, "clients is 8 for head, but 16 for fix");
    assert_has(message, "--ignore clients");
    assert_has(tool("compare *.log --ignore clients"), "regression");
    assert_lacks(tool("compare *.log --ignore clients"), "differ");
    const char *declared = "compare *.log --pattern '{variant}_{run}.log'";
    assert_has(tool("%s", declared), "The runs differ in clients");
    assert_has(tool("%s", declared), "invalid");
    assert_has(tool_fails(2, "%s --fail-on improvement", declared), "--ignore clients");
    assert_has(tool("%s --ignore clients", declared), "regression");
}

TEST(only_a_scripts_name_goes_with_the_variant)
{
    put_side("head_%d.log", "head.sql", 1, 1000);
    put_side("fix_%d.log", "fix.sql", 1, 900);
    assert_has(tool("compare *.log"), "different scripts (fix.sql for fix and head.sql for head)");
    put_side("head_%d.log", "<builtin: select only>", 1, 1000);
    put_side("fix_%d.log", "<builtin: simple update>", 1, 900);
    assert_has(tool_fails(2, "compare *.log"), "--ignore script");
}

TEST(a_case_without_a_side_is_mentioned)
{
    put("t.csv", "size,variant,status,value\n1,head,,1\n1,fix,,1\n2,head,,1\n2,fix,failed,\n");
    const char *text = tool("compare t.csv --metric tps");
    assert_has(text, "1 failed run is not counted");
    assert_has(text, "Not compared, since every run of fix failed: TPS with size=2");
    assert_has(text, "as head with size 1");
}

TEST(machines_are_kept_apart)
{
    put("t.csv", "machine,variant,value\na,head,1\na,fix,2\nb,head,10\nb,fix,20\n");
    assert_equal(field("t.csv", "machine"), "a b");
    assert_equal(field("t.csv --ignore machine", "baseline.n"), "2");
}

TEST(rounds_pair_only_within_one_table)
{
    sh("(echo round,value; for r in 1 2 3 4 5; do echo $r,10$r; done) >head.csv; sed 's/,1/,2/' "
       "head.csv >fix.csv;"
       "(sed 's/^/head,/; 1s/head/variant/' head.csv; sed '1d; s/^/fix,/' fix.csv) >both.csv");
    assert_equal(field("head.csv fix.csv", "paired"), "false");
    assert_equal(field("both.csv", "paired"), "true");
    sh("sed 1s/round/run/ both.csv >runs.csv");
    assert_equal(field("runs.csv", "paired"), "false");
}

TEST(where_does_not_change_q)
{
    assert_has(field(SWEEP, "q"), field(SWEEP " --where pairs=15 --where node=node2", "q"));
    assert_equal(
        field(SWEEP " --where pairs=1 --where pairs=30 --where node=node1", "labels.pairs"),
        "1 30");
}

TEST(along_labels)
{
    const char *by = MATRIX
        " --by track_commit_timestamp,detect_conflict --metric apply_time --where test=conflicts";
    assert_equal(field(by, "candidate.median"), "378390.5 153852.5 157010.5");
    assert_equal(
        field(text_intern("%s --baseline detect_conflict=on,track_commit_timestamp=on", by),
              "baseline.median"),
        "378390.5 378390.5 378390.5");
    assert_has(tool_fails(2, "compare " MATRIX), "use --by");
}

TEST(margin_confidence_and_exit_statuses)
{
    assert_equal(field(SWEEP " --where pairs=3 --margin 15", "verdict"),
                 "no-regression no-regression");
    assert_has(tool("compare " SWEEP " --confidence 99"), "99% interval");
    tool_fails(1, "compare " SWEEP " --fail-on regression");
    tool("compare " SWEEP " --where pairs=3 --fail-on regression,suspect");
    tool_fails(1, "compare " SWEEP " --where pairs=3 --fail-on inconclusive");
    assert_has(tool_fails(2, "compare " SWEEP " --fail-on regresion"),
               "Did you mean \"regression\"?");
    assert_has(tool_fails(2, "compare " SWEEP " --confidence 0.95"), "from 50");
}

TEST(secondary_metrics_are_shown_on_request)
{
    put_side("head_%d.log", "q.sql", 1, 1000);
    put_side("fix_%d.log", "q.sql", 1, 900);
    assert_lacks(tool("compare *.log"), "latency");
    assert_has(tool("compare *.log --all-metrics"), "latency, in ms");
    assert_has(field("*.log", "metric"), "latency");
}

TEST(warnings_reach_every_format)
{
    sh("printf '%%s\\n' 100 101 99 100 101 99 100 101 99 50 >fix; printf '%%s\\n' 100 101 99 "
       ">head");
    for (const char *const *format = WORDS("text", "markdown", "csv", "json"); *format; format++)
        assert_has(tool("compare head fix --metric tps --format %s", *format),
                   "(fix:10) is -50% from its median");
}

TEST(an_abort_in_a_separate_error_file_fails_its_run)
{
    put_side("head_%d.out", "q.sql", 1, 1000);
    put_side("fix_%d.out", "q.sql", 1, 900);
    put("fix_3.err",
        "pgbench: error: client 0 aborted in command 4\npgbench: error: Run was aborted\n");
    assert_equal(field(". --metric tps", "candidate.n"), "2");
}

TEST(series_of_files_in_a_variants_folder_are_not_pooled)
{
    put_side("head/pub_%d.log", "q.sql", 1, 1000);
    put_side("head/sub_%d.log", "q.sql", 1, 2000);
    put_side("fix/pub_%d.log", "q.sql", 1, 1100);
    put_side("fix/sub_%d.log", "q.sql", 1, 2100);
    assert_equal(field("head fix --metric tps", "labels.file"), "pub sub");
}

TEST(a_copy_under_another_run_number_counts_once)
{
    put_side("head_%d.log", "q.sql", 1, 1000);
    put_side("fix_%d.log", "q.sql", 1, 900);
    sh("cp fix_1.log fix_2.log");
    assert_has(shell("pgverdict compare *.log").err, "fix_2.log is a copy of fix_1.log");
    const char *with_copy = field("*.log --metric tps", "candidate.n");
    sh("rm fix_2.log");
    assert_equal(field("*.log --metric tps", "candidate.n"), with_copy);
}

TEST(the_effects_of_a_matrix)
{
    const char *by =
        "compare " MATRIX
        " --by track_commit_timestamp,detect_conflict --metric apply_time --where test=conflicts";
    assert_has(tool("%s", by),
               "(from 162 s to 378 s). Neither setting does so alone (-4.9% and -3.0%).");
    const char *json = tool("%s --format json", by);
    assert_equal(json_at(json, "effects.0.terms.2.low"), json_at(json, "comparisons.0.low"));
    /* By hand: the logarithms' means as both - first - second + neither, with the four variances
     * added. */
    double cells[4][2] = {{162579, 161075}, {154223, 153482}, {155276, 158745}, {371602, 385179}},
           sum = 0, variance = 0, spread = 0;
    for (int i = 0; i < 4; i++) {
        double own = pow(log(cells[i][0] / cells[i][1]) / 2, 2);
        sum += (i % 3 ? -1 : 1) * log(cells[i][0] * cells[i][1]) / 2;
        variance += own;
        spread += own * own;
    }
    assert_near(json_number_at(json, "effects.0.terms.3.estimate"), 100 * expm1(sum), 1e-8);
    assert_near(json_number_at(json, "effects.0.terms.3.high"),
                100 * expm1(sum + shift_half_width((Shift){.error = sqrt(variance),
                                                           .freedom = variance * variance / spread},
                                                   0.95)),
                1e-6);
}

TEST(each_of_many_sides_gets_its_own_runs)
{
    sh("awk 'BEGIN { print \"size,run,tps\"; for (run = 1; run <= 3; run++) for (i = 1; i <= 40; "
       "i++) "
       "print i \",\" run \",\" 100 * i + run }' >sizes.csv");
    const char *json = tool("compare sizes.csv --by size --format json");
    for (int i = 0; i < 39; i++) {
        assert_equal(json_at(json, text_intern("comparisons.%d.candidate.n", i)), "3");
        assert_near(
            g_ascii_strtod(json_at(json, text_intern("comparisons.%d.candidate.median", i)), NULL),
            100 * (i + 2) + 2, 0);
    }
}

/* A table of 3 clients by 2 protocols, in which the cases that meet CONDITION, in awk, lose half.
 */
static const char *compare_losing(const char *condition)
{
    sh("awk 'BEGIN { print \"clients,protocol,variant,metric,value\"; "
       "for (c = 1; c <= 3; c++) for (p = 1; p <= 2; p++) for (r = 1; r <= 6; r++) "
       "print c \",p\" p \",\" (r > 3 ? \"patched\" : \"head\") \",tps,\" "
       "(1000 * c + r %% 3) / (r > 3 && (%s) ? 2 : 1) }' >grid.csv",
       condition);
    return tool("compare grid.csv");
}

TEST(cases_are_named_by_a_label_only_if_it_picks_out_just_them)
{
    assert_has(compare_losing("p == 2"), "lower TPS than head in all 3 cases with protocol=p2.");
    assert_has(compare_losing("c == 1"), "lower TPS than head in both cases with clients=1.");
    assert_has(compare_losing("p == 2 && c < 3"),
               "than head with clients=1, protocol=p2; and with clients=2, protocol=p2.");
}
