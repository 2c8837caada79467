-- Sorts numerics.
\set size 15000
CREATE TABLE t AS
SELECT (hashint4(i) / 100.0)::numeric(12, 2) AS a
FROM generate_series(1, :size) i;
\timing on
SELECT a FROM t ORDER BY a OFFSET :size - 1;
