-- Fills and reads a temporary table that is larger than the session's local buffers.
\set size 12000
SET temp_buffers = '800kB';
CREATE TEMPORARY TABLE t (a int, b text);
\timing on
INSERT INTO t SELECT i, repeat('x', 100) FROM generate_series(1, :size) i;
SELECT count(*) FROM t;
\timing off
TRUNCATE t;
