-- Sorts text whose first bytes decide the order.
\set size 15000
CREATE TABLE t AS SELECT to_hex(hashint4extended(i, 0)) AS a FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT a FROM t ORDER BY a OFFSET :size - 1;
\timing off
