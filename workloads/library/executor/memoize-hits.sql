-- Answers nearly every lookup of a nested loop from the cache.
-- requires: 14
\set size 25000
CREATE TABLE t AS SELECT i % 50 AS a FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT i AS a, i AS b FROM generate_series(1, 1000) i;
CREATE UNIQUE INDEX ON u (a);
ANALYZE t, u;
SET enable_hashjoin = off;
SET enable_mergejoin = off;
\timing on
SELECT sum(b) FROM t LEFT JOIN u USING (a);
\timing off
