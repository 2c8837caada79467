-- Plans a chain of lateral subqueries and functions, each of which depends on the one before.
\set size 8
CREATE TABLE t (a int PRIMARY KEY, b int);
SELECT 'SELECT * FROM t s0 '
       || string_agg(format('LEFT JOIN LATERAL %s s%s (a, b) ON true',
                            format((ARRAY['(SELECT * FROM t WHERE a > s%s.b ORDER BY a LIMIT 1)',
                                          '(SELECT a, s%s.a FROM t WHERE a = s%1$s.b)',
                                          'unnest(ARRAY[s%s.a], ARRAY[s%1$s.b])',
                                          '(VALUES (s%s.a, 1), (2, s%1$s.b))'])[1 + i % 4], i - 1),
                            i), ' ') AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..10 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
