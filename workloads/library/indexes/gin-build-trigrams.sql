-- Builds a GIN index on the trigrams of text.
\set size 800
CREATE EXTENSION IF NOT EXISTS pg_trgm;
CREATE TABLE t AS SELECT 'Order ' || left(md5(i::text), 16) AS a FROM generate_series(1, :size) i;
\timing on
CREATE INDEX t_a ON t USING gin (a gin_trgm_ops);
\timing off
DROP INDEX t_a;
