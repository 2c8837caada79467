-- Takes remainders and whole quotients of short numerics.
\set size 3000
CREATE TABLE t AS
SELECT hashint4(i) * 1000.25 AS a, i + 0.5 AS b, i * 123456789012.7 AS c
FROM generate_series(1, :size) i;
\timing on
SELECT count(a % b), count(a % 97), count(div(a, b)), count(a * a % c) FROM t;
