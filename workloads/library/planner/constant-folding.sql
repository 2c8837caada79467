-- Simplifies many expressions that are wholly or partly constant.
\set size 100
CREATE TABLE t (a int NOT NULL, b boolean, c text);
SELECT 'SELECT ' || string_agg(format(
         'ROW(CASE %s WHEN 0 THEN a WHEN 1 + 1 THEN 2 ELSE coalesce(NULL, a, 5) END,
              NOT (a > %1$s AND b = true OR false OR NOT c IS NULL), (ROW(a, 1)).f1, nullif(1, 2),
              (ARRAY[1, 2])[1], %1$s::text::int8, a IS DISTINCT FROM NULL, (a, c) IS NULL,
              greatest(1, 2), (1 > 0) IS TRUE, c::varchar COLLATE "C", ARRAY[1]::int8[])', i), ', ')
       || ' FROM t' AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..2 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
