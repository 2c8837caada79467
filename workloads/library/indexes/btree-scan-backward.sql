-- Reads a B-tree with duplicates backward, from the index alone.
\set size 20000
CREATE TABLE t AS SELECT i / 3 AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT count(*) FROM (SELECT a FROM t WHERE a > k AND a <= :size ORDER BY a DESC) s))
FROM generate_series(1, 4) k;
\timing off
