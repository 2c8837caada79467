-- Builds a GIN index on arrays of integers, some of them frequent and most rare.
\set size 4000
CREATE TABLE t AS
SELECT ARRAY[0, i % 2, i % 100, hashint4(i) & 1023, hashint4(i), NULL] AS a
FROM generate_series(1, :size) i;
\timing on
CREATE INDEX t_a ON t USING gin (a);
\timing off
DROP INDEX t_a;
