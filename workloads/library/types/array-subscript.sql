-- Reads elements and slices of small arrays.
\set size 3000
CREATE TABLE t AS
SELECT ARRAY[i, 2, 3, 4, 5, 6, 7, 8] AS a, ARRAY['a', 'bb', NULL, i::text] AS s,
       ARRAY[[i, 2, 3], [4, 5, 6]] AS m, i % 4 + 1 AS n
FROM generate_series(1, :size) i;
\timing on
SELECT count(a[n]), count(s[n]), count(m[2][n]), count(a[n:6]), count(s[:n]), count(m[1:2][2:3]),
       count(array_length(a, 1)), count(cardinality(m)),
       count(array_upper(a, 1) - array_lower(a, 1) + array_ndims(m))
FROM t, generate_series(1, 3) i;
