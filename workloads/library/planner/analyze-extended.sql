-- Builds extended statistics of every kind on three columns and an expression.
-- requires: 14
\set size 1000
CREATE TABLE t AS
  SELECT i % 100 AS a, i % 50 AS b, 'k' || i % 7 AS c FROM generate_series(1, :size) i;
CREATE STATISTICS s ON a, b, c, (a + b) FROM t;
\timing on
ANALYZE t;
\timing off
