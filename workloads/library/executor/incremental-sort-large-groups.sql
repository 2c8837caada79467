-- Finishes the sort of rows in groups of hundreds, with and without a limit.
-- requires: 13
\set size 10000
CREATE TABLE t AS
  SELECT floor(sqrt(i) / 3)::int AS a, hashint4(i) AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
SET enable_sort = off;
\timing on
SELECT a, b FROM t ORDER BY a, b OFFSET :size - 1;
SELECT (SELECT b FROM t WHERE a >= i ORDER BY a, b OFFSET 70 LIMIT 1) FROM generate_series(1, 15) i;
\timing off
