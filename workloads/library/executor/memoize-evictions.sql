-- Evicts entries from a cache with two keys that is too small for them.
-- requires: 14
\set size 4000
CREATE TABLE t AS SELECT i % 10 AS a, 'k' || i % 10 AS b FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT i / 2 AS a, 'k' || i / 2 AS b FROM generate_series(1, 2000) i;
CREATE INDEX ON u (a, b);
-- The statistics promise ten keys, and then the table is given a thousand.
ANALYZE t, u;
TRUNCATE t;
INSERT INTO t SELECT k, 'k' || k FROM (SELECT abs(hashint4(i) % 1000) AS k
  FROM generate_series(1, :size) i) s;
SET enable_hashjoin = off;
SET enable_mergejoin = off;
SET work_mem = '64kB';
SET hash_mem_multiplier = 1;
\timing on
SELECT count(u.a) FROM t LEFT JOIN u USING (a, b);
\timing off
