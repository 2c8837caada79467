-- Vacuums scattered dead rows out of a table without indexes, in one pass.
\set size 30000
CREATE TABLE t (a int);
INSERT INTO t SELECT generate_series(1, :size);
DELETE FROM t WHERE a % 4 = 0;
\timing on
VACUUM t;
\timing off
TRUNCATE t;
INSERT INTO t SELECT generate_series(1, :size);
DELETE FROM t WHERE a % 4 = 0;
