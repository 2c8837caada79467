-- Starts workers again for each outer row, with their nodes instrumented.
\set size 2
CREATE TABLE t AS SELECT i AS a, i % 10 AS b FROM generate_series(1, 2000) i;
CREATE INDEX ON t (a);
VACUUM ANALYZE t;
SET max_parallel_workers_per_gather = 1;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SET min_parallel_index_scan_size = 0;
SET cpu_tuple_cost = 1;
SET enable_material = off;
\timing on
EXPLAIN (ANALYZE, BUFFERS)
SELECT count(n) FROM generate_series(0, :size) i
  LEFT JOIN (SELECT count(*) AS n FROM t JOIN t u USING (a) GROUP BY t.b) s ON n > i;
\timing off
