-- Fetches pages of rows after and before a key of several columns, as keyset pagination does.
\set size 500
CREATE TABLE t AS
SELECT i / 100 AS a, nullif(i % 100, 0) AS b, i AS c FROM generate_series(1, 20 * :size) i;
CREATE INDEX ON t (a, b, c);
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT c FROM t WHERE (a, b, c) > (k / 5, k % 100, 0)
            ORDER BY a, b, c OFFSET 20 LIMIT 1)),
       sum((SELECT c FROM t WHERE (a, b) <= (k / 5, k % 100) AND (a, b) >= (k / 5 - 1, 50)
            ORDER BY a DESC, b DESC, c DESC OFFSET 20 LIMIT 1))
FROM generate_series(1, :size) k;
\timing off
