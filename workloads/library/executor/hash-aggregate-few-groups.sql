-- Looks up ten groups in a hash table again and again.
\set size 15000
CREATE TABLE t AS SELECT i % 10 AS a, i AS b FROM generate_series(1, :size) i;
SET enable_sort = off;
\timing on
SELECT (SELECT max(n) FROM (SELECT sum(b + i) AS n FROM t GROUP BY a) s)
FROM generate_series(1, 4) i;
\timing off
