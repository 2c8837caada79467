-- Casts between numerics and integers.
\set size 2000
CREATE TABLE t AS
SELECT i % 30000 * 1.25 - 9000 AS n, hashint4(i) AS m, hashint4(i)::int8 * i AS l,
       hashint4(i)::numeric * i AS w
FROM generate_series(1, :size) i;
\timing on
SELECT count(n::int2), count(n::int4), count(w::int8), count(m::numeric), count(l::numeric)
FROM t, generate_series(1, 6) i;
