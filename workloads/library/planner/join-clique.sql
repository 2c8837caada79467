-- Joins tables that all share one key, so that any pair of them can be joined.
\set size 5
CREATE TABLE t (id int, value int);
CREATE INDEX ON t (id);
SET join_collapse_limit = 7;
SELECT 'SELECT count(*) FROM t t0 ' || string_agg(format('JOIN t t%s USING (id)', i), ' ') AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..2 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
