-- Tests the many summaries of a BRIN index for narrow ranges, overlaps and nulls.
\set size 300
CREATE TABLE t WITH (fillfactor = 10) AS
SELECT i AS a, int4range(i, i + 2) AS r, nullif(i, 7) AS n, repeat('x', 300) AS filler
FROM generate_series(1, 2 * :size) i;
CREATE INDEX ON t USING brin (a, r, n) WITH (pages_per_range = 1);
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a BETWEEN k AND k + 2 OR a = k OR n IS NULL)),
       sum((SELECT count(*) FROM t WHERE r && near OR r @> k OR r <@ near OR r -|- near)),
       sum((SELECT count(*) FROM t WHERE r >> near AND r << int4range(k + 9, NULL)))
FROM generate_series(1, 10) k, int4range(k, k + 3) near;
\timing off
