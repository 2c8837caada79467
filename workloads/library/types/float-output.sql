-- Prints floating-point numbers in their shortest exact form.
\set size 4000
CREATE TABLE t AS
SELECT hashint4(i) / 977::float8 AS a, (i / 100.0)::float4 AS b, i::float8 AS c,
       1e-40::float8 * i AS d
FROM generate_series(1, :size) i;
\timing on
SELECT count(a::text), count(b::text), count(c::text), count(d::text)
FROM t, generate_series(1, 2) i;
