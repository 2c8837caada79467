-- Builds a BRIN index of each kind of summary with parallel workers, whose summaries are merged.
-- requires: 17
\set size 12000
CREATE TABLE t WITH (parallel_workers = 2) AS
SELECT i AS a, i / 50 AS b, i % 100 AS c, int4range(i, i + 5) AS d FROM generate_series(1, :size) i;
SET max_parallel_maintenance_workers = 2;
\timing on
CREATE INDEX t_a ON t USING brin (a, b int4_minmax_multi_ops, c int4_bloom_ops, d)
WITH (pages_per_range = 3);
\timing off
DROP INDEX t_a;
