-- Sorts double precision and real numbers.
\set size 8000
CREATE TABLE t AS
SELECT hashint4(i) / 977::float8 AS a, (hashint4(-i) / 7.0)::float4 AS b
FROM generate_series(1, :size) i;
\timing on
SELECT count(DISTINCT a), count(DISTINCT b) FROM t;
