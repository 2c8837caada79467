-- Reads a table through a B-tree, once in its physical order and once in random order.
\set size 15000
CREATE TABLE t AS SELECT i AS a, hashint4(i) AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
CREATE INDEX ON t (b);
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum(b) FROM t WHERE a > 0;
SELECT sum(a) FROM t WHERE b IS NOT NULL;
\timing off
