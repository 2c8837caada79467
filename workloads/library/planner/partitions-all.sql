-- Plans a scan of every one of many partitions.
\set size 50
CREATE TABLE t (a int, b int, c text) PARTITION BY RANGE (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES FROM (%s) TO (%s)', i, i, i + 1)
FROM generate_series(1, :size) i \gexec
SELECT 'SELECT * FROM t WHERE b = 1' AS query \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..12 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
