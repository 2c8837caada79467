-- Sorts integers that are in reverse order, and integers that are in order but for a few.
\set size 15000
CREATE TABLE t AS
  SELECT -i AS a, CASE WHEN i % 500 = 0 THEN 0 ELSE i END AS b FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT a FROM t ORDER BY a OFFSET :size - 1;
SELECT b FROM t ORDER BY b OFFSET :size - 1;
\timing off
