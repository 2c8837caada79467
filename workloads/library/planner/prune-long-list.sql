-- Prunes partitions by each constant of a long list.
\set size 500
CREATE TABLE t (a int) PARTITION BY HASH (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES WITH (MODULUS 8, REMAINDER %1$s)', i)
FROM generate_series(0, 7) i \gexec
SELECT format('SELECT * FROM t WHERE a IN (%s)', string_agg(i::text, ', ')) AS query
FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..4 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
