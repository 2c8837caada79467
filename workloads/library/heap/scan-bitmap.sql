-- Fetches rows by bitmaps, from few on a page to most.
\set size 15000
CREATE TABLE t AS SELECT hashint4(i) & 255 AS a, i AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
SET enable_seqscan = off;
SET enable_indexscan = off;
\timing on
SELECT sum((SELECT sum(b) FROM t WHERE a = k)) FROM generate_series(1, 100) k;
SELECT sum((SELECT sum(b) FROM t WHERE a > k)) FROM generate_series(50, 52) k;
\timing off
