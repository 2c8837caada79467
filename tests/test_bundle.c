#include "tests/support/support.h"

static void assert_same_elsewhere(const char *file)
{
    sh("rm -f other.db");
    tool("import --db other.db %s", file);
    assert_has(tool("import --db other.db %s", file), "Added 0 runs");
    for (const char *const *command =
             WORDS("compare -e x --format json",
                   "sql --format csv 'SELECT * FROM results ORDER BY run_id, node, metric'");
         *command; command++)
        assert_equal(tool("%s --db other.db", *command), tool("%s", *command));
}

TEST(every_form_comes_back_whole)
{
    import_text("case,variant,round,status,metric,value\n=1,z,1,ok,tps,10.123\n=1,a,1,ok,tps,12\n="
                "1,a,2,ok,tps,13\n=1,z,2,ok,tps,11\n\"a\nb\",z,1,failed,,\ntotal,a,,ok,time,3ms\n",
                "--label 'pad= x '");
    for (const char *const *file = WORDS("x.csv", "x.json", "x.tar.gz"); *file; file++) {
        tool("export -e x -o %s", *file);
        assert_same_elsewhere(*file);
    }
    sh("tar xf x.tar.gz && cp pgverdict.db before.db");
    assert_same_elsewhere("nocfbot-x");
    assert_same_elsewhere("pgverdict.db");
    sh("cmp pgverdict.db before.db");
    tool("compare x.tar.gz");
}

TEST(unknown_machines_are_not_pooled_silently)
{
    import_text("variant,metric,value\nhead,tps,1\nhead,tps,2\nfix,tps,3\nfix,tps,4\n", "");
    put("b.csv", "variant,metric,value\nhead,tps,5\nhead,tps,6\nfix,tps,7\nfix,tps,8\n");
    tool("import -e x --db b.db b.csv");
    tool("import --db m.db -e x@r pgverdict.db b.db");
    assert_has(tool("compare --db m.db -e x --format json"), "different machines");
    tool("import --machine other b.db");
    assert_lacks(tool("compare -e x --format json"), "different machines");
}

TEST(a_reviewer_repeats_it)
{
    put("score.sh", "echo 5\n");
    put("x.yaml", "name: x\nvariants: {head: {}, fix: {}}\nvars: {n: 1}\nsteps:\n  - {command: sh "
                  "score.sh, value: score}\n");
    tool("run x.yaml --revision r --set n=2 --machine author");
    tool("export -e x -o x.tar.gz");
    assert_same_elsewhere("x.tar.gz");
    assert_same_elsewhere("pgverdict.db");
    assert_has(sh("tar xf x.tar.gz && cat nocfbot-x/README"), "n=2");
    sh("cd nocfbot-x && pgverdict import . && pgverdict run experiment.yaml --resume --revision r");
    assert_has(tool("import nocfbot-x/pgverdict.db"), "Added 6 runs");
    tool_fails(2, "run x.yaml --resume --set n=3");
}

TEST(private_labels_stay_distinct)
{
    import_text(
        "host,dir,variant,value\ndb1.corp,/home/ann/x,head,1\ndb2.corp,/home/ann/x,head,2\n", "");
    tool("export -e x -o x.tar.gz");
    const char *text = sh("tar xOf x.tar.gz");
    assert_lacks(text, ".corp");
    assert_lacks(text, "/home/ann");
    assert_has(text, "hidden-2");
}

/* Every secret here is made up. */
static const char *all_that_is_posted(const char *folder)
{
    return sh("cd %s && ls && cat *.md *.html && for f in *.tar.gz; do test ! -f $f || "
              "{ tar tf $f && tar xOf $f; }; done",
              folder);
}

TEST(no_file_is_named_after_a_secret)
{
    put("a.csv", "token,variant,metric,value\n");
    sh("for run in head,1 head,2 fix,3 fix,4; do "
       "echo \"Zebra+Quilt7Marsh9,${run%%,*},tps Zebra+Quilt7Marsh9,${run#*,}\"; done >>a.csv");
    put("b.csv", "variant,value\nhead,1\nfix,2\n");
    tool("import -e 'x Zebra+Quilt7Marsh9' --better higher a.csv");
    tool("import -e 'y Zebra+Quilt7Marsh9' --better higher b.csv");
    tool("report -e 'x Zebra+Quilt7Marsh9' -o one");
    tool("report -e 'y Zebra+Quilt7Marsh9' -e 'x Zebra+Quilt7Marsh9' -o both");
    tool("history -e 'x Zebra+Quilt7Marsh9' -o history");
    assert_has(sh("ls one/x-hidden-*-chart-1.gp"), ".gp");
    for (const char *const *folder = WORDS("one", "both", "history"); *folder; folder++)
        assert_lacks(all_that_is_posted(*folder), "Zebra");
}

TEST(experiments_that_differ_only_in_a_secret_share_no_file)
{
    for (const char *const *secret = WORDS("Zebra7Quilt", "Marsh9Otter"); *secret; secret++) {
        put("a.csv", text_intern("token,variant,value\n%s,head,1\n%s,fix,2\n", *secret, *secret));
        tool("import -e x-%s a.csv", *secret);
        tool("report -e x-%s -o out", *secret);
    }
    assert_has(sh("ls out/x-hidden-*.md | wc -l"), "2");
}

TEST(no_hash_of_a_private_name_is_posted)
{
    const char *name = "x Zebra+Quilt7Marsh9";
    put("x.yaml", text_intern("name: %s\nvariants: {head: {}, fix: {}}\nrounds: 1\n"
                              "vars: {token: Zebra+Quilt7Marsh9}\n"
                              "steps: [{command: echo 5, value: score}]\n",
                              name));
    tool("run x.yaml");
    tool("report -e '%s' -o out", name);
    tool("history -e '%s' -o out", name);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    assert_has(sh("ls pgverdict-runs"), text_intern("%.8s", hash));
    assert_lacks(all_that_is_posted("out"), text_intern("%.8s", hash));
}

TEST(no_hash_of_a_long_private_statement_is_posted)
{
    const char *log =
        text_intern("db=# SELECT dblink('password=Zebra7Quilt', 'SELECT %0200d');\n", 1);
    put("a.log", text_intern("%sTime: 5.0 ms\n", log));
    put("b.log", text_intern("%sTime: 6.0 ms\n", log));
    tool("import -e x head=a.log fix=b.log");
    const char *hash =
        strstr(sql("SELECT json_extract(labels, '$.statement') FROM results LIMIT 1"), "... ");
    g_assert_nonnull(hash);
    tool("report -e x -o out");
    assert_lacks(all_that_is_posted("out"), hash + strlen("... "));
}

TEST(the_folder_of_a_run_does_not_spell_a_secret_in_the_bundle)
{
    put("x.yaml",
        "name: x\nvariants: {head: {}, fix: {}}\nrounds: 1\ncases:\n"
        "  token: ['Zebra@Quilt!7', 'Marsh9Otter9Marsh9Otter9Marsh9Otter9Marsh9Otter9X']\n"
        "steps:\n  - {command: echo 5, value: score}\n");
    tool("run x.yaml");
    tool("report -e x -o out");
    const char *posted = all_that_is_posted("out");
    assert_has(posted, "-head-hidden");
    assert_lacks(posted, "Zebra");
    assert_lacks(posted, "Marsh");
}

static void run_with_private_text(void)
{
    put("score.sh", "PGPASSWORD=MadeUpWord1\necho $1$round\n");
    put("x.yaml", "name: x\ndescription: With password=MadeUpWord1\nvariants: {head: {}, fix: {}}\n"
                  "rounds: 2\ncases: {host: [a.example.org]}\nvars: {api_key: none}\n"
                  "steps:\n  - {command: sh score.sh 5, value: score}\n");
    tool("run x.yaml --revision r --set api_key=MadeUpWord2");
    sh("for file in x.tar.gz x.csv x.json; do pgverdict export -e x -o $file || exit; done");
}

TEST(an_original_and_its_copy_merge_alike_in_either_order)
{
    run_with_private_text();
    for (const char *const *original = WORDS("pgverdict.db", "pgverdict-runs", "x.json"); *original;
         original++) {
        sh("rm -f *-first.db alone.db");
        tool("import --db alone.db %s", *original);
        tool("import --db copy-first.db x.tar.gz");
        assert_has(tool("import --db copy-first.db %s", *original), "Added 0 runs");
        tool("import --db original-first.db %s", *original);
        tool("import --db original-first.db x.tar.gz");
        tool("import --db both-first.db x.tar.gz %s", *original);
        const char *wanted = tool("export -e x --format json --db alone.db");
        assert_has(wanted, "MadeUpWord2");
        for (const char *const *db = WORDS("copy", "original", "both"); *db; db++) {
            g_autoptr(json_t) expected = json_loads(wanted, 0, NULL),
                              found = json_loads(
                                  tool("export -e x --format json --db %s-first.db", *db), 0, NULL);
            g_assert_true(json_equal(found, expected));
        }
    }
}

TEST(an_original_adds_the_series_that_a_csv_lacks_and_keeps_an_exclusion)
{
    import_text(text_intern("progress: 1.0 s, 90.0 tps, lat 1.0 ms stddev 0.1\n%s",
                            pgbench_summary("a.sql", 1, 100)),
                "");
    sh("mv pgverdict.db original.db && pgverdict export --db original.db -e x -o x.csv");
    tool("import x.csv");
    tool("exclude -e x %s --reason backup", sql("SELECT run_id FROM runs"));
    assert_equal(sql("SELECT count(*) FROM series"), "0");
    tool("import original.db");
    assert_equal(sql("SELECT value FROM series WHERE metric = 'tps'"), "90");
    assert_equal(sql("SELECT reason FROM runs"), "backup");
}
