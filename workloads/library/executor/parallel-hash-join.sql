-- Builds and probes a shared hash table that is larger than estimated.
\set size 15000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
VACUUM t;
SET max_parallel_workers_per_gather = 1;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SET enable_mergejoin = off;
SET enable_nestloop = off;
SET work_mem = '64MB';
\timing on
SELECT count(*) FROM t JOIN t u USING (a) WHERE u.a + 0 = u.a;
\timing off
