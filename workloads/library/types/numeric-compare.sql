-- Compares numerics that differ early, late or only in scale.
\set size 3000
CREATE TABLE t AS
SELECT i * 1.25 AS a, hashint4(i) / 100.0 AS b, i * 1.250001 AS c, i * 1.2500 AS d
FROM generate_series(1, :size) i;
\timing on
SELECT count(a < b), count(a <= c), count(a = d), count(a <> c), count(b > c), count(c >= d)
FROM t, generate_series(1, 6) i;
