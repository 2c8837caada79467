-- Matches a long list of equalities that are joined by OR to an index.
\set size 400
CREATE TABLE t AS SELECT i AS a, i AS b FROM generate_series(1, 1000) i;
CREATE INDEX ON t (a);
CREATE INDEX ON t (b);
ANALYZE t;
SELECT 'SELECT * FROM t WHERE '
       || string_agg(format('%s = %s', (ARRAY['a', 'b'])[1 + i % 2], i), ' OR ') AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..4 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
