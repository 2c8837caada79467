-- Builds a B-tree on integers in random order.
\set size 20000
CREATE TABLE t AS SELECT hashint4(i) AS a FROM generate_series(1, :size) i;
\timing on
CREATE INDEX t_a ON t (a);
\timing off
DROP INDEX t_a;
