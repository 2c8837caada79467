-- Builds a hash index on integers, in the order of the table.
\set size 10000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
\timing on
CREATE INDEX t_a ON t USING hash (a);
\timing off
DROP INDEX t_a;
