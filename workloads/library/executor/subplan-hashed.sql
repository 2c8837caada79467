-- Tests NOT IN against hashed subqueries of one column and of two, the latter with nulls.
\set size 6000
CREATE TABLE t AS SELECT i AS a, nullif(i % 500, 0) AS b FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT i * 2 AS a, nullif(i % 200, 0) AS b FROM generate_series(1, 1000) i;
\timing on
SELECT count(*) FILTER (WHERE a NOT IN (SELECT a FROM u)),
       count(*) FILTER (WHERE (a, b) NOT IN (SELECT a, b FROM u))
FROM t;
\timing off
