-- Parses and prints dates and times of day.
\set size 3000
CREATE TABLE t AS
SELECT d, d::text AS ds, c, c::text AS cs, c || '+02' AS zs
FROM generate_series(1, :size) i,
     LATERAL (SELECT date '2000-01-01' + i AS d, time '0:00' + i * interval '61.5 s' AS c) v;
\timing on
SELECT count(ds::date), count(d::text), count(cs::time), count(c::text), count(zs::timetz::text)
FROM t;
