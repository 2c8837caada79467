-- Pulls up subqueries that are nested deeply.
\set size 10
CREATE TABLE t (a int, b int, c int);
SELECT repeat('SELECT a + 1 AS a, b, c FROM (', :size) || 'SELECT * FROM t'
       || repeat(') s WHERE b > 0', :size) AS query \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..40 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
