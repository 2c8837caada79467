-- Turns EXISTS, NOT EXISTS and IN into joins, and considers making their inner sides unique.
\set size 4
CREATE TABLE t (a int, b int);
CREATE INDEX ON t (a);
INSERT INTO t SELECT i % 50, i % 7 FROM generate_series(1, 500) i;
ANALYZE t;
SET geqo_threshold = 8;
SET geqo_pool_size = 10;
SELECT 'SELECT a FROM t WHERE '
       || string_agg(format((ARRAY['NOT EXISTS (SELECT FROM t u WHERE u.a = t.a + %s)',
                                   'EXISTS (SELECT FROM t u WHERE u.a = t.a AND u.b > %s)',
                                   'b IN (SELECT a + %s FROM t)'])[1 + i % 3], i), ' AND ') AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..5 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
