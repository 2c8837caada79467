-- Sums and averages numerics of both signs.
\set size 4000
CREATE TABLE t AS
SELECT (hashint4(i) / 100.0)::numeric(12, 2) AS a, 1.0 / i AS b, (i % 50)::numeric AS c
FROM generate_series(1, :size) i;
\timing on
SELECT sum(a), avg(b), sum(c), min(a), max(a) FROM t, generate_series(1, 6) i;
