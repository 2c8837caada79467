-- Runs a full hash join in shared batches, whose number has to grow.
\set size 10000
CREATE TABLE t AS SELECT nullif(i, 5) AS a FROM generate_series(1, :size) i;
VACUUM t;
SET max_parallel_workers_per_gather = 1;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SET enable_mergejoin = off;
SET enable_nestloop = off;
SET work_mem = '64kB';
\timing on
SELECT count(*) FROM t FULL JOIN (SELECT a FROM t WHERE coalesce(a, 0) - coalesce(a, 0) = 0) u
  USING (a);
\timing off
