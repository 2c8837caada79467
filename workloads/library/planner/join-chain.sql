-- Searches every order of a chain of joins.
\set size 8
CREATE TABLE t (id int PRIMARY KEY, next int);
CREATE INDEX ON t (next);
SET geqo = off;
SET join_collapse_limit = 12;
SELECT 'SELECT t0.id FROM t t0 '
       || string_agg(format('JOIN t t%s ON t%1$s.id = t%s.next', i, i - 1), ' ') AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..4 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
