-- Orders and estimates many keys of GROUP BY and DISTINCT, of which an index supplies a few.
\set size 50
SELECT string_agg(format('c%s int', i), ', ') AS columns, string_agg('c' || i, ', ') AS keys
FROM generate_series(1, :size) i \gset
CREATE TABLE t (:columns);
CREATE INDEX ON t (c3, c2);
SELECT format('SELECT DISTINCT %s, count(*) FROM t GROUP BY %1$s ORDER BY c2', :'keys')
  AS query \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..20 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
