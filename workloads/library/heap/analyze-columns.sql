-- Computes the statistics of unique, skewed, null and text columns.
\set size 4000
CREATE TABLE t AS
SELECT i AS id, 1000 / (1 + i % 1000) AS skewed, nullif(i % 2, 0) AS half, md5(i::text) AS label
FROM generate_series(1, :size) i;
\timing on
ANALYZE t;
\timing off
