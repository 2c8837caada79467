-- Estimates containment and overlap of arrays from the statistics of their elements.
\set size 20
CREATE TABLE t AS
  SELECT ARRAY(SELECT k * i % 300 FROM generate_series(1, i % 20) k) AS a
  FROM generate_series(1, 500) i;
ANALYZE t;
SELECT format('SELECT * FROM t WHERE a @> %L OR a && %1$L OR a <@ %1$L OR 5 = ANY (a)',
              array_agg(i)) AS query FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..120 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
