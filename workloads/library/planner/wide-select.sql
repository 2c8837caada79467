-- Carries many columns through a join and a sort.
\set size 50
SELECT string_agg(format('c%s int', i), ', ') AS columns FROM generate_series(1, :size) i \gset
CREATE TABLE t (:columns);
SELECT 'SELECT * FROM t JOIN t u USING (c1) ORDER BY t.c2' AS query \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..30 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
