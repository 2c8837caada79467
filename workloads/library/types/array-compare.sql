-- Compares, hashes and sorts arrays with a common prefix.
\set size 3000
CREATE TABLE t AS
SELECT ARRAY[1, 2, 3, 4, i % 10, hashint4(i)] AS a, ARRAY[1, 2, 3, 4, i % 10, i] AS b
FROM generate_series(1, :size) i;
\timing on
SELECT count(a = b), count(a < b), count(hash_array(a)), count(hash_array_extended(a, 1)), max(a),
       count(DISTINCT a)
FROM t;
