-- Inserts into a table with many B-trees.
\set size 16
CREATE TABLE t (a int, b int);
SELECT 'CREATE INDEX ON t (a, b)' FROM generate_series(1, :size) \gexec
\timing on
INSERT INTO t SELECT i % 20, i FROM generate_series(1, 600) i;
\timing off
TRUNCATE t;
