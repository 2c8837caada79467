-- Reads every element of a long array of strings, each found by walking from the start.
\set size 2000
CREATE TABLE t AS SELECT array_agg(i::text) AS a FROM generate_series(1, :size) i;
\timing on
SELECT count(a[i]) FROM (SELECT a || 'x'::text AS a FROM t OFFSET 0) v, generate_series(1, :size) i;
