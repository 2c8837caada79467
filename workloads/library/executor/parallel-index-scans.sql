-- Shares an index scan, an index-only scan and a bitmap scan, as branches of a parallel append.
\set size 6000
CREATE TABLE t AS SELECT i AS a, i % 100 AS b, i AS c FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
CREATE INDEX ON t USING brin (b);
VACUUM t;
SET max_parallel_workers_per_gather = 1;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SET min_parallel_index_scan_size = 0;
SET cpu_tuple_cost = 1;
SET enable_seqscan = off;
\timing on
SELECT sum(x) FROM (SELECT c AS x FROM t WHERE a > 0 UNION ALL SELECT a FROM t WHERE a > 0
                    UNION ALL SELECT c FROM t WHERE b < 50) s;
\timing off
