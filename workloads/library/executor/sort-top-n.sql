-- Keeps the first hundred rows in a bounded heap, from input in reverse and in random order.
\set size 20000
CREATE TABLE t AS SELECT -i AS a, hashint4(i) AS b FROM generate_series(1, :size) i;
\timing on
SELECT a, b FROM t ORDER BY a OFFSET 99 LIMIT 1;
SELECT b FROM t ORDER BY b OFFSET 99 LIMIT 1;
\timing off
