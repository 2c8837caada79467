-- Sorts rows by text with a long common prefix, which makes abbreviated keys useless.
\set size 10000
CREATE TABLE t AS
  SELECT '/usr/share/doc/packages/' || hashint4(i) AS a, 0 AS b FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT a, b FROM t ORDER BY a OFFSET :size - 1;
\timing off
