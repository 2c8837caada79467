-- Refutes the CHECK constraints of many inheritance children.
\set size 40
CREATE TABLE t (a int, kind text);
SELECT format('CREATE TABLE t%s (CHECK (a >= %1$s0 AND a < %1$s9 AND kind IN (''x'', ''y'')))
                 INHERITS (t)', i)
FROM generate_series(1, :size) i \gexec
SELECT 'SELECT t FROM t WHERE (a IN (11, 22, 33) OR a IS NULL) AND kind <> ''z'' FOR UPDATE'
  AS query \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..8 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
