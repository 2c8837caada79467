-- Estimates a text search query of many words and prefixes from the commonest lexemes.
\set size 50
CREATE TABLE t AS
  SELECT array_to_tsvector(ARRAY(SELECT 'w' || k * i % 900 FROM generate_series(1, 10) k)) AS a
  FROM generate_series(1, 400) i;
ANALYZE t;
SELECT format('SELECT * FROM t WHERE a @@ %L::tsquery',
              string_agg(format('(w%s & !w1%1$s:*)', i), ' | ')) AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..20 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
