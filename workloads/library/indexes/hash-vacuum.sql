-- Vacuums a hash index, and squeezes its chains of overflow pages.
\set size 10000
CREATE TABLE t (a int, b int);
INSERT INTO t SELECT i % 16, i FROM generate_series(1, :size) i;
CREATE INDEX t_a ON t USING hash (a);
DELETE FROM t WHERE b % 3 > 0;
\timing on
VACUUM t;
\timing off
DROP INDEX t_a;
TRUNCATE t;
INSERT INTO t SELECT i % 16, i FROM generate_series(1, :size) i;
CREATE INDEX t_a ON t USING hash (a);
DELETE FROM t WHERE b % 3 > 0;
