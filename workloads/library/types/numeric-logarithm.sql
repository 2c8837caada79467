-- Takes logarithms and exponentials of numerics.
\set size 200
CREATE TABLE t AS
SELECT round((i % 500 + 1) / 7.0, 4 + i % 40) AS a
FROM generate_series(1, :size) i;
\timing on
SELECT count(ln(a)), count(log(a)), count(exp(a)) FROM t;
