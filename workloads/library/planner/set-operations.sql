-- Plans a long series of UNION, INTERSECT and EXCEPT.
\set size 30
CREATE TABLE t (a int PRIMARY KEY, b int);
SELECT 'SELECT a, b FROM t '
       || string_agg(format('%s SELECT a, b FROM t WHERE b > %s',
                            (ARRAY['UNION', 'UNION', 'INTERSECT', 'EXCEPT', 'UNION ALL'])
                              [1 + i % 5], i), ' ') AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..4 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
