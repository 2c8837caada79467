-- Tests the summaries of a BRIN index that hold several intervals or a Bloom filter.
-- requires: 14
\set size 6000
CREATE TABLE t AS
SELECT i + i % 4 * 100000 AS a, hashint4(i) AS b, repeat('x', 100) AS filler
FROM generate_series(1, :size) i;
CREATE INDEX ON t USING brin (a int4_minmax_multi_ops, b int4_bloom_ops (n_distinct_per_range = 60))
WITH (pages_per_range = 1);
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a = k OR a < k OR a >= 300000 + :size - k)),
       sum((SELECT count(*) FROM t WHERE b = hashint4(k)))
FROM generate_series(1, 25) k;
\timing off
