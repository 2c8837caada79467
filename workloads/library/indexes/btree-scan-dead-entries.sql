-- Scans a B-tree over deleted rows, marks their entries dead, and then skips them.
\set size 8000
CREATE TABLE t (a int, b int);
CREATE INDEX ON t (a);
SET enable_seqscan = off;
SET enable_bitmapscan = off;
INSERT INTO t SELECT i / 4, i FROM generate_series(1, :size) i;
DELETE FROM t WHERE b % 100 > 0;
\timing on
SELECT sum((SELECT sum(b) FROM t WHERE a > k)) FROM generate_series(1, 20) k;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i / 4, i FROM generate_series(1, :size) i;
DELETE FROM t WHERE b % 100 > 0;
