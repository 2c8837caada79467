-- Sorts dates, timestamps, times and intervals.
\set size 6000
CREATE TABLE t AS
SELECT z, z::date AS d, z::time AS c, z::timetz AS cz, z - '2001-01-01' AS v
FROM generate_series(1, :size) i, to_timestamp(hashint4(i)) z;
\timing on
SELECT count(DISTINCT z), count(DISTINCT d), count(DISTINCT c), count(DISTINCT cz),
       count(DISTINCT v), min(z), max(z), min(d), max(d), min(c), max(cz)
FROM t;
