-- Casts floating-point numbers to and from numerics and integers.
\set size 3000
CREATE TABLE t AS
SELECT (i % 30000) * 0.25 AS n, (i % 30000) / 7::float8 AS d, (i % 30000)::float4 AS r, i
FROM generate_series(1, :size) i;
\timing on
SELECT count(n::float8), count(n::float4), count(d::numeric), count(r::numeric),
       count(d::int2 + d::int4 + d::int8 + r::int2 + r::int4 + r::int8),
       count(i::float4 + i::float8 + i::int8::float8 + d::float4 + r::float8)
FROM t;
