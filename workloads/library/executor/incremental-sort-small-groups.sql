-- Finishes the sort of rows that an index has put in groups of five.
-- requires: 13
\set size 15000
CREATE TABLE t AS SELECT i / 5 AS a, hashint4(i) AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
SET enable_sort = off;
\timing on
SELECT a, b FROM t ORDER BY a, b OFFSET :size - 1;
\timing off
