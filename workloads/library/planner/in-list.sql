-- Estimates a long list of constants against a column's commonest values.
\set size 2000
CREATE TABLE t AS SELECT i % 100 AS a, 'k' || i % 100 AS b FROM generate_series(1, 1000) i;
CREATE INDEX ON t (a);
ANALYZE t;
SELECT format('SELECT * FROM t WHERE a IN (%s) AND b NOT IN (%s)',
              string_agg(i::text, ', '), string_agg(quote_literal('k' || -i), ', ')) AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
EXECUTE plan(0);
\timing off
