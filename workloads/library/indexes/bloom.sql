-- Inserts into and searches an index of the bloom module, which writes generic WAL.
\set size 1200
CREATE EXTENSION IF NOT EXISTS bloom;
CREATE TABLE t (a int, b int);
CREATE INDEX ON t USING bloom (a, b);
SET enable_seqscan = off;
\timing on
INSERT INTO t SELECT i, i % 100 FROM generate_series(1, :size) i;
SELECT sum((SELECT count(*) FROM t WHERE a = k AND b = k)) FROM generate_series(1, 50) k;
\timing off
TRUNCATE t;
