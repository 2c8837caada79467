-- Parses short and full-precision floating-point numbers.
\set size 6000
CREATE TABLE t AS
SELECT (hashint4(i) / 977::float8)::text AS a, (i / 100.0)::float4::text AS b,
       i || 'e-' || i % 30 AS c
FROM generate_series(1, :size) i;
\timing on
SELECT count(a::float8), count(a::float4), count(b::float8), count(b::float4), count(c::float8)
FROM t;
