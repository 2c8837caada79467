-- Fetches half of a table's rows through an exact bitmap.
\set size 10000
CREATE TABLE t AS SELECT i % 100 AS a, i AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
SET enable_seqscan = off;
SET enable_indexscan = off;
\timing on
SELECT sum((SELECT sum(b) FROM t WHERE a BETWEEN i AND i + 50)) FROM generate_series(1, 12) i;
\timing off
