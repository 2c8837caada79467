-- Reads every column of an ordinary row of mixed types, one column after another.
\set size 5000
CREATE TABLE t AS
  SELECT i AS a, i::int8 AS b, 'name' || i AS c, true AS d, date '2020-01-01' AS e,
         nullif(i % 4, 0) AS f, i::float8 AS g
  FROM generate_series(1, :size) i;
\timing on
SELECT (SELECT count(a) + count(b) + count(c) + count(d) + count(e) + count(f) + count(g) + i
        FROM t)
FROM generate_series(1, 12) i;
\timing off
