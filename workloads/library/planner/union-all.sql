-- Flattens a UNION ALL of many branches, and pushes a condition into each.
\set size 100
CREATE TABLE t (a int PRIMARY KEY, b int);
SELECT 'SELECT * FROM (' || string_agg(format('SELECT a, b + %s FROM t', i), ' UNION ALL ')
       || ') s WHERE a < 10 ORDER BY a' AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..2 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
