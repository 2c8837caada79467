-- Computes INTERSECT ALL, EXCEPT and UNION from sorted input.
\set size 8000
CREATE TABLE t AS SELECT i / 2 AS a, i / 3 AS b FROM generate_series(1, :size) i;
SET enable_hashagg = off;
SET work_mem = '64MB';
\timing on
SELECT count(*) FROM (SELECT a FROM t INTERSECT ALL SELECT b FROM t) s;
SELECT count(*) FROM (SELECT a FROM t EXCEPT SELECT b FROM t) s;
SELECT count(*) FROM (SELECT a FROM t UNION SELECT b FROM t) s;
\timing off
