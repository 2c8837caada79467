-- Raises numerics to whole and fractional powers, and takes factorials.
\set size 500
CREATE TABLE t AS
SELECT 1 + (i % 100 + 1) / 1000.0 AS a, i % 60 AS n
FROM generate_series(1, :size) i;
\timing on
SELECT count(a ^ n), count(a ^ 2), count(a ^ (-n)), count(a ^ 1.5), count(factorial(n)) FROM t;
