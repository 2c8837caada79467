-- Searches a B-tree with a list for each of three columns, in both directions.
\set size 12000
CREATE TABLE t AS
SELECT i % 20 AS a, i / 20 % 30 AS b, nullif(i / 600, 3) AS c FROM generate_series(1, :size) i;
CREATE INDEX ON t (a, b, c);
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t
            WHERE a IN (1, 2, 7, 15, k) AND b IN (0, 3, 4, 20, 29) AND c IN (1, 2, 10, k))),
       sum((SELECT count(*) FROM (
                SELECT FROM t WHERE a IN (1, 2, 7, 15, k) AND b IN (0, 3, 4, 20) AND c < 9
                ORDER BY a DESC, b DESC, c DESC) s))
FROM generate_series(1, 50) k;
\timing off
