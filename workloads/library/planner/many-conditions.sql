-- Estimates and orders many range conditions that are joined by AND.
\set size 250
CREATE TABLE t AS SELECT i AS a, i AS b FROM generate_series(1, 1000) i;
CREATE INDEX ON t (a);
ANALYZE t;
SELECT 'SELECT * FROM t WHERE '
       || string_agg(format('a > %s AND b %% %1$s < 500', i), ' AND ') AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
EXECUTE plan(0);
\timing off
