-- Adds buckets and batches to a hash join whose inner side is far larger than estimated.
\set size 12000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
VACUUM t;
SET enable_mergejoin = off;
SET enable_nestloop = off;
SET work_mem = '128kB';
\timing on
SELECT count(*) FROM t FULL JOIN (SELECT a FROM t WHERE a + 0 = a) u USING (a);
\timing off
