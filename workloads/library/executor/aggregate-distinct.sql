-- Sorts the input of DISTINCT aggregates inside each group.
\set size 10000
CREATE TABLE t AS
  SELECT i / 200 AS g, hashint4(i) % 50 AS a, 'k' || i % 30 AS b FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT sum(x), sum(y), sum(z)
FROM (SELECT count(DISTINCT a) AS x, count(DISTINCT b) AS y, regr_count(DISTINCT a, g) AS z
      FROM t GROUP BY g) s;
\timing off
