-- Walks long hash chains, since the inner side has only twenty distinct keys.
\set size 2000
CREATE TABLE t AS SELECT i % 20 AS a, i AS b FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT i % 20 AS a, i AS b FROM generate_series(1, 1000) i;
SET enable_mergejoin = off;
SET enable_nestloop = off;
\timing on
SELECT count(*) FROM t JOIN u ON t.a = u.a AND t.b < u.b;
\timing off
