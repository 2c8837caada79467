-- Reads a materialized inner side from its temporary file again and again.
\set size 10000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
SET work_mem = '64kB';
\timing on
SELECT count(a) FROM generate_series(1, 6) i
  LEFT JOIN (SELECT a FROM t WHERE a + 0 = a) s ON a < i;
\timing off
