-- Looks up text keys one by one in a hash index.
\set size 6000
CREATE TABLE t AS SELECT md5(i::text) AS a, i AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t USING hash (a);
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT b FROM t WHERE t.a = probe.a)) FROM t AS probe;
\timing off
