-- Takes the variance and standard deviation of integers.
\set size 4000
CREATE TABLE t AS
SELECT (i % 30000)::int2 AS s, hashint4(i) AS m, hashint4(i)::int8 * 1000 AS l
FROM generate_series(1, :size) i;
\timing on
SELECT var_pop(s), stddev(s), variance(m), stddev_pop(m), variance(l)
FROM t, generate_series(1, 6) i;
