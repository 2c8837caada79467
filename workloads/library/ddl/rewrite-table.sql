-- Rewrites a table to change the type of a column.
\set size 8000
CREATE TABLE t AS SELECT i AS a, i AS b FROM generate_series(1, :size) i;
\timing on
ALTER TABLE t ALTER a TYPE int8;
\timing off
ALTER TABLE t ALTER a TYPE int;
