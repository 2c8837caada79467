-- Plans many scalar subqueries in a select list, half of them correlated.
\set size 24
CREATE TABLE t (a int PRIMARY KEY, b int);
SELECT 'SELECT ' || string_agg(format('(SELECT b FROM t u WHERE u.a = %s + %s)', i,
                                      CASE WHEN i % 2 = 0 THEN 't.b' ELSE '0' END), ', ')
       || ' FROM t' AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..8 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
