-- Runs a batched hash join whose outer side has a few very common keys.
\set size 15000
CREATE TABLE t AS
  SELECT CASE WHEN i % 3 = 0 THEN i ELSE i % 20 END AS a FROM generate_series(1, :size) i;
CREATE TABLE u AS
  SELECT i AS a, repeat('x', CASE WHEN i < 20 THEN 400 ELSE 30 END) AS pad
  FROM generate_series(1, :size / 4) i;
ANALYZE t, u (a);
SET enable_mergejoin = off;
SET enable_nestloop = off;
SET work_mem = '64kB';
\timing on
SELECT count(pad) FROM t LEFT JOIN u USING (a);
\timing off
