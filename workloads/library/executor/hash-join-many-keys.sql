-- Hashes on four keys, of integer and text types.
\set size 8000
CREATE TABLE t AS SELECT i % 10 AS a, i::int8 / 10 AS b, 'key' || i AS c, i % 3 AS d
  FROM generate_series(1, :size) i;
SET enable_mergejoin = off;
SET enable_nestloop = off;
SET work_mem = '64MB';
\timing on
SELECT count(*) FROM t JOIN t u USING (a, b, c, d);
\timing off
