-- Fills, updates and scans a temporary table larger than its buffers.
\set size 6000
SET temp_buffers = '800kB';
CREATE TEMP TABLE scratch (a int, filler char(200));
\timing on
INSERT INTO scratch SELECT i, '' FROM generate_series(1, :size) i;
UPDATE scratch SET a = 0 WHERE a % 100 = 0;
SELECT count(*) FROM scratch;
\timing off
TRUNCATE scratch;
