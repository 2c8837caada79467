-- Removes left joins to tables whose columns are not used.
\set size 16
CREATE TABLE t (id int PRIMARY KEY, next int);
SELECT 'SELECT t0.id FROM t t0 '
       || string_agg(format('LEFT JOIN %s t%s ON t%2$s.id = t%s.next',
                            CASE WHEN i % 10 > 0 THEN 't'
                                 ELSE '(SELECT id, max(next) AS next FROM t GROUP BY id)' END,
                            i, i / 2), ' ') AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..20 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
