-- Adds and subtracts short numerics of both signs and different scales.
\set size 3000
CREATE TABLE t AS
SELECT (hashint4(i) / 100.0)::numeric(12, 2) AS a, (hashint4(-i) / 1e5)::numeric(12, 5) AS b
FROM generate_series(1, :size) i;
\timing on
SELECT count(a + b - 1.5 + a), count(a - b + 100 - b) FROM t, generate_series(1, 4) i;
