-- Reads a whole B-tree for conditions on its later columns, which few entries meet.
\set size 15000
CREATE TABLE t AS
SELECT i AS a, hashint4(i) & 1023 AS b, nullif(i % 50, 0) AS c FROM generate_series(1, :size) i;
CREATE INDEX ON t (a, b, c);
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a > 0 AND b = k AND c > 10)) FROM generate_series(1, 8) k;
SELECT count(*) FROM t WHERE a > 0 AND c IS NULL;
SELECT count(*) FROM t WHERE a > 0 AND b IN (1, 50, 900) AND c IS NOT NULL;
\timing off
