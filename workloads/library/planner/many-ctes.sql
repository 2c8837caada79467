-- Plans a chain of common table expressions, most of which are inlined.
\set size 16
CREATE TABLE t (a int, b int);
SELECT 'WITH c0 AS (SELECT * FROM t), '
       || string_agg(format('c%s AS %s (SELECT a, b + 1 AS b FROM c%s WHERE a > %1$s)',
                            i, CASE WHEN i % 4 = 0 THEN 'MATERIALIZED' END, i - 1), ', ')
       || ' SELECT * FROM c' || :size AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..12 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
