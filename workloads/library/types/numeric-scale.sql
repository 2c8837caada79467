-- Finds and trims the scale of numerics, and puts them in buckets.
-- requires: 13
\set size 8000
CREATE TABLE t AS
SELECT (hashint4(i) / 1000.0)::numeric(20, 8) AS a
FROM generate_series(1, :size) i;
\timing on
SELECT count(scale(a)), count(min_scale(a)), count(trim_scale(a)),
       count(width_bucket(a, -2e6, 2e6, 100)), count(width_bucket(a, 2e6, -2e6, 7))
FROM t;
