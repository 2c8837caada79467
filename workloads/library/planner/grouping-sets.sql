-- Arranges many grouping sets into rollups, and chooses which of them to hash.
\set size 100
CREATE TABLE t AS
  SELECT i % 2 AS c0, i % 3 AS c1, i % 5 AS c2, i % 7 AS c3, i % 11 AS c4, i % 13 AS c5,
         i % 17 AS c6, i % 19 AS c7, i % 23 AS c8, i % 29 AS c9, i % 31 AS c10
  FROM generate_series(1, 300) i;
ANALYZE t;
SET work_mem = '256kB';
SELECT 'SELECT count(*), grouping(c0) FROM t GROUP BY GROUPING SETS ((), '
       || string_agg((SELECT '(' || string_agg('c' || k, ', ') || ')'
                      FROM generate_series(0, 10) k WHERE i & (1 << k) > 0), ', ')
       || ') HAVING c0 > 0' AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..4 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
