-- Computes a cube of three columns in hash tables.
\set size 8000
CREATE TABLE t AS SELECT i % 5 AS a, i % 7 AS b, i % 11 AS c FROM generate_series(1, :size) i;
ANALYZE t;
SET enable_sort = off;
\timing on
SELECT sum(n), sum(g)
FROM (SELECT count(*) AS n, grouping(a, b, c) AS g FROM t GROUP BY CUBE (a, b, c)) s;
\timing off
