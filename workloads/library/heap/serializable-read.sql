-- Reads rows by an index in a serializable transaction, which takes and merges predicate locks.
\set size 5000
CREATE TABLE t AS SELECT i AS a, i AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
BEGIN ISOLATION LEVEL SERIALIZABLE;
SELECT sum((SELECT b FROM t WHERE a = k * 7919 % :size)) FROM generate_series(1, :size) k;
SELECT sum(b) FROM t WHERE a > 0;
COMMIT;
\timing off
