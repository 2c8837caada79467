-- Chooses among many indexes that each match some of the conditions, alone and in bitmaps.
\set size 40
CREATE TABLE t (c0 int, c1 int, c2 int, c3 int, c4 int, c5 int, c6 int);
SELECT format('CREATE INDEX ON t (c%s, c%s, c%s)', i % 7, i / 7 % 7, i / 49 % 7)
FROM generate_series(1, :size) i \gexec
SELECT 'SELECT * FROM t JOIN t u ON u.c0 = t.c1 AND u.c2 = t.c3
        WHERE t.c0 = 1 AND t.c2 > 2 AND t.c4 IN (1, 2) AND u.c5 IS NULL AND u.c6 < 5
        ORDER BY t.c2' AS query \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
DO $$ BEGIN FOR i IN 1..6 LOOP EXECUTE 'EXECUTE plan(0)'; END LOOP; END $$;
\timing off
