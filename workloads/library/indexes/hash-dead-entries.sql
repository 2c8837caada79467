-- Marks the entries of deleted rows dead in a hash index, and reuses their space for new ones.
\set size 4000
CREATE TABLE t (a int);
CREATE INDEX ON t USING hash (a);
SET enable_seqscan = off;
SET enable_bitmapscan = off;
INSERT INTO t SELECT i % 20 FROM generate_series(1, :size) i;
DELETE FROM t;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a = k)) FROM generate_series(0, 19) k;
INSERT INTO t SELECT i % 20 FROM generate_series(1, :size) i;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i % 20 FROM generate_series(1, :size) i;
DELETE FROM t;
