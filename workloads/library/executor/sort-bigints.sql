-- Sorts rows in descending order of a bigint key that is sometimes null.
\set size 20000
CREATE TABLE t AS
  SELECT CASE WHEN i % 10 > 0 THEN hashint4extended(i, 0) END AS a, 0 AS b
  FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT a, b FROM t ORDER BY a DESC OFFSET :size - 1;
\timing off
