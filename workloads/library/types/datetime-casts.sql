-- Casts among dates, times and timestamps with and without a zone.
\set size 3000
SET timezone = 'Europe/Paris';
CREATE TABLE t AS
SELECT z, z::timestamp AS a, z::date AS d
FROM generate_series(1, :size) i, to_timestamp(1.5e9 + i * 7919) z;
\timing on
SELECT count(z::date), count(a::date), count(z::timestamp), count(a::timestamptz),
       count(d::timestamp), count(d::timestamptz), count(z::time), count(a::time), count(z::timetz),
       count(a::timestamp(0))
FROM t, generate_series(1, 2) i;
