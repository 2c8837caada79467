-- Groups by five keys, among them text and nulls.
\set size 15000
CREATE TABLE t AS
  SELECT i % 2 AS a, 'region ' || i % 7 AS b, nullif(i % 5, 0) AS c, i::int8 % 11 AS d,
         i % 3 = 0 AS e
  FROM generate_series(1, :size) i;
SET enable_sort = off;
\timing on
SELECT count(*) FROM (SELECT DISTINCT a, b, c, d, e FROM t) s;
\timing off
