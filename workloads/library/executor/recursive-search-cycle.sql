-- Walks a tree while keeping the path to each node, for SEARCH and CYCLE.
-- requires: 14
\set size 2000
\timing on
WITH RECURSIVE r (n) AS (
  SELECT 1 UNION ALL SELECT n * 2 + k FROM r, (VALUES (0), (1)) v (k) WHERE n * 2 + k <= :size
) SEARCH DEPTH FIRST BY n SET place CYCLE n SET looped USING path
SELECT max(cardinality(place)), max(cardinality(path)) FROM r;
\timing off
