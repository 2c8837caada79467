-- Grows a hash table in which every row makes a new group.
\set size 20000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
SET enable_sort = off;
SET work_mem = '256MB';
\timing on
SELECT sum(n) FROM (SELECT count(*) AS n FROM t GROUP BY a) s;
\timing off
