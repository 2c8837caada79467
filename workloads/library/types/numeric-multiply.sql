-- Multiplies numerics of one to six digit groups, as prices and rates are.
\set size 3000
CREATE TABLE t AS
SELECT (i % 9999)::numeric AS a, (hashint4(i) / 1e5)::numeric(12, 2) AS b, hashint4(i) / 7.0 AS c,
       hashint4(-i) * 1234567.891234 AS d
FROM generate_series(1, :size) i;
\timing on
SELECT count(a * a), count(a * b), count(b * b), count(b * c), count(c * c), count(c * d),
       count(d * d)
FROM t, generate_series(1, 3) i;
