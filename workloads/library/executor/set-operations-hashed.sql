-- Computes INTERSECT, EXCEPT ALL and UNION in hash tables.
\set size 8000
CREATE TABLE t AS SELECT i / 2 AS a, i / 3 AS b FROM generate_series(1, :size) i;
SET enable_sort = off;
SET work_mem = '64MB';
\timing on
SELECT count(*) FROM (SELECT a FROM t INTERSECT SELECT b FROM t) s;
SELECT count(*) FROM (SELECT a FROM t EXCEPT ALL SELECT b FROM t) s;
SELECT count(*) FROM (SELECT a FROM t UNION SELECT b FROM t) s;
\timing off
