-- Plans a chain of left joins, each of which may be done before or after the one above it.
\set size 12
CREATE TABLE t (id int, next int);
CREATE INDEX ON t (id);
SELECT 'SELECT * FROM t t0 '
       || string_agg(format('LEFT JOIN t t%s ON t%1$s.id = t%s.next', i, i - 1), ' ') AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..3 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
