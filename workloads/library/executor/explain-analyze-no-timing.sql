-- Counts the rows and buffers of each node of a plan, without reading the clock.
\set size 10000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
\timing on
EXPLAIN (ANALYZE, BUFFERS, TIMING OFF)
SELECT (SELECT count(*) FROM t WHERE a > i) FROM generate_series(1, 6) i;
\timing off
