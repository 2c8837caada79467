-- Vacuums scattered entries out of a unique B-tree and out of one with posting lists.
\set size 12000
CREATE TABLE t (a int, b int);
INSERT INTO t SELECT i, i % 100 FROM generate_series(1, :size) i;
CREATE UNIQUE INDEX t_a ON t (a);
CREATE INDEX t_b ON t (b);
DELETE FROM t WHERE a % 3 = 0;
\timing on
VACUUM t;
\timing off
DROP INDEX t_a, t_b;
TRUNCATE t;
INSERT INTO t SELECT i, i % 100 FROM generate_series(1, :size) i;
CREATE UNIQUE INDEX t_a ON t (a);
CREATE INDEX t_b ON t (b);
DELETE FROM t WHERE a % 3 = 0;
