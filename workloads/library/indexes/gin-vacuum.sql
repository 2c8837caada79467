-- Vacuums the posting lists and posting trees of a GIN index, some pages of which become empty.
\set size 20000
CREATE TABLE t (id int, a int[]);
INSERT INTO t SELECT i, ARRAY[-1, i % 500] FROM generate_series(1, :size) i;
CREATE INDEX t_a ON t USING gin (a);
DELETE FROM t WHERE id % 10 = 0 OR id BETWEEN :size * 0.3 AND :size * 0.95;
\timing on
VACUUM t;
\timing off
DROP INDEX t_a;
TRUNCATE t;
INSERT INTO t SELECT i, ARRAY[-1, i % 500] FROM generate_series(1, :size) i;
CREATE INDEX t_a ON t USING gin (a);
DELETE FROM t WHERE id % 10 = 0 OR id BETWEEN :size * 0.3 AND :size * 0.95;
