-- Orders many window clauses so that they share sorts.
\set size 12
CREATE TABLE t (a int, b int, c int);
CREATE INDEX ON t (a);
SELECT 'SELECT ' || string_agg(format('%s OVER (PARTITION BY a ORDER BY b + %s / 2 %s)',
                                      (ARRAY['row_number()', 'sum(c)', 'lag(c)'])[1 + i % 3], i,
                                      (ARRAY['', 'ROWS 5 PRECEDING'])[1 + i % 2]), ', ')
       || ' FROM t' AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..20 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
