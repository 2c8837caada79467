-- Turns many min and max aggregates into index lookups.
\set size 10
CREATE TABLE t (a int);
CREATE INDEX ON t (a);
CREATE INDEX ON t ((a + 1));
SELECT 'SELECT ' || string_agg(format('(SELECT max(a) - min(a + 1) FROM t WHERE a > %s)', i), ', ')
  AS query FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..6 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
