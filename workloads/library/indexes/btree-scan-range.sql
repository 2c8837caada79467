-- Reads long ranges of a B-tree forward, from the index alone.
\set size 20000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a >= k AND a < :size - k)) FROM generate_series(1, 5) k;
\timing off
