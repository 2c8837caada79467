-- Starts many short B-tree scans whose conditions overlap, mix types or contradict each other.
\set size 600
CREATE TABLE t AS SELECT i AS a, i % 10 AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a, b);
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a > k AND a >= k - 5::bigint AND a < k + 3 AND a <= 9000)),
       sum((SELECT count(*) FROM t WHERE a = k AND a > 300::smallint AND a IS NOT NULL)),
       sum((SELECT count(*) FROM t WHERE a IN (k, 5, 9) AND a IN (k, 9) AND a > 7::bigint)),
       sum((SELECT count(*) FROM t
            WHERE a = ANY (ARRAY[k, 3, NULL]::bigint[]) AND b < ANY (ARRAY[2, k % 10]))),
       sum((SELECT count(*) FROM t WHERE a IS NULL AND a < k))
FROM generate_series(1, :size) k;
\timing off
