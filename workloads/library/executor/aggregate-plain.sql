-- Advances cheap aggregates of integers, with no grouping.
\set size 10000
CREATE TABLE t AS SELECT i AS a, nullif(i % 10, 0) AS b FROM generate_series(1, :size) i;
\timing on
SELECT s.* FROM generate_series(1, 6) i,
  LATERAL (SELECT i, count(*), count(b), sum(a), min(a), max(b), avg(b) FROM t) s;
\timing off
