-- Parses long arrays of integers.
\set size 1000
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t
SELECT (SELECT array_agg(hashint4(j) % 100000)::text FROM generate_series(1, :size) j)
FROM generate_series(1, 50) i;
\timing on
SELECT count(s::int[]) FROM t;
