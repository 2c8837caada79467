-- Builds a unique B-tree with parallel workers, on a table with some dead rows.
\set size 20000
CREATE TABLE t WITH (parallel_workers = 2) AS
SELECT i * 7919::bigint % 1000003 AS a FROM generate_series(1, :size) i;
SET max_parallel_maintenance_workers = 2;
\timing on
BEGIN;
DELETE FROM t WHERE ctid = ANY ('{"(0,1)", "(1,1)", "(2,1)"}');
CREATE UNIQUE INDEX ON t (a);
ROLLBACK;
\timing off
