-- Finds the first and last entry of many groups in a B-tree, as min() and max() do.
\set size 1200
CREATE TABLE t AS
SELECT i % :size AS a, nullif(i % 7, 0) * i AS b FROM generate_series(1, 10 * :size) i;
CREATE INDEX ON t (a, b DESC);
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT min(b) FROM t WHERE a = k)), sum((SELECT max(b) FROM t WHERE a = k)),
       sum((SELECT a FROM t WHERE a < k ORDER BY a DESC LIMIT 1))
FROM generate_series(1, :size) k;
\timing off
