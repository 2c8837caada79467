-- Adds, multiplies, divides and compares floating-point numbers.
\set size 4000
CREATE TABLE t AS
SELECT hashint4(i) / 977::float8 AS a, i / 3::float8 AS b, (i / 7.0)::float4 AS c
FROM generate_series(1, :size) i;
\timing on
SELECT max((a + b) * (a - b) / b + abs(-a) * b), max((c + c) * c / c - abs(-c)),
       max((a + c) * (c - a) / c + (c + b) * c - c * a + c / b - (a - c)),
       count(a < b OR a = b OR c >= b OR a <= c OR c <> c OR c > c)
FROM t, generate_series(1, 5) i;
