-- Walks a graph with cycles, and drops the nodes that it has already seen.
\set size 5000
CREATE TABLE edge AS
  SELECT i AS source, 1 + (i * 3 + k) % :size AS target
  FROM generate_series(1, :size) i, generate_series(0, 2) k;
CREATE INDEX ON edge (source);
SET enable_hashjoin = off;
SET enable_mergejoin = off;
SET enable_bitmapscan = off;
\timing on
WITH RECURSIVE r (n) AS (SELECT 1 UNION SELECT target FROM r JOIN edge ON source = n)
SELECT count(*) FROM r;
\timing off
