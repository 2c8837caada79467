-- Tests integers and text against long lists of constants.
\set size 200
CREATE TABLE t AS SELECT i AS a, 'k' || i AS b FROM generate_series(1, 5000) i;
SELECT string_agg((i * 3)::text, ', ') AS numbers,
       string_agg(quote_literal('k' || i), ', ') AS words
FROM generate_series(1, :size) i \gset
PREPARE query AS
  SELECT (SELECT sum((a IN (:numbers))::int + (b NOT IN (:words))::int) + i FROM t)
  FROM generate_series(1, 10) i;
\timing on
EXECUTE query;
\timing off
