-- Merges rows that the leader and a worker have sorted.
\set size 15000
CREATE TABLE t AS SELECT hashint4(i) AS a FROM generate_series(1, :size) i;
SET max_parallel_workers_per_gather = 1;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SET work_mem = '64MB';
\timing on
SELECT a FROM t ORDER BY a OFFSET :size - 1;
\timing off
