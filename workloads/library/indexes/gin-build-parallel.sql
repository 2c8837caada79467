-- Builds a GIN index with parallel workers, whose lists of rows are merged.
-- requires: 18
\set size 5000
CREATE TABLE t WITH (parallel_workers = 2) AS
SELECT ARRAY['all', 'a' || i % 10, 'b' || i % 1000] AS a FROM generate_series(1, :size) i;
SET max_parallel_maintenance_workers = 2;
\timing on
CREATE INDEX t_a ON t USING gin (a);
\timing off
DROP INDEX t_a;
