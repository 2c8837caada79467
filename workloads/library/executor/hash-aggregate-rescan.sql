-- Empties and refills a small hash table for every outer row.
\set size 1500
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, 10) i;
ANALYZE t;
SET enable_sort = off;
\timing on
SELECT sum((SELECT max(n) FROM (SELECT count(*) AS n FROM t GROUP BY (a + i) % 4) s))
FROM generate_series(1, :size) i;
\timing off
