-- Keeps the first few rows of each partition, so that the window function can stop early.
\set size 15000
CREATE TABLE t AS SELECT i / 100 AS a, i AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a, b);
VACUUM t;
\timing on
SELECT (SELECT sum(b)
        FROM (SELECT b, row_number() OVER (PARTITION BY a ORDER BY b) AS n FROM t) s WHERE n <= i)
FROM generate_series(1, 3) i;
\timing off
