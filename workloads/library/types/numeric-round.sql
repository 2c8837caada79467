-- Rounds, truncates and rescales numerics.
\set size 3000
CREATE TABLE t AS SELECT hashint4(i) / 977.0 AS a FROM generate_series(1, :size) i;
\timing on
SELECT count(round(a)), count(round(a, 2)), count(trunc(a, 3)), count(ceil(a)), count(floor(a)),
       count(abs(-a)), count(sign(a)), count(a::numeric(14, 2))
FROM t, generate_series(1, 3) i;
