-- Builds arrays, takes elements and slices of them, and casts them.
\set size 8000
CREATE TABLE t AS SELECT i AS a, ARRAY[i, 2, 3, 4] AS list FROM generate_series(1, :size) i;
\timing on
SELECT sum(cardinality(ARRAY[a, a, 1])), sum(cardinality(ARRAY[list, list])), sum(list[1 + a % 4]),
       sum(cardinality(list[2 : 3])), sum(cardinality(list::int8[]))
FROM t;
\timing off
