-- Sorts rows in runs on disk, and merges the runs in one pass.
\set size 20000
CREATE TABLE t AS SELECT hashint4(i) AS a, 0 AS b FROM generate_series(1, :size) i;
SELECT :size / 40 + 64 AS kilobytes \gset
SET work_mem = :kilobytes;
\timing on
SELECT a, b FROM t ORDER BY a OFFSET :size - 1;
\timing off
