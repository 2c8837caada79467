-- Logs the images of pages with compression.
\set size 40
CREATE TABLE t AS
SELECT i AS a, md5(i::text) AS b, repeat('x', 100) AS filler FROM generate_series(1, 48 * :size) i;
SET wal_compression = on;
CHECKPOINT;
\timing on
SELECT count(*) FROM (SELECT FROM t WHERE a % 40 = 0 FOR UPDATE) s;
\timing off
CHECKPOINT;
