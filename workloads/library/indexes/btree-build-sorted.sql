-- Builds a unique B-tree on big integers that are already in order.
\set size 25000
CREATE TABLE t AS SELECT i::bigint AS a FROM generate_series(1, :size) i;
\timing on
CREATE UNIQUE INDEX t_a ON t (a);
\timing off
DROP INDEX t_a;
