-- Rewrites a table without indexes, which has a dropped column.
\set size 15000
CREATE TABLE t AS SELECT i AS a, 0 AS gone, 'row' AS b FROM generate_series(1, :size) i;
ALTER TABLE t DROP gone;
\timing on
VACUUM FULL t;
\timing off
