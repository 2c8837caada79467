-- Collects integers, strings and arrays into arrays.
\set size 4000
CREATE TABLE t AS
SELECT i, nullif(md5(i::text), md5('7')) AS s, ARRAY[i, i + 1, i + 2] AS a
FROM generate_series(1, :size) i;
\timing on
SELECT cardinality(array_agg(i)), cardinality(array_agg(s)), cardinality(array_agg(a))
FROM t, generate_series(1, 8) j;
