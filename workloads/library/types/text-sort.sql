-- Sorts strings that differ in their first bytes.
\set size 10000
CREATE TABLE t AS SELECT md5(i::text) AS s FROM generate_series(1, :size) i;
\timing on
SELECT s FROM t ORDER BY s OFFSET :size - 1;
