-- Sorts integers that are already in order.
\set size 25000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT a FROM t ORDER BY a OFFSET :size - 1;
\timing off
