-- Vacuums indexes of several kinds with parallel workers.
-- requires: 13
\set size 6000
CREATE TABLE t (a int, b int);
CREATE INDEX ON t (a);
CREATE INDEX ON t USING hash (a);
CREATE INDEX ON t USING brin (b);
SET max_parallel_maintenance_workers = 2;
SET min_parallel_index_scan_size = 0;
INSERT INTO t SELECT i, i % 3 FROM generate_series(1, :size) i;
DELETE FROM t WHERE b = 0;
\timing on
VACUUM (PARALLEL 2) t;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, i % 3 FROM generate_series(1, :size) i;
DELETE FROM t WHERE b = 0;
