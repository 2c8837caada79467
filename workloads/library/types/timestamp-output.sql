-- Prints timestamps in the ISO style.
\set size 3000
CREATE TABLE t AS
SELECT timestamp '2020-01-01' + i * interval '7919.123 s' AS a
FROM generate_series(1, :size) i;
\timing on
SELECT count(a::text) FROM t, generate_series(1, 8) i;
