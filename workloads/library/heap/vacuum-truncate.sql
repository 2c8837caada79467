-- Vacuums a table whose many last pages have become empty, and gives them back.
\set size 600
CREATE TABLE t (a int, filler text) WITH (fillfactor = 10);
INSERT INTO t SELECT i, repeat('x', 500) FROM generate_series(1, :size) i;
DELETE FROM t WHERE a > 10;
\timing on
VACUUM t;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, repeat('x', 500) FROM generate_series(1, :size) i;
DELETE FROM t WHERE a > 10;
