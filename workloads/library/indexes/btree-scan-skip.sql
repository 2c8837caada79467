-- Searches a B-tree by its second column alone, below a first column with few values.
\set size 15000
CREATE TABLE t AS
SELECT nullif(i % 12, 0) AS a, 'kind ' || i % 12 AS kind, i / 12 AS b
FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT kind, b FROM t;
CREATE INDEX ON t (a, b);
CREATE INDEX ON u (kind, b);
VACUUM t, u;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE b = k)),
       sum((SELECT count(*) FROM u WHERE b = k)),
       sum((SELECT count(*) FROM (
                SELECT FROM t WHERE a > 2 AND a < 9 AND b = k ORDER BY a DESC, b DESC) s)),
       sum((SELECT count(*) FROM u WHERE kind BETWEEN 'kind 2' AND 'kind 7' AND b IN (k, 2 * k)))
FROM generate_series(10, 600, 10) k;
\timing off
