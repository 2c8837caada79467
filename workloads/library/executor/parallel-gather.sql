-- Passes every row from a worker to the leader.
\set size 20000
CREATE TABLE t AS SELECT i AS a, 'row' AS b FROM generate_series(1, :size) i;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SET max_parallel_workers_per_gather = 2;
SET parallel_leader_participation = off;
\timing on
SELECT count(b) FROM (SELECT a, b FROM t WHERE a > (SELECT 0) OFFSET 0) s;
\timing off
