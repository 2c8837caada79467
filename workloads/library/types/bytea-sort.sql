-- Sorts byte strings.
\set size 10000
CREATE TABLE t AS SELECT decode(md5(i::text), 'hex') AS b FROM generate_series(1, :size) i;
\timing on
SELECT b FROM t ORDER BY b OFFSET :size - 1;
