-- Sorts on five keys, of which the first four mostly tie.
\set size 10000
CREATE TABLE t AS SELECT i % 2 AS a, i % 3 AS b, i % 5 AS c, 0 AS d, hashint4(i) AS e
  FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT * FROM t ORDER BY a, b DESC, c NULLS FIRST, d, e OFFSET :size - 1;
\timing off
