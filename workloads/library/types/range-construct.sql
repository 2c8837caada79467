-- Builds, joins, intersects and subtracts ranges.
\set size 3000
CREATE TABLE t AS
SELECT numrange(i, i + 10) AS a, numrange(i + 5, i + 20) AS b, date '2000-01-01' + i AS d, i
FROM generate_series(1, :size) i;
\timing on
SELECT count(int4range(i, i + 5)), count(int8range(i, i + 5, '(]')),
       count(daterange(d, d + 7, '[]')), count(a + b), count(a * b), count(a - b),
       count(range_merge(a, b))
FROM t;
