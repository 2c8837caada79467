-- Runs a hash join in batches that are written to temporary files.
\set size 15000
CREATE TABLE t AS SELECT i AS a, repeat('x', 20) AS pad FROM generate_series(1, :size) i;
VACUUM t;
SET enable_mergejoin = off;
SET enable_nestloop = off;
SET work_mem = '128kB';
\timing on
SELECT count(t.pad), count(u.pad) FROM t JOIN t u USING (a);
\timing off
