-- Joins matching partitions pair by pair.
\set size 16
CREATE TABLE t (a int PRIMARY KEY, b int) PARTITION BY HASH (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES WITH (MODULUS %s, REMAINDER %s)',
              i, :size, i - 1)
FROM generate_series(1, :size) i \gexec
SET enable_partitionwise_join = on;
SET random_page_cost = 1;
SELECT 'SELECT * FROM t JOIN t u USING (a) LEFT JOIN (SELECT *, 1 AS one FROM t) v USING (a)
        WHERE t.b = 1 AND u.b > 0' AS query \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..2 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
