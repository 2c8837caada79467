-- Shares B-tree scans of a range and of a list among parallel workers.
\set size 20000
CREATE TABLE t WITH (parallel_workers = 2) AS
SELECT i % 100 AS a, i AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a, b);
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
SET max_parallel_workers_per_gather = 2;
SET parallel_setup_cost = 0;
SET min_parallel_index_scan_size = 0;
\timing on
SELECT count(*) FROM t WHERE a > 0 AND b > 10;
SELECT count(*) FROM t WHERE a IN (1, 5, 9, 20, 35, 50, 65, 80, 95) AND b > 10;
\timing off
