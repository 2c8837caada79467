-- Merges many equalities between expressions into a few classes, and derives conditions from them.
\set size 60
CREATE TABLE t (a int, b int);
SELECT 'SELECT count(*) FROM t, t u WHERE t.a + 1 = 5 AND '
       || string_agg(format('t.a + %s = u.a + %1$s AND u.a + %1$s = t.a + %s', i, i + 2), ' AND ')
  AS query FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..4 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
