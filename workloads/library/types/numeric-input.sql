-- Parses short numerics, with and without an exponent and a type modifier.
\set size 3000
CREATE TABLE t AS
SELECT (hashint4(i) / 100.0)::numeric(12, 2)::text AS a, i::text AS b, i || '.5e-' || i % 9 AS c
FROM generate_series(1, :size) i;
\timing on
SELECT count(a::numeric), count(b::numeric), count(c::numeric), count(a::numeric(14, 1))
FROM t, generate_series(1, 3) i;
