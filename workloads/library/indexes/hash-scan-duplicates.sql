-- Reads long chains of overflow pages in a hash index: forward, backward and into a bitmap.
\set size 8000
CREATE TABLE t AS SELECT i % 4 AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t USING hash (a);
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a IN (k % 4, 9))) FROM generate_series(1, 12) k;
BEGIN;
SET LOCAL enable_bitmapscan = off;
DECLARE c SCROLL CURSOR FOR SELECT * FROM t WHERE a = 1;
MOVE FORWARD ALL IN c;
MOVE BACKWARD :size IN c;
SELECT sum((SELECT count(*) FROM t WHERE a = k % 4)) FROM generate_series(1, 12) k;
COMMIT;
\timing off
