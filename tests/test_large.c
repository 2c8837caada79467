/* What is stored comes out whole and goes in again, whatever its size and however memory runs out.
 */
#include "base/draft.h"
#include "ingest/ingest.h"
#include "model/interchange.h"
#include "model/shelf.h"
#include "store/store.h"
#include "tests/support/support.h"

static const char everything[] =
    "SELECT run_id, variant, labels, node, metric, value FROM results ORDER BY 1, 3, 4, 5";

static Results *shelving_results(void)
{
    Results *results = results_new();
    shelf_attach(results, 1000);
    return results;
}

static void print_json(const Results *results, const char *path)
{
    g_autoptr(FILE) out = fopen(path, "w");
    g_assert_true(interchange_print(out, results, NULL, NULL, NULL));
}

/* As `import PATH` into a new pgverdict.db, with next to no room for runs in memory. */
static gboolean import_by_shelf(const char *path, const char *machine, GError **error)
{
    sh("rm -f pgverdict.db");
    g_autoptr(Results) results = shelving_results();
    g_assert_true(ingest_paths(results, &(IngestPath){.path = path}, 1, &(IngestOptions){0}, NULL));
    g_assert_cmpuint(shelf_count(results), >, 0);
    if (machine)
        shelf_give_machine(results, machine);
    g_autoptr(Store) store = store_open("pgverdict.db", STORE_CREATE, NULL);
    return store_save(store, results, REWRITE_REFUSE, NULL, error);
}

static void store_table(int cases)
{
    sh("awk 'BEGIN { print \"variant,query,run,metric,value\"; for (i = 0; i < %d; i++) "
       "print (i %% 2 ? \"patched\" : \"head\") \",q\" int(i / 12) \",\" 1 + int(i / 4) %% 3 \",\" "
       "(i %% 4 < 2 ? \"tps\" : \"latency\") \",\" 100 + i %% 17 }' >table.csv",
       12 * cases);
    tool("import -e e@v1 table.csv");
}

TEST(runs_come_off_the_shelf_with_their_series_facts_and_sources)
{
    sh("cp \"$SOURCE/tests/fixtures/1.0.0/pgverdict.db\" .");
    g_autoptr(Store) store = store_open("pgverdict.db", STORE_READ, NULL);
    g_autoptr(GPtrArray) names = store_experiments(store, NULL);
    g_autoptr(Results) held = results_new();
    g_autoptr(Results) shelved = shelving_results();
    ARRAY_FOREACH(const char, name, names) {
        LoadFlags flags = LOAD_SERIES | LOAD_ALL_REVISIONS;
        g_assert_true(store_load(store, name, NULL, flags, held, NULL));
        g_assert_true(store_load(store, name, NULL, flags, shelved, NULL));
    }
    g_assert_cmpuint(shelf_count(shelved), >, 0);
    print_json(held, "held.json");
    print_json(shelved, "shelved.json");
    assert_has(get("held.json"), "\"values\": [");
    assert_equal(sh("tr -d ' \\n' <shelved.json"), sh("tr -d ' \\n' <held.json"));
}

TEST(every_kind_of_export_is_imported_through_the_shelf)
{
    store_table(40);
    const char *figures = sql(everything), *verdicts = tool("compare -e e --format csv");
    tool("export -e e -o e.csv && pgverdict export -e e -o e.json && pgverdict export -e e -o "
         "e.tar.gz");
    for (const char *const *path = WORDS("e.csv", "e.json", "e.tar.gz"); *path; path++) {
        g_assert_true(import_by_shelf(*path, NULL, NULL));
        assert_equal(sql(everything), figures);
        assert_equal(tool("compare -e e --format csv"), verdicts);
        assert_has(tool("import %s", *path), "Added 0 runs");
    }
    g_assert_true(import_by_shelf("e.json", "far", NULL));
    assert_equal(sql("SELECT DISTINCT machine FROM runs"), "far");
}

TEST(rows_of_a_run_that_the_shelf_keeps_apart_are_refused_and_not_lost)
{
    store_table(10);
    tool(
        "export -e e >e.csv; (head -n 1 e.csv; grep ,tps, e.csv; grep ,latency, e.csv) >apart.csv");
    g_autoptr(GError) error = NULL;
    g_assert_false(import_by_shelf("apart.csv", NULL, &error));
    assert_has(error->message, "has more rows far above");
    assert_has(tool("import apart.csv"), "Added 60 runs");
    assert_equal(sql("SELECT count(*) FROM results"), "120");
}

TEST(an_exported_table_is_read_in_pieces_that_end_inside_quotes)
{
    sh("awk 'BEGIN { print \"variant,query,value\"; for (i = 0; i < 3000; i++) { "
       "printf \"head,\\\"q%%d\", i; for (k = 0; k < 40; k++) printf \"\\nline, %%d\", k; "
       "print \"\\\",\" i + 1 } }' >table.csv");
    tool("import -e e table.csv --metric tps && pgverdict export -e e -o e.csv");
    const char *figures = sql(everything);
    g_assert_cmpuint(strlen(get("e.csv")), >, 2 << 20);
    tool("import e.csv --db again.db && mv again.db pgverdict.db");
    g_assert_true(sql(everything) == figures);
    assert_has(tool_fails(2, "import - <<END\n$(cat e.csv)\ne,\"open\nEND"),
               "-:123002: a double quote is never closed");
}

TEST(the_keys_of_an_export_may_be_in_any_order)
{
    sh("cp \"$SOURCE/tests/fixtures/1.0.0/bundle.tar.gz\" .");
    tool("import bundle.tar.gz");
    const char *name = sql("SELECT name FROM experiment"), *figures = sql(everything),
               *facts = sql("SELECT count(*) FROM run_facts WHERE kind != 'origin'");
    g_autoptr(json_t) document = json_loads(tool("export -e %s --format json", name), 0, NULL);
    json_dump_file(document, "sorted.json", JSON_SORT_KEYS | JSON_COMPACT);
    tool("import sorted.json --db again.db && mv again.db pgverdict.db");
    assert_equal(sql(everything), figures);
    assert_equal(sql("SELECT count(*) FROM run_facts WHERE kind != 'origin'"), facts);
}

TEST(an_export_that_is_cut_short_anywhere_is_refused)
{
    store_table(1);
    const char *whole = tool("export -e e --format json");
    for (const char *end = strchr(whole + 30, '\n'); end[1]; end = strchr(end + 1, '\n')) {
        put("cut.json", text_intern_span(whole, end - whole));
        assert_has(tool_fails(2, "import cut.json --db again.db"), "this is not valid JSON");
    }
}

TEST(a_run_is_still_named_by_its_first_file_after_two_exports)
{
    put("times.csv", "variant,value\nhead,1\nhead,2\n");
    tool("import -e e times.csv --metric tps && pgverdict export -e e -o e.tar.gz");
    tool("import e.tar.gz --db again.db");
    assert_equal(
        json_at(tool("export -e e --format json --db again.db"), "revisions.0.runs.1.title"),
        "times.csv:3");
}

TEST(a_failed_write_is_status_3_and_leaves_no_file)
{
    store_table(300);
    for (const char *const *path = WORDS("out.csv", "out.json", "out.tar.gz"); *path; path++) {
        Outcome outcome = shell("ulimit -f 20; pgverdict export -e e -o %s", *path);
        g_assert_cmpint(outcome.status, ==, 3);
        assert_has(outcome.err, "File too large");
        assert_lacks(sh("ls"), "out.");
    }
    assert_has(tool_fails(3, "export -e e --format json >/dev/full"), "No space left");
}

TEST(running_out_of_memory_is_status_3_and_leaves_no_file_that_looks_whole)
{
    if (!CAN_CAP_MEMORY) {
        g_test_skip("memory cannot be capped here");
        return;
    }
    store_table(3000);
    const char *whole = tool("export -e e --format json");
    int least = 20000, failures = 0;
    while (shell("ulimit -v %d; pgverdict list", least).status != 0)
        least += 2000;
    for (int limit = least;; limit += 500, failures++) {
        Outcome outcome = shell("ulimit -v %d; pgverdict export -e e -o out.json", limit);
        if (outcome.status == 0)
            break;
        g_assert_cmpint(outcome.status, ==, 3);
        assert_has(outcome.err, "memory");
        g_assert_false(g_file_test("out.json", G_FILE_TEST_EXISTS));
    }
    g_assert_cmpint(failures, >, 0);
    g_assert_true(get("out.json") == whole);
}

TEST(verdicts_take_no_more_memory_as_json_or_csv_than_as_text)
{
    if (!CAN_CAP_MEMORY) {
        g_test_skip("memory cannot be capped here");
        return;
    }
    store_table(20000);
    int limit = 60000;
    while (shell("ulimit -v %d; pgverdict compare -e e >/dev/null", limit).status != 0)
        limit += 10000;
    sh("ulimit -v %d; pgverdict compare -e e --format json >e.json", limit);
    sh("ulimit -v %d; pgverdict compare -e e --format csv >e.csv", limit);
    assert_equal(sh("grep -c '\"verdict\":' e.json"), "40000\n");
    assert_equal(sh("grep -c patched e.csv"), "40000\n");
}

TEST(verdicts_that_cannot_be_written_are_status_3)
{
    store_table(1);
    assert_has(tool_fails(3, "compare -e e --format json >/dev/full"), "No space left");
    assert_has(tool_fails(3, "compare -e e --format csv >/dev/full"), "No space left");
}
