-- Sorts floating-point numbers, through the general comparator.
\set size 20000
CREATE TABLE t AS SELECT hashint4(i) / 7::float8 AS a FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT a FROM t ORDER BY a OFFSET :size - 1;
\timing off
