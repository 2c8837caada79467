/* An output replaces its own earlier self, and nothing else. */
#include "tests/support/support.h"

#define TABLE "variant,value\nhead,100ms\nhead,101ms\npatched,90ms\npatched,91ms\n"

TEST(no_output_replaces_another_file)
{
    static const char *const cases[][2] = {
        {"x.csv", "report -e x -o ."},           {"x.md", "report -e x -o ."},
        {"x.html", "report -e x -o ."},          {"nocfbot-x.tar.gz", "report -e x -o ."},
        {"x-runs-time.png", "report -e x -o ."}, {"x-history.md", "history -e x -o ."},
        {"c.gp", "plot -e x -o c.png"},          {"c.svg", "plot -e x -o c.svg"},
        {"e.csv", "export -e x -o e.csv"},       {"e.sh", "export -e x -o e.sh"},
        {"e.tgz", "export -e x -o e.tgz"},       {"i.yaml", "init read-only -o i.yaml"}};
    import_text(TABLE, "");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put(cases[i][0], TABLE);
        for (int attempt = 0; attempt < 2; attempt++)
            assert_has(tool_fails(2, "%s", cases[i][1]), "exists already");
        assert_equal(get(cases[i][0]), TABLE);
        sh("rm %s", cases[i][0]);
    }
}

TEST(a_report_replaces_neither_an_export_nor_the_bundle_that_it_is_about)
{
    import_text(TABLE, "");
    tool("export -e x -o x.csv");
    assert_has(tool_fails(2, "report -e x -o ."), "no table of verdicts");
    sh("set -e; rm x.csv; pgverdict export -e x -o nocfbot-x.tar.gz; rm pgverdict.db; pgverdict "
       "import "
       "*.gz");
    assert_has(tool_fails(2, "report -e x -o ."), "imported from it");
}

TEST(every_output_can_be_written_again)
{
    put("x.yaml", "variants: {head: {}, patched: {}}\nrounds: 2\nsteps: [{command: echo 1$round, "
                  "value: tps}]\n");
    tool("run x.yaml");
    put("empty", "");
    for (int pass = 0; pass < 3; pass++) {
        sh("set -e; pgverdict report -e x -o . %s; pgverdict history -e x -o .",
           pass ? "" : "--short");
        sh("set -e; pgverdict plot -e x -o c.png; rm c.gp; pgverdict plot -e x -o c.svg; rm c.gp");
        for (const char *const *file = WORDS("e.csv", "e.json", "e.tgz", "e.sh", "empty"); *file;
             file++)
            tool("export -e x -o %s", *file);
    }
    assert_equal(get("empty"), get("e.csv"));
}

TEST(two_experiments_share_no_file)
{
    const char *const *names = WORDS("a-b", "a b", "тест", "試験", "a-b-history");
    for (const char *const *name = names; *name; name++) {
        put("x.yaml", text_intern("name: %s\nvariants: {head: {}, patched: {}}\nrounds: 2\n"
                                  "steps: [{command: echo 1$round, value: tps}]\n",
                                  *name));
        sh("set -e; pgverdict run x.yaml; pgverdict report -e '%s' -o out >>written; pgverdict "
           "history -e "
           "'%s' -o out >>written",
           *name, *name);
    }
    assert_has(get("written"), "out/a-b-runs-tps.png");
    assert_equal(sh("sort written | uniq -d"), "");
    assert_equal(sh("ls pgverdict-runs | wc -l | tr -d ' '"), "5\n");
}

TEST(an_edited_mail_outlives_the_next_report)
{
    import_text("variant,tps\nhead,10\nhead,11\nfix,12\nfix,13\n", "");
    tool("report -e x -o out");
    tool("report -e x -o out --short");
    assert_lacks(sh("ls out"), "edited");
    sh("echo 'My own words.' >>out/x.md");
    assert_has(shell("pgverdict report -e x -o out").err, "kept as \"out/x.edited-1.md\"");
    assert_has(get("out/x.edited-1.md"), "My own words.");
    assert_lacks(get("out/x.md"), "My own words.");
}
