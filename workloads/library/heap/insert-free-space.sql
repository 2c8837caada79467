-- Inserts into the gaps that a vacuum left in every page, which the free space map finds.
\set size 8000
CREATE TABLE t (a int, b text);
INSERT INTO t SELECT i, repeat('x', 400) FROM generate_series(1, :size) i;
DELETE FROM t WHERE a % 3 = 0;
VACUUM t;
\timing on
INSERT INTO t SELECT i, repeat('y', 200 + i % 2 * 200) FROM generate_series(1, :size / 3) i;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, repeat('x', 400) FROM generate_series(1, :size) i;
DELETE FROM t WHERE a % 3 = 0;
VACUUM t;
