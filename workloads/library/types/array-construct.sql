-- Builds, appends to and concatenates small arrays.
\set size 5000
CREATE TABLE t AS
SELECT i, i::text AS s, ARRAY[i, 2, 3, 4, 5] AS a
FROM generate_series(1, :size) i;
\timing on
SELECT count(cardinality(ARRAY[i, i, i, i])), count(cardinality(ARRAY[s, s, NULL])),
       count(cardinality(ARRAY[a, a])), count(a || i), count(i || a), count(a || a),
       count(array_fill(i, ARRAY[20]))
FROM t;
