-- Runs a full hash join in which most keys on both sides are null.
\set size 15000
CREATE TABLE t AS SELECT CASE WHEN i % 10 = 0 THEN i END AS a FROM generate_series(1, :size) i;
SET work_mem = '64MB';
SET enable_mergejoin = off;
SET enable_nestloop = off;
\timing on
SELECT count(*) FROM t FULL JOIN t u USING (a);
\timing off
