-- Times and counts every row in each node of a plan.
\set size 15000
CREATE TABLE t AS SELECT i AS a, i % 10 AS b FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT i AS b FROM generate_series(1, 10) i;
VACUUM t, u;
SET enable_mergejoin = off;
SET enable_nestloop = off;
\timing on
EXPLAIN (ANALYZE, BUFFERS) SELECT b, count(*) FROM t JOIN u USING (b) GROUP BY b ORDER BY b;
\timing off
