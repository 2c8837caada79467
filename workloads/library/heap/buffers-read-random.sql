-- Reads the pages of a table that is larger than shared buffers by an index and by a bitmap.
-- server: shared_buffers=2MB
\set size 1200
CREATE TABLE t WITH (fillfactor = 10) AS
SELECT hashint4(i) AS a, repeat('x', 500) AS filler FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
VACUUM t;
SET enable_seqscan = off;
\timing on
SET enable_bitmapscan = off;
SELECT count(filler) FROM t WHERE a IS NOT NULL;
SET enable_bitmapscan = on;
SELECT count(filler) FROM t WHERE a > 0 OR a < -2000000000;
\timing off
