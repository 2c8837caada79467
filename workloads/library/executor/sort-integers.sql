-- Sorts a single column of integers in random order.
\set size 30000
CREATE TABLE t AS SELECT hashint4(i) AS a FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT a FROM t ORDER BY a OFFSET :size - 1;
\timing off
