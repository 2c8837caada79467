-- Restarts index scans whose keys are arrays, rows and null tests that depend on an outer row.
\set size 1500
CREATE TABLE t AS SELECT i AS a, nullif(i % 5, 0) AS b, i AS c FROM generate_series(1, :size) i;
CREATE INDEX ON t (a, b);
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT sum(c) FROM t WHERE a = ANY (ARRAY[o.a, o.a + 3]) AND b IS NOT NULL)),
       sum((SELECT c FROM t WHERE (a, b) > (o.a, 2) ORDER BY a, b LIMIT 1))
FROM t o;
\timing off
