-- Reads a long range through an index, in both directions.
\set size 10000
CREATE TABLE t AS SELECT i AS a, i AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
SET enable_seqscan = off;
SET enable_bitmapscan = off;
SET enable_sort = off;
\timing on
SELECT (SELECT b FROM t WHERE a > i ORDER BY a OFFSET :size - 10 LIMIT 1),
       (SELECT b FROM t WHERE a > i ORDER BY a DESC OFFSET :size - 10 LIMIT 1)
FROM generate_series(1, 3) i;
\timing off
