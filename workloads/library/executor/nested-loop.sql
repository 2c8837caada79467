-- Joins on an inequality with a nested loop over a materialized inner side.
\set size 400
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT i AS a FROM generate_series(1, 300) i;
VACUUM ANALYZE t, u;
\timing on
SELECT count(*) FROM t JOIN u ON t.a < u.a;
\timing off
