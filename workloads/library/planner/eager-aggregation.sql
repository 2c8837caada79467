-- Considers aggregating a fact table before each of its joins.
-- requires: 19
\set size 4
CREATE TABLE fact AS SELECT i % 10 AS a, i AS amount FROM generate_series(1, 2000) i;
CREATE TABLE dimension AS SELECT i AS id, i % 5 AS kind FROM generate_series(1, 20) i;
ANALYZE fact, dimension;
SET join_collapse_limit = 5;
SET max_parallel_workers_per_gather = 2;
SET min_parallel_table_scan_size = 0;
SELECT 'SELECT d1.kind, sum(amount) FROM fact '
       || string_agg(format('JOIN dimension d%s ON d%1$s.id = a', i), ' ')
       || ' GROUP BY d1.kind' AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..4 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
