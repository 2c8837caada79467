-- Divides short numerics by short numerics and by integers.
\set size 3000
CREATE TABLE t AS
SELECT (hashint4(i) / 100.0)::numeric(12, 2) AS a, (i / 7.0)::numeric(12, 4) AS b,
       i * 1234567.891234 AS c, i
FROM generate_series(1, :size) i;
\timing on
SELECT count(a / b), count(a / 100), count(a / i), count(a / c), count(c / b)
FROM t, generate_series(1, 2) j;
