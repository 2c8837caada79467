-- Adds, multiplies, divides and shifts bigints.
\set size 4000
CREATE TABLE t AS SELECT hashint4(i)::int8 / 4 AS a, i::int8 AS b FROM generate_series(1, :size) i;
\timing on
SELECT max((a + b) * (a - b) / b % b + abs(-a) * b - (a & b | a # b) + (~a << 2 >> 1)
           + a / b + a % b)
FROM t, generate_series(1, 8) i;
