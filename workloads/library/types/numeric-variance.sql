-- Takes the variance of numerics in many small groups.
\set size 8000
CREATE TABLE t AS
SELECT i / 20 AS g, (hashint4(i) / 100.0)::numeric(12, 2) AS a, 1.0 / i AS b
FROM generate_series(1, :size) i;
\timing on
SELECT count(v + s)
FROM (SELECT variance(a) + var_pop(a) AS v, stddev(b) + stddev_pop(b) AS s FROM t GROUP BY g) s;
