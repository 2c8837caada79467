/* What is stored comes out whole and goes in again, at any size and with little memory. */
#include "base/draft.h"
#include "ingest/ingest.h"
#include "model/batches.h"
#include "model/interchange.h"
#include "model/run_cursor.h"
#include "store/store.h"
#include "tests/support/support.h"

static const char everything[] =
    "SELECT run_id, variant, labels, node, metric, value FROM results ORDER BY 1, 3, 4, 5";

static void print_json(const Results *results, const char *path)
{
    g_autoptr(FILE) out = fopen(path, "w");
    g_assert_true(interchange_print(out, results, NULL, NULL, NULL));
}

static gboolean take_batch(Results *results G_GNUC_UNUSED, gpointer saver, GError **error)
{
    return saver_add_batch(saver, error);
}

/* As `import -e e PATH`, in batches of a few runs. Returns how many came before the last, or -1. */
static int import_in_batches(const char *path, GError **error)
{
    g_autoptr(Results) results = results_new();
    results->is_in_transit = TRUE;
    g_autoptr(Store) store = store_open("pgverdict.db", STORE_CREATE, NULL);
    g_autoptr(Saver) saver = saver_new(store, results, REWRITE_REFUSE);
    Batches batches = {.take = take_batch, .data = saver, .most_bytes = 1000};
    results->batches = &batches;
    IngestOptions options = {.keeps_sources = TRUE, .place.experiment = text_intern_string("e")};
    g_autoptr(Store) other = store_is_database(path) ? store_open(path, STORE_MERGE, NULL) : NULL;
    gboolean is_read = other
                           ? store_load(other, "e", NULL, LOAD_CONTENTS, results, error)
                           : ingest_paths(results, &(IngestPath){.path = path}, 1, &options, error);
    return is_read && saver_commit(saver, NULL, error) ? (int)batches.runs_taken : -1;
}

/* Enough runs that the commands themselves store them in batches, and export them from a cursor. */
static void put_large_table(void)
{
    sh("awk 'BEGIN { print \"variant,query,value\"; for (i = 0; i < 260000; i++) "
       "print (i %% 2 ? \"patched\" : \"head\") \",q\" int(i / 1000) \",\" 100 + i %% 17 }' "
       ">large.csv");
}

static void store_table(int cases)
{
    sh("awk 'BEGIN { print \"variant,query,run,metric,value\"; for (i = 0; i < %d; i++) "
       "print (i %% 2 ? \"patched\" : \"head\") \",q\" int(i / 12) \",\" 1 + int(i / 4) %% 3 \",\" "
       "(i %% 4 < 2 ? \"tps\" : \"latency\") \",\" 100 + i %% 17 }' >table.csv",
       12 * cases);
    tool("import -e e@v1 table.csv");
}

TEST(a_cursor_fetches_runs_with_their_series_facts_and_sources)
{
    sh("cp \"$SOURCE/tests/fixtures/1.0.0/pgverdict.db\" .");
    Store *store = store_open("pgverdict.db", STORE_READ, NULL);
    g_autoptr(GPtrArray) names = store_experiments(store, NULL);
    g_autofree Address *addresses = g_new0(Address, names->len);
    g_autoptr(Results) held = results_new();
    g_autoptr(Results) fetched = results_new();
    LoadFlags flags = LOAD_SERIES | LOAD_ALL_REVISIONS;
    ARRAY_FOREACH(const char, name, names) {
        g_assert_true(store_load(store, name, NULL, flags, held, NULL));
        addresses[name_index].experiment = name;
    }
    g_assert_true(store_load_on_demand(store, addresses, names->len, flags, 0, fetched, NULL));
    g_assert_cmpuint(fetched->runs->len, ==, 0);
    print_json(held, "held.json");
    print_json(fetched, "fetched.json");
    assert_has(get("held.json"), "\"values\": [");
    assert_equal(sh("tr -d ' \\n' <fetched.json"), sh("tr -d ' \\n' <held.json"));
}

TEST(a_cursor_finds_facts_beyond_pages_that_have_none)
{
    store_table(100);
    sh("sqlite3 pgverdict.db \"INSERT INTO run_facts VALUES (599, '', 'parameters', 1)\"");
    g_autoptr(Results) results = results_new();
    g_assert_true(store_load_on_demand(store_open("pgverdict.db", STORE_READ, NULL),
                                       &(Address){.experiment = "e"}, 1, 0, 0, results, NULL));
    guint with_facts = 0;
    RUNS_FOREACH(run, results, RUNS_WITH_FACTS)
        with_facts += run_details(run)->facts != NULL;
    g_assert_cmpuint(with_facts, ==, 1);
}

TEST(damage_that_a_cursor_meets_fails_the_export)
{
    store_table(100);
    sh("sqlite3 pgverdict.db 'UPDATE figure SET metric_id = metric_id + 99 WHERE run_id = 500'");
    g_autoptr(Results) results = results_new();
    g_assert_true(store_load_on_demand(store_open("pgverdict.db", STORE_READ, NULL),
                                       &(Address){.experiment = "e"}, 1, 0, 0, results, NULL));
    g_autoptr(FILE) out = fopen("e.json", "w");
    g_autoptr(GError) error = NULL;
    g_assert_false(interchange_print(out, results, NULL, NULL, &error));
    assert_has(error->message, "is damaged");
}

TEST(every_kind_of_export_and_a_database_are_imported_in_batches)
{
    store_table(100);
    const char *figures = sql(everything), *verdicts = tool("compare -e e --format csv");
    tool("export -e e -o e.csv && pgverdict export -e e -o e.json && pgverdict export -e e -o "
         "e.tar.gz && cp pgverdict.db e.db");
    for (const char *const *path = WORDS("e.csv", "e.json", "e.tar.gz", "e.db"); *path; path++) {
        sh("rm pgverdict.db");
        g_assert_cmpint(import_in_batches(*path, NULL), >, 0);
        g_assert_cmpint(import_in_batches(*path, NULL), >, 0);
        assert_equal(sql(everything), figures);
        assert_equal(tool("compare -e e --format csv"), verdicts);
        assert_equal(sql("SELECT count(*) FROM source JOIN content USING (hash)"), "1");
        assert_has(tool("import %s", *path), "Added 0 runs");
    }
}

TEST(only_runs_that_join_strangers_are_noted_whichever_batch_has_the_others)
{
    put("t.csv", "variant,value\nhead,1\nhead,2\nhead,3\nhead,4\nhead,5\nhead,6\nhead,7\n");
    tool("import -e e@v1 t.csv --metric tps --db a.db && pgverdict export -e e --db a.db -o a.csv");
    tool("import -e e@v1 t.csv --metric tps --db b.db && pgverdict export -e e --db b.db -o b.csv");
    sh("(head -n 1 a.csv; tail -n 1 a.csv) | pgverdict import -");
    g_assert_cmpint(import_in_batches("a.csv", NULL), >, 0);
    assert_equal(sql("SELECT count(*) || ' ' || count(note) FROM run"), "7 0");
    g_assert_cmpint(import_in_batches("b.csv", NULL), >, 0);
    assert_equal(sql("SELECT count(*) || ' ' || count(note) FROM run"), "14 7");
}

TEST(rows_of_a_run_in_separate_batches_are_refused_and_not_lost)
{
    store_table(10);
    tool(
        "export -e e >e.csv; (head -n 1 e.csv; grep ,tps, e.csv; grep ,latency, e.csv) >apart.csv");
    sh("rm pgverdict.db");
    g_autoptr(GError) error = NULL;
    g_assert_cmpint(import_in_batches("apart.csv", &error), ==, -1);
    assert_has(error->message, "has more rows far above");
    assert_has(tool("import apart.csv"), "Added 60 runs");
    assert_equal(sql("SELECT count(*) FROM results"), "120");
}

TEST(a_plain_table_in_batches_is_stored_once_and_may_grow)
{
    const char *rows = "awk 'BEGIN { for (i = 0; i < 20; i++) print \"v\" int(i / 8) \",\" i }'";
    sh("(echo variant,value; %s) >t.csv", rows);
    g_assert_cmpint(import_in_batches("t.csv", NULL), >, 0);
    g_assert_cmpint(import_in_batches("t.csv", NULL), >, 0);
    assert_equal(sql("SELECT count(*) || ' ' || count(DISTINCT variant) FROM runs"), "20 3");
    sh("%s >>t.csv", rows);
    g_assert_cmpint(import_in_batches("t.csv", NULL), >, 0);
    assert_equal(sql("SELECT count(*) || ' ' || sum(value) FROM results"), "40 380.0");
    assert_has(tool("import -e e t.csv"), "Added 0 runs");
}

TEST(a_table_whose_later_rows_may_add_to_a_run_is_not_stored_in_batches)
{
    store_table(10);
    sh("rm pgverdict.db; (head -n 1 table.csv; grep ,tps, table.csv; grep ,latency, table.csv) "
       ">t.csv");
    g_assert_cmpint(import_in_batches("t.csv", NULL), ==, 0);
    assert_equal(sql("SELECT count(*) FROM runs"), "60");
}

TEST(a_fault_after_some_batches_stores_nothing)
{
    store_table(1);
    put_large_table();
    sh("echo head,q,1..5 >>large.csv; cp pgverdict.db before.db");
    assert_has(tool_fails(2, "import -e other large.csv"), "large.csv:260002: could not read");
    sh("cmp pgverdict.db before.db");
}

TEST(options_reach_every_batch_and_a_large_export_can_be_piped_into_its_own_database)
{
    put_large_table();
    assert_has(tool("import large.csv --dry-run --format csv"), ",130000,0,260,");
    tool("import -e e@v1 large.csv --metric score --better lower");
    assert_has(sh("pgverdict export -e e | pgverdict import -e copy@v2 --machine far -"),
               "Added 260000 runs to copy@v2");
    assert_equal(sql("SELECT count(*) FROM results WHERE experiment = 'copy' AND revision = 'v2' "
                     "AND machine = 'far' AND better = 'lower'"),
                 "260000");
    assert_has(tool("import pgverdict.db -e e"), "Added 0 runs");
}

TEST(runs_of_a_large_table_keep_their_own_figures_and_get_valid_ids)
{
    sh("awk 'BEGIN { print \"variant,value\"; for (i = 2; i <= 30008; i++) print \"head,\" i }' "
       ">t.csv");
    tool("import -e e t.csv --metric tps");
    assert_equal(sql("SELECT count(*) FROM results WHERE value = line"), "30007");
    assert_equal(sql("SELECT count(DISTINCT substr(uuid, 1, 8)) FROM run WHERE id > 10007"),
                 "20000");
    assert_equal(
        sh("sqlite3 pgverdict.db 'SELECT uuid FROM run' | "
           "grep -Ec '^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$'"),
        "30007\n");
}

TEST(a_dozen_databases_are_merged_all_or_not_at_all)
{
    sh("for i in $(seq 12); do printf 'variant,value\\nhead,%%s\\n' $i >$i.csv; "
       "pgverdict import -e e@v1 $i.csv --metric tps --db part$i.db || exit; done");
    store_table(1);
    sh("cp pgverdict.db before.db; head -c 8192 part1.db >cut.db");
    assert_has(tool_fails(2, "import part*.db cut.db"), "is damaged");
    sh("cmp pgverdict.db before.db");
    assert_has(tool("import part*.db"), "Added 12 runs");
}

TEST(a_decimal_comma_far_down_a_table_decides_its_first_rows)
{
    sh("awk 'BEGIN { print \"variant;value\"; for (i = 0; i < 110000; i++) print \"head;1,500\"; "
       "for (i = 0; i < 20000; i++) print \"patched;2,5\" }' >t.csv");
    tool("import -e e t.csv --metric tps");
    assert_equal(sql("SELECT max(value) FROM results"), "2.5");
    sh("printf 'head' >>t.csv");
    assert_has(tool_fails(2, "import -e f t.csv"), "t.csv:130002: the row is cut short");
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

TEST(a_query_takes_no_more_memory_as_json_than_as_text)
{
    if (!CAN_CAP_MEMORY) {
        g_test_skip("memory cannot be capped here");
        return;
    }
    store_table(5000);
    int limit = 60000;
    while (shell("ulimit -v %d; pgverdict sql 'SELECT * FROM results' >/dev/null", limit).status)
        limit += 10000;
    sh("ulimit -v %d; pgverdict sql 'SELECT * FROM results' --format json >e.json", limit);
    assert_equal(sh("grep -c '\"value\":' e.json"),
                 sh("pgverdict sql 'SELECT count(*) FROM results' --format csv | tail -n 1"));
}

TEST(verdicts_that_cannot_be_written_are_status_3)
{
    store_table(1);
    assert_has(tool_fails(3, "compare -e e --format json >/dev/full"), "No space left");
    assert_has(tool_fails(3, "compare -e e --format csv >/dev/full"), "No space left");
}
