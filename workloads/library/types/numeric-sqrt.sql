-- Takes square roots of numerics of 10 to 200 digits.
\set size 1500
CREATE TABLE t AS SELECT round(i * 7919.0 / 7, i % 200) AS a FROM generate_series(1, :size) i;
\timing on
SELECT count(sqrt(a)), count(sqrt(round(a, 2))), count(sqrt(a * a)) FROM t;
