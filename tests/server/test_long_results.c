/* Results whose rows are read past libpq. */
#include "tests/support/servers.h"
#include "tests/support/support.h"

/* Runs QUERIES in that order, and returns their file of results. */
static const char *run_queries(const char *setup, const char *const *queries)
{
    put("setup.sql", setup);
    for (int i = 0; queries[i]; i++)
        put(text_intern("q%d.sql", i), queries[i]);
    put("x.yaml", "rounds: 1\nnodes: {db: {}}\nsetup: [{sql: {file: setup.sql}}]\n"
                  "steps: [{queries: {files: q*.sql, repeat: 2}}]\n");
    tool("run x.yaml");
    return sh("cat pgverdict-runs/x/*/*/queries-db.json");
}

/* Stored revisions have hashes that were made from libpq's rows, as these were. */
TEST(a_long_result_has_the_hashes_that_it_always_had)
{
    const char *results = run_queries(
        "SELECT 1;",
        WORDS("SELECT 'É' || i / 3 AS \"Key\", i, nullif(i % 3, 0), '', i / -7::float8, "
              "(i / 9.0)::float4, i * 1e300::float8, i::oid, repeat('x', (i % 5000 = 0)::int * "
              "300000) "
              "FROM generate_series(1, 20000) i ORDER BY \"Key\""));
    assert_equal(json_at(results, "queries.0.rows"), "20000");
    assert_equal(json_at(results, "queries.0.result"), "cc7d2629bb44fbc8b8394f7204f896ef");
    assert_equal(json_at(results, "queries.0.order"), "dfdc988f07189df2");
}

TEST(errors_warnings_and_writes_are_seen_among_many_rows)
{
    const char *results = run_queries(
        "CREATE TABLE t (n int); CREATE FUNCTION grumble(n int) RETURNS int LANGUAGE plpgsql AS "
        "$$BEGIN IF n = 3000 THEN RAISE NOTICE 'aside'; RAISE WARNING 'half way'; END IF; "
        "RETURN n; END$$;",
        WORDS("SELECT 1 / (i - 3000) FROM generate_series(1, 6000) i",
              "SELECT grumble(i) FROM generate_series(1, 6000) i",
              "INSERT INTO t SELECT generate_series(1, 5000) RETURNING n",
              "SELECT FROM generate_series(1, 4000)"));
    assert_has(json_at(results, "queries.0.error"), "division by zero");
    assert_equal(json_at(results, "queries.1.rows"), "6000");
    assert_has(notes(), "The server warned in q1.sql: half way");
    assert_lacks(notes(), "aside");
    assert_equal(json_at(results, "queries.2.rows"), "5000");
    assert_equal(json_at(results, "queries.3.rows"), "4000");
}

TEST(a_session_that_ends_among_its_rows_loses_only_its_query)
{
    const char *results = run_queries(
        "SELECT 1;", WORDS("SELECT CASE WHEN i = 3000 THEN pg_terminate_backend(pg_backend_pid()) "
                           "END FROM generate_series(1, 6000) i",
                           "SELECT generate_series(1, 6000)"));
    assert_has(json_at(results, "queries.0.error"), "terminating connection");
    assert_equal(json_at(results, "queries.1.rows"), "6000");
}
