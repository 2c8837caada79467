-- Serializes partial aggregates of many groups and combines them.
\set size 15000
CREATE TABLE t AS SELECT i % 500 AS a, i::int8 AS b FROM generate_series(1, :size) i;
ANALYZE t;
SET max_parallel_workers_per_gather = 1;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
\timing on
SELECT sum(x), sum(y) FROM (SELECT avg(b) AS x, count(*) AS y FROM t GROUP BY a) s;
\timing off
