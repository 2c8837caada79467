-- Multiplies numerics of 30 to 130 digits.
\set size 1500
CREATE TABLE t AS
SELECT repeat('73', 15 + i % 50)::numeric + i AS a, repeat('19', 15 + i % 37)::numeric - i AS b
FROM generate_series(1, :size) i;
\timing on
SELECT count(a * b), count(a * a), count(b * b) FROM t, generate_series(1, 3) i;
