-- Scans a table and builds a new row from each, with and without a filter.
\set size 10000
CREATE TABLE t AS SELECT i AS a, i % 1000 AS b, i % 7 AS c FROM generate_series(1, :size) i;
VACUUM t;
\timing on
SELECT (SELECT count(x) FROM (SELECT b + i AS x FROM t OFFSET 0) s),
       (SELECT count(x) FROM (SELECT b + i AS x FROM t WHERE b > i OFFSET 0) s)
FROM generate_series(1, 4) i;
\timing off
