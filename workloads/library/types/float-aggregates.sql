-- Sums, averages and takes the variance of floating-point numbers.
\set size 4000
CREATE TABLE t AS
SELECT hashint4(i) / 977::float8 AS a, (i / 7.0)::float4 AS b
FROM generate_series(1, :size) i;
\timing on
SELECT sum(a), avg(a), stddev(a), var_pop(a), min(a), max(a), sum(b), avg(b), variance(b),
       stddev_pop(b), min(b), max(b)
FROM t, generate_series(1, 10) i;
