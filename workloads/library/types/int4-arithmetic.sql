-- Adds, multiplies, divides and shifts integers.
\set size 4000
CREATE TABLE t AS SELECT hashint4(i) % 10000 AS a, i % 97 + 1 AS b FROM generate_series(1, :size) i;
\timing on
SELECT sum((a + b) * (a - b) / b % 1000 + abs(-a) * b - (a & b | a # 5) + (~a << 2 >> 1)
           + a / 7 + a % b)
FROM t, generate_series(1, 8) i;
