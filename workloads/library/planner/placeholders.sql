-- Pulls up subqueries below outer joins, whose expressions must still become null.
\set size 4
CREATE TABLE t (a int, b int);
SET join_collapse_limit = 4;
SELECT 'SELECT * FROM t s0 '
       || string_agg(format('LEFT JOIN (SELECT a, coalesce(b, 0) AS b, %s AS n FROM t) s%1$s
                               ON s%1$s.a = s%s.b', i, i - 1), ' ') AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..20 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
