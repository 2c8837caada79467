-- Vacuums a GiST index, and unlinks the pages that become empty.
\set size 9000
CREATE TABLE t (id int, a point);
INSERT INTO t SELECT i, point(i % 100, i / 100) FROM generate_series(1, :size) i;
CREATE INDEX t_a ON t USING gist (a) WITH (fillfactor = 30);
DELETE FROM t WHERE id % 3 = 0 OR id < :size / 2;
\timing on
VACUUM t;
\timing off
DROP INDEX t_a;
TRUNCATE t;
INSERT INTO t SELECT i, point(i % 100, i / 100) FROM generate_series(1, :size) i;
CREATE INDEX t_a ON t USING gist (a) WITH (fillfactor = 30);
DELETE FROM t WHERE id % 3 = 0 OR id < :size / 2;
