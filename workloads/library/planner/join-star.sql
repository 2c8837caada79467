-- Searches every order of the joins of a fact table to its dimensions.
\set size 7
SELECT string_agg(format('d%s int', i), ', ') AS columns FROM generate_series(1, :size) i \gset
CREATE TABLE fact (:columns);
CREATE TABLE dimension (id int PRIMARY KEY, kind int);
SELECT 'SELECT count(*) FROM fact '
       || string_agg(format('JOIN dimension x%s ON x%1$s.id = d%1$s AND x%1$s.kind > 0', i), ' ')
  AS query FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..2 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
