-- Builds a GIN index on documents for text search.
\set size 1200
CREATE TABLE t AS
SELECT array_to_tsvector(array_agg('word' || abs(hashint4(i)) % (1 + i % 2000))) AS a
FROM generate_series(1, 15 * :size) i GROUP BY i % :size;
\timing on
CREATE INDEX t_a ON t USING gin (a);
\timing off
DROP INDEX t_a;
