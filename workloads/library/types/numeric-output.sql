-- Prints short numerics.
\set size 3000
CREATE TABLE t AS
SELECT (hashint4(i) / 100.0)::numeric(12, 2) AS a, i::numeric AS b, 1.0 / i AS c
FROM generate_series(1, :size) i;
\timing on
SELECT count(a::text), count(b::text), count(c::text) FROM t, generate_series(1, 5) i;
