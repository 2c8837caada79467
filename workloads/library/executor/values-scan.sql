-- Reads a long VALUES list of expressions again and again.
\set size 1000
SELECT string_agg(format('(%s + i, ''x'')', i), ', ') AS list FROM generate_series(1, :size) i \gset
PREPARE query AS
  SELECT sum((SELECT sum(a) FROM (VALUES :list) v (a, b))) FROM generate_series(1, 20) i;
\timing on
EXECUTE query;
\timing off
