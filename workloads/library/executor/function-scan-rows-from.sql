-- Zips functions that return records and scalars, with ordinality.
\set size 8000
CREATE TYPE pair AS (a int, b text);
CREATE TABLE t AS SELECT array_agg((i, 'x')::pair) AS pairs, array_agg(i) AS numbers
  FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT count(b), sum(n), sum(place)
FROM t, ROWS FROM (unnest(pairs), unnest(numbers), abs(-1)) WITH ORDINALITY f (a, b, n, x, place);
\timing off
