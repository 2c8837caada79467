-- Updates rows with and without replacing their out-of-line values, then deletes them.
\set size 150
CREATE TABLE t (n int, kept text, changed text);
ALTER TABLE t ALTER kept SET STORAGE EXTERNAL, ALTER changed SET STORAGE EXTERNAL;
INSERT INTO t SELECT i, repeat('k', 4000), repeat('c', 4000) FROM generate_series(1, :size) i;
\timing on
UPDATE t SET n = n + 1;
UPDATE t SET changed = changed || 'x';
DELETE FROM t;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, repeat('k', 4000), repeat('c', 4000) FROM generate_series(1, :size) i;
