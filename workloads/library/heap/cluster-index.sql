-- Rewrites a table by following its index, with chains of updates that must be kept.
\set size 6000
CREATE TABLE t (a int, b int);
CREATE INDEX t_a ON t (a);
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
SET enable_sort = off;
\timing on
BEGIN;
UPDATE t SET b = b + 1 WHERE a % 10 = 0;
CLUSTER t USING t_a;
COMMIT;
\timing off
VACUUM FULL t;
