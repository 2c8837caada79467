-- Starts a scan of a table of one row again and again.
\set size 8000
CREATE TABLE t AS SELECT 1 AS a;
\timing on
SELECT count((SELECT a FROM t WHERE a < k)) FROM generate_series(1, :size) k;
\timing off
