-- Joins three tables on many columns, which gives merge joins many sort orders to try.
\set size 12
SELECT string_agg(format('c%s int', i), ', ') AS columns, string_agg('c' || i, ', ') AS keys
FROM generate_series(1, :size) i \gset
CREATE TABLE t (:columns);
CREATE INDEX ON t (c3, c1, c2);
SELECT format('SELECT count(*) FROM t JOIN t u USING (%s) JOIN t v USING (%1$s)', :'keys')
  AS query \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..6 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
