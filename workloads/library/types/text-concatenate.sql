-- Joins strings with the operator, concat and concat_ws.
\set size 3000
CREATE TABLE t AS
SELECT md5(i::text) AS a, 'name ' || i AS b, nullif(i % 5, 0) AS n
FROM generate_series(1, :size) i;
\timing on
SELECT count(a || ' ' || b || ', ' || a || b), count(concat(a, n, b)),
       count(concat_ws(', ', a, b, n, a))
FROM t, generate_series(1, 3) i;
