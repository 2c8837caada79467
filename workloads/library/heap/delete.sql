-- Deletes every row of a table.
\set size 15000
CREATE TABLE t (a int);
INSERT INTO t SELECT generate_series(1, :size);
\timing on
DELETE FROM t;
\timing off
TRUNCATE t;
INSERT INTO t SELECT generate_series(1, :size);
