-- Vacuums a table with indexes in random order, whose entries are each sought among the dead rows.
\set size 10000
CREATE TABLE t (a int, b int, filler text);
INSERT INTO t SELECT hashint4(i), i, repeat('x', 100) FROM generate_series(1, :size) i;
CREATE INDEX t_1 ON t (a);
CREATE INDEX t_2 ON t (a);
CREATE INDEX t_3 ON t (a);
DELETE FROM t WHERE b % 20 = 0 OR b % 1000 < 100;
\timing on
VACUUM t;
\timing off
DROP INDEX t_1, t_2, t_3;
TRUNCATE t;
INSERT INTO t SELECT hashint4(i), i, repeat('x', 100) FROM generate_series(1, :size) i;
CREATE INDEX t_1 ON t (a);
CREATE INDEX t_2 ON t (a);
CREATE INDEX t_3 ON t (a);
DELETE FROM t WHERE b % 20 = 0 OR b % 1000 < 100;
