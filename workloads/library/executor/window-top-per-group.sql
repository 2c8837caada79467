-- Keeps the first three rows of each partition, so that the window function can stop early.
\set size 20000
CREATE TABLE t AS SELECT i / 100 AS a, i AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a, b);
VACUUM t;
\timing on
SELECT sum(b) FROM (SELECT b, row_number() OVER (PARTITION BY a ORDER BY b) AS n FROM t) s
WHERE n <= 3;
\timing off
