-- Compares each row with ANY and ALL of an array that is not a constant.
\set size 100
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, 4000) i;
CREATE TABLE u AS SELECT array_agg(-i) AS list FROM generate_series(1, :size) i;
\timing on
SELECT bool_or(a = ANY (list)), bool_and(a > ALL (list)) FROM t, u;
\timing off
