-- Expands set-returning functions of unequal lengths in a select list.
\set size 15000
CREATE TABLE t AS SELECT i AS a, ARRAY[i, i + 1] AS list FROM generate_series(1, :size) i;
\timing on
SELECT count(*) FROM (SELECT a, unnest(list), generate_series(a, a + 3) FROM t) s;
\timing off
