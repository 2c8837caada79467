-- Gathers statistics of the elements of arrays and text search vectors, and of ranges.
-- requires: 14
\set size 1500
CREATE TABLE t AS
  SELECT ARRAY[i % 7, i % 100, i] AS a, format('w%s x%s y%s', i % 7, i % 100, i)::tsvector AS b,
         int4range(i, i + i % 50) AS c, int4multirange(int4range(i, i + 5)) AS d
  FROM generate_series(1, :size) i;
\timing on
ANALYZE t;
\timing off
