-- Tries to prove the predicate of each of many partial indexes.
\set size 40
CREATE TABLE t (a int, state int, note text, done boolean);
SELECT format('CREATE INDEX ON t (a) WHERE state IN (%s, %s, 0) AND note IS NOT NULL
                 AND (NOT done OR a > %1$s)', i, i + 1)
FROM generate_series(1, :size) i \gexec
SELECT 'SELECT a FROM t WHERE (state = 3 OR state IN (0, 4)) AND note > ''x'' AND a > 20'
  AS query \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..8 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
