-- Freezes the new rows of a table.
\set size 30000
CREATE TABLE t (a int);
INSERT INTO t SELECT generate_series(1, :size);
\timing on
VACUUM (FREEZE) t;
\timing off
TRUNCATE t;
INSERT INTO t SELECT generate_series(1, :size);
