-- Caches the results of a lateral subquery, comparing the keys bit by bit.
-- requires: 14
\set size 20000
CREATE TABLE t AS SELECT (i % 20)::numeric AS a FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT i::numeric AS a FROM generate_series(1, 100) i;
ANALYZE t, u;
\timing on
SELECT sum(n) FROM t, LATERAL (SELECT count(*) AS n FROM u WHERE u.a < t.a) s;
\timing off
