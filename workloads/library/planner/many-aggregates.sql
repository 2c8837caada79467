-- Finds the shared states and the best input order among many aggregates.
\set size 80
CREATE TABLE t (a int, b int, c float8);
SELECT 'SELECT a, ' || string_agg(format(
         (ARRAY['sum(b + %s)',
                'avg(c + %s)', 'stddev(c + %s)', 'count(DISTINCT b + %s)'])[1 + i % 4],
         i / 8), ' + ')
       || ' FROM t GROUP BY a' AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..8 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
