-- Plans an ordered join of indexed partitions, which fills equivalence classes with their columns.
\set size 24
CREATE TABLE t (a int PRIMARY KEY, b int) PARTITION BY RANGE (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES FROM (%s) TO (%s)', i, i, i + 1)
FROM generate_series(1, :size) i \gexec
SELECT 'SELECT * FROM t JOIN t u ON u.a = t.b JOIN t v ON v.a = u.a ORDER BY t.a' AS query \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..2 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
