-- Compares dates, times and timestamps, within a type and across types.
\set size 2000
CREATE TABLE t AS
SELECT z, z::timestamp AS a, z::date AS d, z::time AS c, z::timetz AS cz
FROM generate_series(1, :size) i, to_timestamp(1.5e9 + i * 7919) z;
\timing on
SELECT sum(num_nulls(a < '2018-01-01', a >= '2018-01-01', a <> a, d < d, d <= d, d > d, d = d)),
       sum(num_nulls(d < a, d <= a, d = a, d <> a, d > a, d >= a, a < d, a = d, a > d, a >= d)),
       sum(num_nulls(d < z, d <= z, d = z, d <> z, d > z, d >= z, z < d, z = d, z > d, z >= d)),
       sum(num_nulls(a < z, a <= z, a = z, a <> z, a > z, a >= z, z < a, z = a, z > a, z >= a)),
       count((c, c) OVERLAPS (c, time '12:00')), count((cz, cz) OVERLAPS (cz, timetz '12:00+00'))
FROM t;
