-- Inserts speculatively, where half of the keys exist and are locked and updated instead.
\set size 1500
CREATE TABLE t (id int PRIMARY KEY, n int);
INSERT INTO t SELECT 2 * i, 0 FROM generate_series(1, :size / 2) i;
\timing on
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i
ON CONFLICT (id) DO UPDATE SET n = t.n + 1;
\timing off
TRUNCATE t;
INSERT INTO t SELECT 2 * i, 0 FROM generate_series(1, :size / 2) i;
