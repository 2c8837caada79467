-- Removes joins of a table to itself on its primary key.
-- requires: 18
\set size 12
CREATE TABLE t (id int PRIMARY KEY, value int);
SET join_collapse_limit = 1000;
SET from_collapse_limit = 1000;
SELECT 'SELECT t0.id FROM t t0 '
       || string_agg(format('JOIN t t%s ON t%1$s.id = t%s.id AND t%1$s.value > %1$s', i, i - 1),
                     ' ') AS query FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..16 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
